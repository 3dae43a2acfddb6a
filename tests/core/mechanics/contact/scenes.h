#pragma once

#include "tests/support/testing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

/// What the tests of the contact method share.
namespace joule::test {

inline constexpr double g = 9.81;
inline const std::string floorObject = R"({"id": "floor", "type": "ground"})";
inline constexpr auto weightless = R"("gravity": [0, 0, 0])";

/// Run by the contact method, without sleep.
inline Scene contactScene(std::string_view objects, double duration, std::string_view world = {}) {
    return sceneOf(objects, fmt::format(R"("duration": {}, "world": {{{}}}, "solver": {})", duration, world,
                                        R"({"method": "contact", "sleep": false})"));
}

/// The floor, and an object on it.
inline std::string onFloor(std::string_view objects) { return fmt::format("{}, {}", floorObject, objects); }

/// The largest magnitude of a channel over the rest of the run.
inline double worstOf(Simulation& run, std::string_view channel) {
    const Probe probe = run.probe(channel);
    double worst = std::abs(probe());
    while (!run.finished()) {
        run.step();
        worst = std::max(std::abs(probe()), worst);
    }
    return worst;
}

/// A scene that has been run to its end.
struct Finished : Simulation {
    explicit Finished(const Scene& scene) : Simulation(scene) { advanceTo(endTime()); }
};

} // namespace joule::test
