#pragma once

#include "core/lab/simulation.h"

namespace joule {

/// What is printed when no channel is asked for: those of the plots, or else energies and temperatures.
std::vector<std::string> usualChannels(const Simulation& simulation);

} // namespace joule
