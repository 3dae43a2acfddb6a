#pragma once

#include "core/mechanics/forces/forces.h"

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

    /// Adds a force that acts here to its body's load.
    void push(Load& load, const Vec3& force) const {
        load.force += force;
        load.torque += glm::cross(arm, force);
    }
};

inline bool canMove(const Model& model, BodyIndex body) {
    return body != noBody && !model.bodies[body].fixed;
}

} // namespace joule
