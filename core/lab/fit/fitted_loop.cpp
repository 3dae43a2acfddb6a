#include "core/lab/fit/fit.h"
#include "core/lab/statistics/round_numbers.h"
#include "core/scene/path.h"
#include "core/scene/references.h"

#include <algorithm>

namespace joule {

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
        setPath(scene, "duration", roundToDigits(8 * (closedLoopTime + delay), 2));
        setPath(scene, "dt", roundToDigits((closedLoopTime + delay) / 200, 1));
    }
    const auto add = [&](std::string_view type, const std::string& id, const Value::Map& values) {
        Object& object = scene.objects.emplace_back(type, id);
        for (const auto& [name, value] : values) {
            setPath(object, name, value);
        }
    };
    add("pid", pid,
        {{"setpoint", roundToDigits(setpoint, 2)},
         {"measure", Value::Map{{"channel", process + ".output"}}},
         {"kp", roundToDigits(timeConstant / (gain * (closedLoopTime + delay)), 3)},
         {"ti", roundToDigits(timeConstant, 3)},
         {"min", min},
         {"max", max}});
    add("process", process,
        {{"input", Value::Map{{"channel", pid + ".output"}}},
         {"gain", roundToDigits(gain, 4)},
         {"time_constants", Value::List{roundToDigits(timeConstant, 4)}},
         {"delay", roundToDigits(delay, 4)}});
    return process;
}

} // namespace joule
