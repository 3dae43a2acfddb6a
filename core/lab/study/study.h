#pragma once

#include "core/lab/plots/chart.h"
#include "core/lab/sweep/parallel.h"
#include "core/mechanics/engine.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace joule {

struct StudyOptions {
    /// Compares the scene's lanes. Otherwise the integrators are compared, wherever the `ode` method can run.
    bool ofLanes = false;
    /// The error is that of these channels; by default that of the bodies' positions, or else of the
    /// temperatures and the processes' outputs.
    std::vector<std::string> channels{};
    /// How long to run, s; by default the scene's duration, up to 512 of its steps.
    std::optional<double> span{};
};

/// The errors of one integrator or lane.
struct Convergence {
    std::string name{};
    /// What it is measured against.
    std::string reference{};
    /// For each of the study's steps, the largest distance from the reference; NaN where the run failed.
    std::vector<double> errors{};
    /// The slope of log error against log step, over the finest steps that lie clear of rounding.
    std::optional<double> order{};
    /// Why it has no order.
    std::string remark{};
};

struct Study {
    /// From four times the scene's `dt` down, each half the one before, s.
    std::vector<double> steps{};
    double span = 0;
    /// What the errors are of, and their unit.
    std::string quantity{};
    std::string unit{};
    std::vector<Convergence> curves{};
};

/// Runs the scene at ever smaller steps, on all cores. `progress` gets the share done, one call at a time.
/// Nothing if it was cancelled. Throws InputError, and Divergence if the reference diverges.
std::optional<Study> studySteps(
    const Scene& scene, const StudyOptions& options = {}, const Engines& engines = {},
    const std::function<void(double)>& progress = [](double) {},
    const Cancelled& cancelled = [] { return false; });

/// Error against step on logarithmic axes, with the orders in the legend.
Chart studyChart(const Study& study);
/// A row a step, and a column a curve.
std::string studyCsv(const Study& study);
/// "order 4.00", or else the remark.
std::string verdictOf(const Convergence& curve);

} // namespace joule
