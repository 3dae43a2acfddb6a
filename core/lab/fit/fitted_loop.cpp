// What is made of a fit: a chart, and a control loop.
#include "core/lab/fit/fit.h"
#include "core/scene/path.h"
#include "core/scene/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

double toDigits(double number, int digits) {
    return parseQuantity(fmt::format("{:.{}g}", number, digits), dim::none);
}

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

std::string addFittedLoop(Scene& scene, const PlantLog& log, const PlantFit& fit) {
    const auto [gain, timeConstant, delay] = fit.process;
    if (gain == 0) {
        throw InputError("the input has no effect on the output, so there is nothing to control");
    }
    // A process rests at 0, so the controller works with distances from the rest.
    const auto [lowest, highest] = std::ranges::minmax(log.input.values);
    const double min = std::min(lowest - fit.restInput, 0.0);
    const double max = std::max(highest - fit.restInput, 0.0);
    const double setpoint = gain * (max >= -min ? max : min) / 2;
    // A calm PI to start from: the closed loop is as fast as the plant alone.
    const double closedLoopTime = std::max(timeConstant, 2 * delay);

    std::string process = unusedId(scene, "process");
    const std::string pid = unusedId(scene, "pid");
    if (scene.objects.empty()) {
        setPath(scene, "plots", Value::List{Value::Map{{"kind", "pid"}, {"controller", pid}}});
        setPath(scene, "duration", toDigits(8 * (closedLoopTime + delay), 2));
        setPath(scene, "dt", toDigits((closedLoopTime + delay) / 200, 1));
    }
    const auto add = [&](std::string_view type, const std::string& id, const Value::Map& values) {
        Object& object = scene.objects.emplace_back(type, id);
        for (const auto& [name, value] : values) {
            setPath(object, name, value);
        }
    };
    add("pid", pid,
        {{"setpoint", toDigits(setpoint, 2)},
         {"measure", Value::Map{{"channel", process + ".output"}}},
         {"kp", toDigits(timeConstant / (gain * (closedLoopTime + delay)), 3)},
         {"ti", toDigits(timeConstant, 3)},
         {"min", min},
         {"max", max}});
    add("process", process,
        {{"input", Value::Map{{"channel", pid + ".output"}}},
         {"gain", toDigits(gain, 4)},
         {"time_constants", Value::List{toDigits(timeConstant, 4)}},
         {"delay", toDigits(delay, 4)}});
    return process;
}

} // namespace joule
