#pragma once

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <numbers>

namespace joule {

using Vec3 = glm::dvec3;
using Quat = glm::dquat;
using Mat3 = glm::dmat3;

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Quat noRotation{1, 0, 0, 0};

constexpr double square(double x) { return x * x; }
inline double lengthSquared(const Vec3& v) { return glm::dot(v, v); }

/// A box along the axes.
struct Region {
    Vec3 min{0};
    Vec3 max{0};

    static Region around(const Vec3& centre, const Vec3& size) {
        return {.min = centre - size / 2.0, .max = centre + size / 2.0};
    }
    Vec3 size() const { return max - min; }
    Vec3 centre() const { return (min + max) / 2.0; }
    bool contains(const Vec3& p) const {
        return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
    }
};

struct Interval {
    double low = 0;
    double high = 0;
};

} // namespace joule
