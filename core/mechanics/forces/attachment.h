#pragma once

#include "core/mechanics/model.h"

namespace joule {

/// An anchor at one moment, in the world's frame.
struct Attachment {
    Vec3 position{0};
    Vec3 velocity{0};
    /// From the body's centre.
    Vec3 arm{0};

    Attachment(const Anchor& anchor, std::span<const BodyState> states) : position(anchor.point) {
        if (anchor.body == noBody) {
            return;
        }
        const BodyState& state = states[anchor.body];
        position = state.position;
        velocity = state.velocity;
        if (anchor.point != Vec3(0)) {
            arm = state.rotation * anchor.point;
            position += arm;
            velocity += glm::cross(state.angularVelocity, arm);
        }
    }
};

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

inline bool canMove(const Model& model, BodyIndex body) {
    return body != noBody && !model.bodies[body].fixed;
}

} // namespace joule
