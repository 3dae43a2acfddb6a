#include "core/lab/plots/histogram_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

std::string prefixOf(const Population& population) {
    return population.name.empty() ? "" : population.name + ": ";
}

std::string figuresOf(const Population& population, const std::string& unit) {
    const Summary summary = summarize(population.values);
    const std::vector<double> ranks = percentiles(population.values, {0.05, 0.5, 0.95});
    // Enough digits to tell the percentiles apart.
    const double ratio = summary.deviation > 0 ? std::abs(summary.mean) / summary.deviation : 1;
    const int digits = std::clamp(2 + static_cast<int>(std::ceil(std::log10(ratio + 1))), 3, 12);
    return fmt::format(
        "{0}mean {1:.{6}g}{7}, deviation {2:.3g}, median {4:.{6}g}, 5–95 %: {3:.{6}g} to {5:.{6}g}",
        prefixOf(population), summary.mean, summary.deviation, ranks[0], ranks[1], ranks[2], digits,
        unit.empty() ? "" : " " + unit);
}

/// The height that a bar centred on each x would have under a probability density.
Curve expectedCurve(const Population& population, const std::function<double(double)>& density,
                    const std::vector<double>& edges, bool logarithmic) {
    constexpr int points = 200;
    const auto bins = static_cast<double>(edges.size() - 1);
    const double total = population.weight * static_cast<double>(summarize(population.values).count);
    const double span = logarithmic ? std::log(edges.back() / edges.front()) : edges.back() - edges.front();
    Curve curve{.colour = population.colour, .dash = population.dash, .faded = population.faded};
    for (int point = 0; point <= points; ++point) {
        const double along = span * point / points;
        const double x = logarithmic ? edges.front() * std::exp(along) : edges.front() + along;
        curve.x.push_back(x);
        curve.y.push_back(total * density(x) * span / bins * (logarithmic ? x : 1));
    }
    return curve;
}

void addExpectation(Chart& chart, const Population& population, const std::vector<double>& edges, Fit fit,
                    bool alone) {
    std::function<double(double)> density = population.expected;
    std::string name = population.expectedName;
    if (!density && fit != Fit::None) {
        name = fit == Fit::Normal ? "normal fit" : "log-normal fit";
        if (const auto fitted = fitDistribution(population.values, fit)) {
            density = [fitted](double x) { return fitted->density(x); };
        } else if (summarize(population.values).deviation > 0) {
            chart.notes.push_back(prefixOf(population) + "a log-normal curve fits positive values only");
        }
    }
    if (!density) {
        return;
    }
    Curve curve = expectedCurve(population, density, edges, chart.x.logarithmic);
    // Its tails would stretch a logarithmic axis over many empty decades.
    curve.setsRange = !chart.y.logarithmic;
    curve.name = prefixOf(population) + name;
    curve.colour = alone ? inkColour : curve.colour;
    curve.listed = false;
    chart.curves.push_back(std::move(curve));
    if (std::ranges::none_of(chart.curves,
                             [&](const Curve& key) { return key.listed && key.name == name; })) {
        chart.curves.push_back({.name = name, .colour = inkColour});
    }
}

} // namespace

Chart histogramChart(Chart chart, const std::vector<Population>& populations, std::size_t bins, Fit fit) {
    std::vector<double> all;
    if (chart.x.range) {
        all = {chart.x.range->low, chart.x.range->high};
    }
    for (const Population& population : populations) {
        all.insert(all.end(), population.values.begin(), population.values.end());
    }
    const std::vector<double> edges = binEdges(all, {.bins = bins, .logarithmic = chart.x.logarithmic});
    if (edges.empty()) {
        return chart;
    }
    for (const Population& population : populations) {
        std::vector<double> heights = binCounts(population.values, edges);
        std::ranges::for_each(heights, [&](double& height) { height *= population.weight; });
        chart.curves.push_back({.name = population.name,
                                .style = CurveStyle::Bars,
                                .x = edges,
                                .y = std::move(heights),
                                .colour = population.colour,
                                .dash = population.dash,
                                .faded = population.faded});
    }
    for (const Population& population : populations) {
        if (summarize(population.values).count > 0) {
            chart.notes.push_back(figuresOf(population, chart.x.unit));
            addExpectation(chart, population, edges, fit, populations.size() == 1);
        }
    }
    const auto unplaced = std::ranges::count_if(all, [](double value) { return value <= 0; });
    if (chart.x.logarithmic && unplaced > 0) {
        chart.notes.push_back(fmt::format("{} values that are not positive are left out", unplaced));
    }
    return chart;
}

} // namespace joule
