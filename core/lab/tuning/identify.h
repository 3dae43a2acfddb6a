#pragma once

#include "core/lab/tuning/tuning.h"

namespace joule::tuning {

/// Is told the share of a test's time limit that is used. It cancels by throwing.
using Tick = std::function<void(double share)>;

/// Runs the test on a scene without lanes, whose controller the request names. Throws InputError.
///
/// The scene runs twice with the controller in manual mode, once at a steady output and once disturbed.
/// The difference is the plant's answer alone: weather, noise and the start are the same in both.
PlantModel identify(const Scene& scene, const TuningRequest& request, const Engines& engines,
                    const Tick& tick, std::vector<std::string>& notes);

} // namespace joule::tuning
