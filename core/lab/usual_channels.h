#pragma once

#include "core/lab/simulation.h"

namespace joule {

bool hasHeat(const Scene& scene);
/// The temperatures that stand for a scene: those of its rooms and nodes.
std::vector<std::string> temperatureChannels(const Scene& scene);
/// What is printed when no channel is asked for: those of the plots, or else energies and temperatures.
std::vector<std::string> usualChannels(const Simulation& simulation);

} // namespace joule
