#pragma once

#include "core/mechanics/contact/solid.h"

#include <array>
#include <span>

namespace joule::contact {

struct Point {
    /// From the centre of the second solid.
    Vec3 arm{0};
    /// Negative for an overlap.
    double gap = 0;
    /// How far the two may close here in the coming slice.
    double room = 0;
    /// Along the normal, N. The next solve starts from it.
    double force = 0;
};

/// Where two solids touch, or nearly do.
struct Manifold {
    static constexpr std::size_t mostPoints = 4;

    std::size_t count = 0;
    /// From the first solid to the second.
    Vec3 normal{0, 1, 0};
    /// From the first's centre to the second's.
    Vec3 offset{0};
    std::array<Point, mostPoints> items{};

    std::span<Point> points() { return {items.data(), count}; }
    std::span<const Point> points() const { return {items.data(), count}; }
    void add(const Vec3& arm, double gap) { items[count++] = {.arm = arm, .gap = gap}; }
    double smallestGap() const;
    /// How fast the gap at a point grows.
    double openingRate(const Point& point, const Motion& a, const Motion& b) const {
        return glm::dot(normal, b.at(point.arm) - a.at(point.arm + offset));
    }
};

/// Two solids, in the order of their forms, and how far apart they may be and still get points.
struct Pairing {
    const Solid& a;
    const Solid& b;
    double margin = 0;
    bool planar = false;
};

void collide(const Pairing& pair, const Pose& a, const Pose& b, Manifold& manifold);
void collideBoxes(const Pairing& pair, const Pose& a, const Pose& b, Manifold& manifold);
/// At the poses that free flight gives at a time within the slice.
void collideAt(const Pairing& pair, double time, Manifold& manifold);

/// Follows the pair in free flight, from `time` at which the manifold holds, until a gap is within
/// `tolerance` and closes faster than `slowest`. True if that happens by `until`. The time and the manifold
/// are left where the search ended.
bool approach(const Pairing& pair, double until, double tolerance, double slowest, double& time,
              Manifold& manifold);

} // namespace joule::contact
