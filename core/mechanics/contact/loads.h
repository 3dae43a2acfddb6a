#pragma once

#include "core/mechanics/contact/stage.h"
#include "core/mechanics/world.h"

#include <vector>

namespace joule::contact {

/// Turns gravity and the world's other forces into the solids' accelerations, and books their work.
/// Springs are followed in slices that are short enough; those too stiff for that become links.
class Loads {
public:
    Loads(Stage& stage, World& world);

    std::span<const Spring* const> stiffSprings() const { return stiff_; }
    /// Whether there is anything but uniform gravity.
    bool any() const { return world_.forces.any(); }
    /// From the world's states. True if an acceleration may have changed.
    bool evaluate(double time);
    /// Books the powers of the last evaluation over this time.
    void book(double time);
    /// The longest slice in which springs, drag and buoyancy are followed well.
    double longestSlice() const;

private:
    double dragRate(SolidIndex body) const;

    Stage& stage_;
    World& world_;
    Vec3 gravity_;
    std::vector<const Spring*> stiff_;
    std::vector<const Spring*> mild_;
    double springSlice_ = infinity;
    std::vector<Load> loads_;
    bool loaded_ = false;
};

} // namespace joule::contact
