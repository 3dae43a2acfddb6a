#pragma once

#include "core/mechanics/body.h"

#include <cmath>

// A turn is a rotation written as a vector: its axis times its angle.
namespace joule::ode {

inline constexpr double epsilon = std::numeric_limits<double>::epsilon();

inline Quat turned(const Quat& rotation, const Vec3& turn) {
    const double angle = glm::length(turn);
    return angle == 0
               ? rotation
               : glm::normalize(Quat(std::cos(angle / 2), turn * (std::sin(angle / 2) / angle)) * rotation);
}

/// The shortest turn from one rotation to another.
inline Vec3 turnBetween(const Quat& from, const Quat& to) {
    const Quat step = to * glm::conjugate(from);
    const Vec3 axis(step.x, step.y, step.z);
    const double sine = glm::length(axis);
    return sine == 0 ? axis : axis * std::copysign(2 * std::atan2(sine, std::abs(step.w)) / sine, step.w);
}

/// How fast a turn φ grows under a spin ω: ω − ½·φ×ω + (1 − ½φ·cot ½φ)/φ² · φ×(φ×ω).
inline Vec3 turnRate(const Vec3& turn, const Vec3& spin) {
    const double angleSquared = lengthSquared(turn);
    const double half = std::sqrt(angleSquared) / 2;
    const double factor =
        angleSquared < 1e-5 ? 1.0 / 12 + angleSquared / 720 : (1 - half / std::tan(half)) / angleSquared;
    const Vec3 across = glm::cross(turn, spin);
    return spin - across / 2.0 + factor * glm::cross(turn, across);
}

inline double inertiaAboutZ(const Body& body, const Quat& rotation) {
    const Vec3 axis = glm::conjugate(rotation) * Vec3(0, 0, 1);
    return glm::dot(body.inertia, axis * axis);
}

/// ω = I⁻¹·L, for a body that moves.
inline Vec3 spinFrom(const Vec3& momentum, const Body& body, const Quat& rotation, bool planar) {
    if (body.shape == Shape::Particle) {
        return Vec3(0);
    }
    if (planar) {
        return {0, 0, momentum.z / inertiaAboutZ(body, rotation)};
    }
    if (body.shape == Shape::Ball) {
        return body.inverseInertia * momentum;
    }
    return rotation * (body.inverseInertia * (glm::conjugate(rotation) * momentum));
}

/// Two unit vectors at right angles to a unit vector and to each other.
inline std::pair<Vec3, Vec3> across(const Vec3& direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    return {first, glm::cross(direction, first)};
}

} // namespace joule::ode
