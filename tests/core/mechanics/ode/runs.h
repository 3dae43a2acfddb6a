#pragma once

#include "tests/support/testing.h"

#include <algorithm>
#include <cmath>

namespace joule::test {

inline constexpr double gravity = 9.81;

/// The lowest and highest value that a channel has at the steps of a run, from a time on.
inline Interval rangeOf(const Scene& scene, std::string_view channel, double from = 0) {
    Simulation simulation(scene);
    const Probe probe = simulation.probe(channel);
    simulation.advanceTo(from);
    Interval range{.low = probe(), .high = probe()};
    while (!simulation.finished()) {
        simulation.step();
        range = {.low = std::min(probe(), range.low), .high = std::max(probe(), range.high)};
    }
    return range;
}

inline double largest(const Scene& scene, std::string_view channel) {
    const Interval range = rangeOf(scene, channel);
    return std::max(-range.low, range.high);
}

inline double valueAt(const Scene& scene, std::string_view channel, double time) {
    return endValue(withOverrides(scene, {{"duration", time}}), channel);
}

} // namespace joule::test
