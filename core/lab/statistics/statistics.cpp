#include "core/lab/statistics/statistics.h"

#include "core/lab/statistics/round_numbers.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace joule {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

std::vector<double> finiteOf(std::span<const double> values) {
    std::vector<double> finite;
    std::ranges::copy_if(values, std::back_inserter(finite), [](double x) { return std::isfinite(x); });
    return finite;
}

std::vector<double> logarithmsOf(std::span<const double> values) {
    std::vector<double> logarithms(values.size());
    std::ranges::transform(values, logarithms.begin(), [](double x) { return std::log(x); });
    return logarithms;
}

std::vector<double> evenEdges(double low, double high, std::size_t bins) {
    std::vector<double> edges(bins + 1);
    for (std::size_t edge = 0; edge <= bins; ++edge) {
        edges[edge] = std::lerp(low, high, static_cast<double>(edge) / static_cast<double>(bins));
    }
    return edges;
}

std::vector<double> linearEdges(std::span<const double> values, std::size_t bins) {
    const Summary summary = summarize(values);
    const double range = summary.max - summary.min;
    if (summary.count == 0 || !std::isfinite(range)) {
        return {};
    }
    const double size = std::max(std::abs(summary.min), std::abs(summary.max));
    if (range <= 1e-12 * size || size < 1e-290) {
        const double half = size < 1e-290 ? 0.5 : 0.01 * size;
        return evenEdges(summary.min - half, summary.max + half, std::max<std::size_t>(bins, 1));
    }
    if (bins > 0) {
        return evenEdges(summary.min, summary.max, bins);
    }
    const std::vector<double> quartiles = percentiles(values, {0.25, 0.75});
    const double freedmanDiaconis =
        2 * (quartiles[1] - quartiles[0]) / std::cbrt(static_cast<double>(summary.count));
    const double width = roundUpToStep(std::clamp(0.7 * freedmanDiaconis, range / 60, range / 8));
    // Data gathers at round values, such as a setpoint, so those are centres; but zero is an edge where no
    // value lies below it.
    const double shift = summary.min >= 0 && summary.min < width / 2 ? 0 : 0.5;
    const double first = std::floor(summary.min / width + shift) - shift;
    const double last = std::ceil(summary.max / width + shift) - shift;
    return evenEdges(std::min(first * width, summary.min), std::max(last * width, summary.max),
                     static_cast<std::size_t>(last - first));
}

} // namespace

Summary summarize(std::span<const double> values) {
    Summary summary{.min = infinity, .max = -infinity};
    double squares = 0; // Welford's update, which stays accurate far from zero
    for (const double value : values) {
        if (std::isfinite(value)) {
            const double offset = value - summary.mean;
            summary.mean += offset / static_cast<double>(++summary.count);
            squares += offset * (value - summary.mean);
            summary.min = std::min(summary.min, value);
            summary.max = std::max(summary.max, value);
        }
    }
    if (summary.count == 0) {
        return {.mean = undefined, .deviation = undefined, .min = undefined, .max = undefined};
    }
    summary.deviation = summary.count > 1 ? std::sqrt(squares / static_cast<double>(summary.count - 1)) : 0;
    return summary;
}

std::vector<double> percentiles(std::span<const double> values, const std::vector<double>& shares) {
    std::vector<double> ranked = finiteOf(values);
    std::vector<double> results(shares.size(), undefined);
    for (std::size_t index = 0; index < shares.size() && !ranked.empty(); ++index) {
        const double rank = std::clamp(shares[index], 0.0, 1.0) * static_cast<double>(ranked.size() - 1);
        const auto below = ranked.begin() + static_cast<std::ptrdiff_t>(rank);
        std::ranges::nth_element(ranked, below);
        const double above = below + 1 == ranked.end() ? *below : *std::min_element(below + 1, ranked.end());
        results[index] = std::lerp(*below, above, rank - std::floor(rank));
    }
    return results;
}

std::vector<double> binEdges(std::span<const double> values, const Binning& binning) {
    if (!binning.logarithmic) {
        return linearEdges(values, binning.bins);
    }
    std::vector<double> edges = linearEdges(logarithmsOf(values), binning.bins);
    std::ranges::transform(edges, edges.begin(), [](double x) { return std::exp(x); });
    if (!edges.empty()) { // exp(log(x)) may miss x by rounding
        edges.front() *= 1 - 1e-12;
        edges.back() *= 1 + 1e-12;
    }
    return edges;
}

std::vector<double> binCounts(std::span<const double> values, std::span<const double> edges) {
    if (edges.size() < 2) {
        return {};
    }
    std::vector<double> counts(edges.size() - 1);
    for (const double value : values) {
        if (value >= edges.front() && value <= edges.back()) {
            const auto above = std::upper_bound(edges.begin(), edges.end() - 1, value);
            ++counts[static_cast<std::size_t>(above - edges.begin()) - 1];
        }
    }
    return counts;
}

double Distribution::density(double x) const {
    const auto bell = [&](double offset) {
        return std::exp(-square(offset / spread) / 2) / (spread * std::sqrt(2 * pi));
    };
    if (kind == Fit::LogNormal) {
        return x > 0 ? bell(std::log(x / centre)) / x : 0;
    }
    return bell(x - centre);
}

std::optional<Distribution> fitDistribution(std::span<const double> values, Fit kind) {
    const Summary plain = summarize(values);
    if (kind == Fit::None || !(plain.deviation > 0) || (kind == Fit::LogNormal && plain.min <= 0)) {
        return std::nullopt;
    }
    if (kind == Fit::Normal) {
        return Distribution{.kind = kind, .centre = plain.mean, .spread = plain.deviation};
    }
    const Summary logarithmic = summarize(logarithmsOf(values));
    return Distribution{.kind = kind, .centre = std::exp(logarithmic.mean), .spread = logarithmic.deviation};
}

double maxwellDensity(double speed, double kTOverMass, int dimensions) {
    const double planar = speed / kTOverMass * std::exp(-square(speed) / (2 * kTOverMass));
    return dimensions == 2 ? planar : planar * speed * std::sqrt(2 / (pi * kTOverMass));
}

std::optional<Line> fitLine(std::span<const double> x, std::span<const double> y) {
    double count = 0;
    double meanX = 0;
    double meanY = 0;
    double squares = 0;
    double products = 0;
    for (std::size_t index = 0; index < std::min(x.size(), y.size()); ++index) {
        if (std::isfinite(x[index]) && std::isfinite(y[index])) {
            const double offset = x[index] - meanX;
            meanX += offset / ++count;
            meanY += (y[index] - meanY) / count;
            squares += offset * (x[index] - meanX);
            products += offset * (y[index] - meanY);
        }
    }
    if (!(squares > 0)) {
        return std::nullopt;
    }
    return Line{.slope = products / squares, .intercept = meanY - products / squares * meanX};
}

} // namespace joule
