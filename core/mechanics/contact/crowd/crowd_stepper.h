#pragma once

#include "core/mechanics/contact/crowd/extras.h"
#include "core/mechanics/contact/crowd/layout.h"

#include <vector>

namespace joule::contact::crowd {

/// Moves the islands that are too large for a direct solve: many substeps of one iteration each, with
/// contacts that are stiff, well damped springs.
class CrowdStepper {
public:
    /// With `scalar`, it solves one contact at a time, which is only good for comparison.
    explicit CrowdStepper(Stage& stage, bool scalar = false);

    void advance(Island& crowd, double time);
    /// For each step of the scene.
    int substeps() const { return substeps_; }

    // The parts of `advance`, in order.
    void pack(const Island& crowd, double time);
    void solve();
    void unpack(Island& crowd);

private:
    template <class Task>
    void forEachSlab(const Task& task);
    void chooseSubsteps(const Island& crowd);
    Work workOf(const Slab& slab);
    void packBodies(const Slab& slab);
    void packSlab(const Slab& slab);
    void runPass(Pass pass, void (CrowdStepper::*before)(const Slab&));
    void carryOn(const Slab& slab);
    void move(const Slab& slab);
    double unpackBody(std::size_t place);

    Stage& stage_;
    int fewestSubsteps_ = 1;
    int substeps_ = 1;
    int substepsInSlice_ = 1;
    Packing packing_;
    Work work_;
    Layout layout_;
    Extras extras_;
    std::vector<Batch<4>> patches_;
    std::vector<Batch<1>> points_;
    // For each place.
    std::vector<Give> gives_;
    std::vector<Twist> velocities_;
    /// At the start of the substep.
    std::vector<Twist> lastVelocities_;
    /// With which it moved in the last substep.
    std::vector<Twist> movedAt_;
    std::vector<Twist> displacements_;
    std::vector<std::uint8_t> pushed_;
};

} // namespace joule::contact::crowd
