#pragma once

#include "core/mechanics/forces/attachment.h"

namespace joule {

/// A spring at one moment.
struct Stretch {
    Attachment from;
    Attachment to;
    double length;
    /// The unit vector from `from` to `to`; zero where they coincide.
    Vec3 direction;
    /// How fast the length grows.
    double rate;
    double tension;

    Stretch(const Spring& spring, std::span<const BodyState> states)
        : from(spring.from, states), to(spring.to, states), length(glm::length(to.position - from.position)),
          direction((to.position - from.position) * (length > 0 ? 1 / length : 0)),
          rate(glm::dot(to.velocity - from.velocity, direction)),
          tension(spring.stiffness * (length - spring.restLength) + spring.damping * rate) {}
};

/// Adds a spring's pull, and its damper's heat, to those of its ends that can move.
inline void addSpringLoad(const Model& model, const Spring& spring, std::span<const BodyState> states,
                          std::span<Load> loads) {
    const Stretch stretch(spring, states);
    const Vec3 force = stretch.tension * stretch.direction;
    const bool fromMoves = canMove(model, spring.from.body);
    const bool toMoves = canMove(model, spring.to.body);
    const double heat = spring.damping * square(stretch.rate) * (fromMoves && toMoves ? 0.5 : 1);
    if (fromMoves) {
        stretch.from.push(loads[spring.from.body], force);
        loads[spring.from.body].dissipated += heat;
    }
    if (toMoves) {
        stretch.to.push(loads[spring.to.body], -force);
        loads[spring.to.body].dissipated += heat;
    }
}

} // namespace joule
