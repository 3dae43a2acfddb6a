#pragma once

#include "core/math/parabola.h"

#include <algorithm>
#include <cmath>

namespace joule::events {

/// A ball as it was at its last impact. Each ball has its own clock, so time passes at no cost.
struct alignas(64) Flight {
    Vec3 position{0};
    double time = 0;
    Vec3 velocity{0};
    double radius = 0;

    Flight at(double when, const Vec3& gravity) const {
        const double flown = when - time;
        const Vec3 gained = gravity * flown;
        return {.position = position + (velocity + gained * 0.5) * flown,
                .time = when,
                .velocity = velocity + gained,
                .radius = radius};
    }
};

/// How long until two balls touch, both given at one instant. Gravity bends both paths alike, so the one
/// sees the other fly straight: |d + v·t| = r₁ + r₂.
inline double timeToMeet(const Flight& a, const Flight& b) {
    const Vec3 d = b.position - a.position;
    const Vec3 v = b.velocity - a.velocity;
    const double reach = a.radius + b.radius;
    const double approach = -glm::dot(d, v);
    // In this form it stays accurate for balls that are far apart.
    const double discriminant = lengthSquared(v) * square(reach) - lengthSquared(glm::cross(d, v));
    // An approach within round-off would give an impact that changes nothing, again and again.
    const double noise = 1e-29 * lengthSquared(d) * lengthSquared(a.velocity);
    if (!(approach > 0 && discriminant > 0 && square(approach) > noise)) {
        return infinity;
    }
    return std::max(lengthSquared(d) - square(reach), 0.0) / (approach + std::sqrt(discriminant));
}

/// The length of the path in the time that follows.
double distanceFlown(const Vec3& velocity, const Vec3& gravity, double duration);

} // namespace joule::events
