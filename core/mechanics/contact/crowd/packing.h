#pragma once

#include "core/mechanics/contact/crowd/batch.h"
#include "core/mechanics/contact/stage.h"

namespace joule::contact::crowd {

/// What 1 stands for in a batch.
struct Units {
    double length = 1;
    double mass = 1;
    double time = 1;

    double speed() const { return length / time; }
    double impulse() const { return mass * speed(); }
};

inline Twist twistOf(const Motion& motion, double linearScale, double angularScale) {
    const glm::vec3 linear(motion.linear * linearScale);
    const glm::vec3 angular(motion.angular * angularScale);
    return {{linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0}};
}

inline Motion motionOf(const Twist& twist, double linearScale, double angularScale) {
    const std::array<float, 8>& p = twist.parts;
    return {Vec3(p[0], p[1], p[2]) * linearScale, Vec3(p[4], p[5], p[6]) * angularScale};
}

/// A body's inverse mass, and its inverse inertia as in a `Lane6`.
struct Give {
    float mass = 0;
    std::array<float, 6> inertia{};

    static Give of(const Solid& solid, const Units& units);
};

/// Copies contacts into batches, and the results back.
struct Packing {
    Units units{};
    double substep = 0;
    /// The whole slice.
    double time = 0;
    std::span<const std::uint32_t> placeOf{};
    std::span<const Give> gives{};
    /// Stands for what cannot move.
    std::uint32_t fixedPlace = 0;

    /// A null contact leaves the lane idle.
    template <std::size_t Points>
    void pack(Contact* const* contacts, Batch<Points>& batch) const;
    /// Returns how many of the contacts were impacts between two of the first `bodies` solids.
    template <std::size_t Points>
    std::uint32_t unpack(const Batch<Points>& batch, Contact* const* contacts, std::size_t bodies) const;
};

} // namespace joule::contact::crowd
