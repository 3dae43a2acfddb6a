#pragma once

#include "core/lab/plots/chart.h"
#include "core/lab/statistics/statistics.h"

#include <functional>
#include <string>
#include <vector>

namespace joule {

/// Values to be counted: over time, over bodies or over runs.
struct Population {
    std::string name{};
    std::vector<double> values{};
    int colour = 0;
    int dash = 0;
    bool faded = false;
    /// What each value adds to its bar.
    double weight = 1;
    /// A probability density to lay over the bars in place of a fit, and its name.
    std::function<double(double)> expected{};
    std::string expectedName{};
};

/// Fills a chart that has its title and axes with bars on common bins, a fitted curve for each population,
/// and notes with mean, deviation and percentiles. With 0 bins they are chosen from the data. Bins span the
/// x range, if the chart has one.
Chart histogramChart(Chart chart, const std::vector<Population>& populations, std::size_t bins = 0,
                     Fit fit = Fit::None);

} // namespace joule
