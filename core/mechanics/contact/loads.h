#pragma once

#include "core/mechanics/contact/workspace.h"

namespace joule::contact {

/// What forces give and take, beyond what they store.
struct Power {
    /// By drives, and into drag and dampers, W.
    double supplied = 0;
    double dissipated = 0;
    /// The work that the dampers of spring nets have taken in the flight since the last evaluation, J. Their
    /// slices are too long for a sum of powers.
    double damperWork = 0;
    /// What their springs have stored in that flight beyond the work done on them, J.
    double springError = 0;
};

/// Gives an assembly's solids their forces at a time, and adds to the power. Within a slice their velocities
/// are those that are expected a time `ahead`, with the spin that each has had of the first kick once more.
void evaluateLoads(Stage& stage, Assembly& assembly, double time, Power& power, double ahead = 0,
                   std::span<const Six> kicks = {});

/// The forces on an island, and their power.
class Loads {
public:
    explicit Loads(Workspace& work) : work_(work) {}

    void begin();
    /// False if there is only gravity.
    bool any() const { return !assemblies_.empty(); }
    Power evaluate(double time, double ahead = 0, std::span<const Six> kicks = {});
    /// Tells the bodies of the heat that the last evaluation's power makes in this time.
    void shareHeat(double time) const;
    /// Finds what keeps the springs stable in this step, as they lay at the last evaluation.
    void boundSprings();
    double springSlice() const { return springSlice_; }
    /// What keeps springs stable, and ends where a force jumps.
    double longestSlice() const;

private:
    Workspace& work_;
    std::vector<Assembly*> assemblies_;
    double springSlice_ = infinity;
};

} // namespace joule::contact
