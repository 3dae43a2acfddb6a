#pragma once

#include "editor/viewport/camera.h"

#include <array>

namespace joule::editor {

/// A sphere or a turned box: all that ordering, snapping and handles know of a shape.
struct Solid {
    Vec3 centre{0};
    /// Of a sphere, or of the sphere around a box.
    double radius = 0;
    bool isBox = false;
    Vec3 half{0};
    /// The box's own axes, as columns.
    Mat3 axes{1};

    static Solid box(const Vec3& centre, const Vec3& size, const Quat& rotation = noRotation);
    static Solid box(const Region& region) { return box(region.centre(), region.size()); }

    /// How far it reaches from its centre along a unit vector.
    double reach(const Vec3& direction) const;
    Region bounds() const;
    /// Bit n of the index is the side along axis n.
    std::array<Vec3, 8> corners() const;
    /// In order around the face; `side` is 1 or −1.
    std::array<Vec3, 4> face(int axis, double side) const;
    /// The distances at which a ray enters and leaves it.
    std::optional<Interval> crossing(const Ray& ray) const;
};

/// Holds nothing, until it is `joined` with something.
inline constexpr Region nowhere{.min = Vec3(infinity), .max = Vec3(-infinity)};
inline bool isEmpty(const Region& region) { return !(region.min.x <= region.max.x); }
inline Region joined(const Region& a, const Region& b) {
    return {.min = glm::min(a.min, b.min), .max = glm::max(a.max, b.max)};
}
inline Region joined(const Region& region, const Vec3& point) { return joined(region, Region{point, point}); }

/// The index of the component that is largest in magnitude.
int dominantAxis(const Vec3& v);
Vec3 unitAlong(int axis);
/// Some unit vector across another.
Vec3 across(const Vec3& direction);
/// The largest of 1, 2, 5, 10, 20, … at any power of ten that does not exceed a positive number.
double roundBelow(double number);
/// The nearest multiple of such a round step, as the double nearest to its decimal: 0.3, not
/// 0.30000000000000004.
double snapped(double number, double step);

} // namespace joule::editor
