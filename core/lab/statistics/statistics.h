#pragma once

#include "core/math/linear.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Values that are not finite are left out everywhere.
namespace joule {

/// Of no values, all but the count are NaN.
struct Summary {
    std::size_t count = 0;
    double mean = 0;
    /// The sample's, with n − 1; zero for one value.
    double deviation = 0;
    double min = 0;
    double max = 0;
};

Summary summarize(std::span<const double> values);

/// For each share from 0 to 1, the value with that share below it, linear between ranks. NaN of no values.
std::vector<double> percentiles(std::span<const double> values, const std::vector<double>& shares);

struct Binning {
    /// 0 chooses them by the rule of Freedman and Diaconis, with a round width.
    std::size_t bins = 0;
    /// Bins of equal ratio, which leave out values that are not positive.
    bool logarithmic = false;
};

/// The rising edges of bins that hold all the values; none if there are no values.
std::vector<double> binEdges(std::span<const double> values, const Binning& binning = {});
/// How many values lie in each bin. A bin holds its lower edge, and the last also its upper one.
std::vector<double> binCounts(std::span<const double> values, std::span<const double> edges);

enum class Fit : std::uint8_t { None, Normal, LogNormal };

struct Distribution {
    Fit kind = Fit::Normal;
    /// The mean, or a log-normal's median.
    double centre = 0;
    /// The deviation, or that of a log-normal's logarithm.
    double spread = 1;

    double density(double x) const;
};

/// By the mean and deviation of the values or their logarithms. Nothing for `None`, for values that are all
/// the same, or for a log-normal of values that are not all positive.
std::optional<Distribution> fitDistribution(std::span<const double> values, Fit kind);

/// The Maxwell-Boltzmann density of speed in 2 or 3 dimensions, for kT/m in m²/s².
double maxwellDensity(double speed, double kTOverMass, int dimensions);

struct Line {
    double slope = 0;
    double intercept = 0;
};

/// By least squares; nothing without two different x.
std::optional<Line> fitLine(std::span<const double> x, std::span<const double> y);

} // namespace joule
