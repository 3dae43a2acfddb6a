#pragma once

#include "core/geometry/geometry.h"

#include <algorithm>
#include <array>
#include <span>

namespace joule {

/// Where two convex shapes touch, or nearly do.
struct Manifold {
    static constexpr std::size_t mostPoints = 4;

    struct Point {
        /// From the second shape's position to a point of its surface.
        Vec3 arm{0};
        /// From the first shape's surface to that point, along the normal; negative in an overlap.
        double gap = 0;
    };

    /// From the first shape to the second.
    Vec3 normal{0, 1, 0};
    std::size_t count = 0;
    /// The points lie on the rim of a round face that bears whole.
    bool isDisc = false;
    std::array<Point, mostPoints> items{};

    std::span<Point> points() { return {items.data(), count}; }
    std::span<const Point> points() const { return {items.data(), count}; }
    /// Infinite without points.
    double smallestGap() const {
        double smallest = infinity;
        for (const Point& point : points()) {
            smallest = std::min(smallest, point.gap);
        }
        return smallest;
    }
};

/// The point of a shape that is nearest to a sphere's centre, which is `offset` from the shape's position.
inline SurfacePoint nearestToCentre(const Geometry& geometry, const Mat3& axes, const Vec3& offset,
                                    bool planar) {
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        const double distance = glm::length(offset);
        return {distance - sphere->radius, distance > 0 ? offset * (1 / distance) : Vec3(0, 1, 0)};
    }
    return std::holds_alternative<HalfSpace>(geometry)
               ? SurfacePoint{glm::dot(offset, axes[1]), axes[1]}
               : nearestTo(geometry, {-offset, axes}, Vec3(0), planar);
}

/// Overwrites `out` with the points whose gap is at most `margin`, for the shapes in either order.
///
/// The smallest gap of a separated pair is at most its distance. Two things that would trip a sliding body
/// give no points: boxes that pass each other edge to edge, and the faces between the pieces of a prism,
/// where another piece is nearer. In a planar world no overlap is undone along z.
void collide(const Geometry& a, const Pose& poseA, const Geometry& b, const Pose& poseB, double margin,
             bool planar, Manifold& out);

} // namespace joule
