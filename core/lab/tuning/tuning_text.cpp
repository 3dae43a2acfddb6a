#include "core/lab/tuning/tuning_text.h"

#include "core/lab/plots/readable.h"
#include "core/scene/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

Value orNull(const std::optional<double>& number) { return number ? Value(*number) : Value(); }

Value trialValue(const Trial& trial) {
    Value::Map entries{{"name", trial.tuning.name},
                       {"kp", trial.tuning.kp},
                       {"ti", trial.tuning.ti},
                       {"td", trial.tuning.td},
                       {"diverged", !trial.response}};
    if (const auto& response = trial.response) {
        entries.insert(entries.end(), {{"rise_time", orNull(response->riseTime)},
                                       {"overshoot", response->overshoot},
                                       {"settling_time", orNull(response->settlingTime)},
                                       {"steady_error", response->steadyError},
                                       {"iae", response->integralAbsoluteError},
                                       {"switches", response->switches},
                                       {"effort", response->effort}});
    }
    return entries;
}

std::vector<std::string> shapeCells(const StepResponse& response) {
    if (!response.hasStep) {
        return {"no step", "", ""};
    }
    return {response.riseTime ? readable(*response.riseTime, "s") : "not reached",
            fmt::format("{:.1f} %", 100 * response.overshoot),
            response.settlingTime ? readable(*response.settlingTime, "s") : "not settled"};
}

} // namespace

std::string describePlant(const TuningResult& result) {
    const PlantModel& plant = result.plant;
    const Dimension change = differenceOf(result.measured);
    const std::string delay = readable(plant.delay, "s");
    std::string text =
        std::isfinite(plant.timeConstant)
            ? fmt::format("Gain {} per unit of output, time constant {}, dead time {}.",
                          formatQuantity(plant.gain(), change, 3), readable(plant.timeConstant, "s"), delay)
            : fmt::format("The plant integrates: {} a second per unit of output, dead time {}.",
                          formatQuantity(plant.slope, change, 3), delay);
    if (plant.ultimate) {
        text += fmt::format(" Ultimate gain {:.3g}, at a period of {}.", plant.ultimate->gain,
                            readable(plant.ultimate->period, "s"));
    }
    return text;
}

std::vector<std::vector<std::string>> tuningTable(const TuningResult& result) {
    const auto term = [](double time) { return time != 0 ? formatQuantity(time, dim::time) : "off"; };
    std::vector<std::vector<std::string>> rows{
        {"Tuning", "kp", "ti", "td", "Rise", "Overshoot", "Settling", "Mean error"}};
    for (const Trial& trial : result.trials) {
        const auto& [name, kp, ti, td] = trial.tuning;
        std::vector<std::string> row{name, fmt::format("{:g}", kp), term(ti), term(td)};
        if (const auto& response = trial.response) {
            const double span = trial.times.back() - trial.times.front();
            const double meanError = span > 0 ? response->integralAbsoluteError / span : 0;
            std::ranges::copy(shapeCells(*response), std::back_inserter(row));
            row.push_back(formatQuantity(meanError, differenceOf(result.measured), 3));
        } else {
            row.emplace_back("diverged");
        }
        row.resize(rows.front().size());
        rows.push_back(std::move(row));
    }
    return rows;
}

std::string tuningJson(const TuningResult& result) {
    const PlantModel& plant = result.plant;
    Value::Map model{{"gain", plant.gain()},
                     {"time_constant", plant.timeConstant},
                     {"delay", plant.delay},
                     {"slope", plant.slope}};
    if (plant.ultimate) {
        model.insert(model.end(),
                     {{"ultimate_gain", plant.ultimate->gain}, {"ultimate_period", plant.ultimate->period}});
    }
    Value::List tunings;
    for (const Trial& trial : result.trials) {
        tunings.push_back(trialValue(trial));
    }
    return writeJson(Value::Map{{"controller", result.controller},
                                {"plant", std::move(model)},
                                {"tunings", std::move(tunings)},
                                {"notes", Value::List(result.notes.begin(), result.notes.end())}});
}

Chart tuningChart(const TuningResult& result) {
    Chart chart{.x = {.label = "Time", .unit = "s"},
                .y = {.label = "Measurement", .unit = std::string(result.measured.unit)}};
    for (const Trial& trial : result.trials) {
        // A run that blew up would flatten all the others.
        if (trial.response) {
            chart.curves.push_back({.name = trial.tuning.name,
                                    .x = trial.times,
                                    .y = trial.measurement,
                                    .colour = static_cast<int>(&trial - result.trials.data())});
        }
    }
    const Trial& last = result.trials.back();
    chart.curves.push_back(
        {.name = "Setpoint", .x = last.times, .y = last.setpoint, .colour = inkColour, .dash = 1});
    return chart;
}

} // namespace joule
