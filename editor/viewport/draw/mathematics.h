#pragma once

#include "editor/viewport/draw/shot.h"

namespace joule::editor {

/// The vectors behind an applied force's power and torque.
struct Products {
    /// The joint that holds the body to the world; without one, the body's centre.
    Vec3 pivot{0};
    /// From there to where the force acts.
    Vec3 arm{0};
    Vec3 force{0};
    /// Of the point where it acts, now and since the start.
    Vec3 velocity{0};
    Vec3 displacement{0};

    double power() const { return glm::dot(force, velocity); }
    /// For a force that has stayed the same.
    double work() const { return glm::dot(force, displacement); }
    Vec3 torque() const { return glm::cross(arm, force); }
};

Products productsOf(const Shot& shot, std::size_t drive);

} // namespace joule::editor
