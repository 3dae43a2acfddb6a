#pragma once

#include "core/lab/plots/chart.h"
#include "core/lab/statistics/statistics.h"
#include "core/lab/sweep/sweep.h"

#include <span>
#include <string>
#include <vector>

// Pictures of one probe over the rows that are finished so far. Failed runs are left out.
namespace joule {

/// Over all runs; with a few values of a single variation, one population for each.
Chart sweepHistogram(const Sweep& sweep, std::span<const SweepRow> rows, std::size_t probe, Fit fit,
                     std::size_t bins = 0);
/// The mean over the seeds against the first variation, a curve for each value of the second.
/// Without variations, each run's result against its seed.
Chart sweepCurve(const Sweep& sweep, std::span<const SweepRow> rows, std::size_t probe);
/// The median and the bands from 25 to 75 and from 5 to 95 %: against the first variation, or without one
/// against time, from the rows' traces.
Chart sweepBand(const Sweep& sweep, std::span<const SweepRow> rows, std::size_t probe);

/// The mean of a probe for each pair of values of the first two variations.
struct HeatMap {
    std::string title{};
    std::string xLabel{};
    std::string yLabel{};
    std::vector<std::string> columns{};
    std::vector<std::string> rows{};
    /// Row by row; NaN where no run has a result.
    std::vector<double> cells{};
    /// For each cell: its first run, and whether any of its runs has finished.
    std::vector<std::size_t> firstRuns{};
    std::vector<bool> isRun{};
};

/// Empty without a variation.
HeatMap sweepMap(const Sweep& sweep, std::span<const SweepRow> rows, std::size_t probe);

} // namespace joule
