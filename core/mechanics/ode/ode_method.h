#pragma once

#include "core/mechanics/engine.h"

namespace joule::ode {

struct Settings {
    /// Any name of `solver.integrator` but `auto`.
    std::string integrator{};
    double tolerance = 0;
    std::int64_t substeps = 1;
    /// Whether it hands over once impacts come too thick for it to be quick.
    bool yieldsToCrowds = false;
    /// For the report.
    std::vector<std::string> warnings{};
};

/// The `ode` method, whatever the scene's solver says.
std::unique_ptr<Engine> makeMethod(World& world, double time, Settings settings);

} // namespace joule::ode
