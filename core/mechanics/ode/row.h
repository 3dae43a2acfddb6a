#pragma once

#include "core/mechanics/model.h"

#include <array>

namespace joule::ode {

/// A linear and an angular part: a velocity, a force, or a change of either.
struct Twist {
    Vec3 linear{0};
    Vec3 angular{0};

    void add(const Twist& other, double factor) {
        linear += factor * other.linear;
        angular += factor * other.angular;
    }
    double dot(const Twist& other) const {
        return glm::dot(linear, other.linear) + glm::dot(angular, other.angular);
    }
};

/// One direction in which two bodies can push on each other: a row of the Jacobian J.
struct Row {
    struct Side {
        /// `noBody` for whatever cannot move.
        BodyIndex body = noBody;
        Twist jacobian{};
        /// M⁻¹·Jᵀ: the change of velocity under a unit impulse.
        Twist response{};
    };

    std::array<Side, 2> sides{};
    /// Of a constraint: its value, which is zero when it is met, and J̇·v.
    double error = 0;
    double bias = 0;

    /// J·v
    double rate(std::span<const BodyState> states) const;
    /// J·M⁻¹·Jᵀ
    double mobility() const;
};

/// A point of a body, by its offset from the centre in the world's frame.
struct Lever {
    BodyIndex body = noBody;
    Vec3 arm{0};
};

/// Its rate is that of the first point against the second, along the direction.
Row pointRow(const Model& model, std::span<const BodyState> states, const Lever& first, const Lever& second,
             const Vec3& direction);
/// Its rate is the spin of the first body against the second, about the axis.
Row spinRow(const Model& model, std::span<const BodyState> states, BodyIndex first, BodyIndex second,
            const Vec3& axis);

} // namespace joule::ode
