#pragma once

#include "core/mechanics/model.h"

#include <span>
#include <vector>

namespace joule {

/// A sphere that counts the bodies that touch it, along the chord of each step.
class Target {
public:
    Target(const Model& model, ObjectIndex object);

    void observe(std::span<const BodyState> states, double step);
    void saveState(Object& object) const;

    ObjectIndex object() const { return object_; }
    double hits() const { return hits_; }
    double timeInside() const { return timeInside_; }
    double inside() const;

private:
    struct Watched {
        BodyIndex body = 0;
        /// The two radii together.
        double reach = 0;
        /// From the target's centre, when last seen.
        Vec3 offset{0};

        bool touches() const { return lengthSquared(offset) < square(reach); }
    };

    ObjectIndex object_;
    Vec3 centre_;
    /// Of periodic bounds; zero along an axis that does not wrap around.
    Vec3 period_{0};
    std::vector<Watched> watched_;
    double hits_;
    double timeInside_;
};

} // namespace joule
