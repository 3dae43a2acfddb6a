#include "core/lab/fit/fit.h"

#include <algorithm>

namespace joule {
namespace {

Curve stairsOf(const Series& series, const std::string& name, double end, int dash) {
    Curve stairs{.name = name, .colour = 2, .dash = dash, .onRight = true};
    for (std::size_t i = 0; i < series.times.size(); ++i) {
        stairs.x.insert(stairs.x.end(),
                        {series.times[i],
                         i + 1 < series.times.size() ? series.times[i + 1] : std::max(end, series.times[i])});
        stairs.y.insert(stairs.y.end(), 2, series.values[i]);
    }
    return stairs;
}

} // namespace

Chart fitChart(const PlantLog& log, const PlantFit& fit) {
    Chart chart{.x = {.label = "time", .unit = "s"}, .y = {.label = "output"}, .right = {.label = "input"}};
    chart.curves = {{.name = "logged", .x = log.output.times, .y = log.output.values},
                    {.name = "model", .x = log.output.times, .y = fit.modelled, .colour = 1},
                    stairsOf(log.input, "input", log.output.times.back(), 1)};
    if (!log.disturbance.times.empty()) {
        chart.curves.push_back(stairsOf(log.disturbance, "disturbance", log.output.times.back(), 2));
    }
    return chart;
}

} // namespace joule
