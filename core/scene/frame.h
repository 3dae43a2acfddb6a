#pragma once

#include "core/scene/scene.h"

#include <vector>

namespace joule {

/// A body at one moment. Position is double so that a scene far from the origin still draws steadily.
struct BodyFrame {
    Vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 velocity{0};
    glm::vec3 angularVelocity{0};
    /// Mean over the last step.
    glm::vec3 acceleration{0};
    bool asleep = false;
};

struct ContactPoint {
    Vec3 position{0};
    /// On the body that the normal points into, N; the other body feels the opposite.
    Vec3 force{0};
};

/// A room, node, boundary, heater or radiator at one moment.
struct HeatReading {
    ObjectIndex object = 0;
    double temperature = 0; ///< °C; NaN where it has none
    double power = 0;       ///< given off, W
};

/// Heat that crosses a wall, a window or a door.
struct HeatFlow {
    Vec3 position{0};
    Vec3 direction{0};
    double power = 0; ///< along the direction, W
};

/// What a simulation looks like at one moment: all that a viewport gets of it.
struct Frame {
    double time = 0;
    /// In the order of `Model::bodies`.
    std::vector<BodyFrame> bodies{};
    std::vector<ContactPoint> contacts{};
    /// The signed magnitude of each of `Model::drives`.
    std::vector<double> drives{};
    /// Of each of `Model::tethers`, N; empty if the engine cannot measure it.
    std::vector<double> tensions{};
    std::vector<HeatReading> heat{};
    std::vector<HeatFlow> flows{};
};

} // namespace joule
