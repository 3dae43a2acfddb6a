#pragma once

#include "core/lab/fit/lag.h"
#include "core/lab/fit/plant_log.h"
#include "core/lab/plots/chart.h"
#include "core/lab/sweep/parallel.h"

#include <optional>
#include <string>
#include <vector>

namespace joule {

/// A first-order-plus-dead-time model: the output is `restOutput` plus the lags' answers to their inputs.
struct PlantFit {
    Lag process{};
    std::optional<Lag> disturbance{};
    /// Where the plant rested before the log began.
    double restInput = 0;
    double restDisturbance = 0;
    double restOutput = 0;
    /// Of the log minus the model, in the output's unit.
    double rms = 0;
    /// The model at the times of the log's output.
    std::vector<double> modelled{};
    /// Reasons to doubt it.
    std::vector<std::string> warnings{};
};

/// By least squares. Throws InputError for a log that says nothing about the plant. If it is cancelled,
/// the result is the best so far.
PlantFit fitPlant(const PlantLog& log, const Cancelled& cancelled = [] { return false; });

/// The log with the model laid over it.
Chart fitChart(const PlantLog& log, const PlantFit& fit);

/// Adds the model as a `process` in a loop with a `pid`, whose limits are the log's and whose setpoint steps.
/// In an empty scene it also sets a duration, a step and a plot that suit them. Gives the process's id.
std::string addFittedLoop(Scene& scene, const PlantLog& log, const PlantFit& fit);

} // namespace joule
