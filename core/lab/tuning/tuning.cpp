#include "core/lab/tuning/tuning.h"

#include "core/lab/simulation.h"
#include "core/lab/tuning/identify.h"
#include "core/scene/path.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

constexpr std::string_view currentName = "Current";
constexpr double mostTrialSamples = 50'000;

struct Cancelled {};

std::string chooseController(const Scene& scene, const std::string& asked) {
    std::vector<std::string> pids;
    for (const Object& object : scene.objects) {
        if (object.is("pid")) {
            pids.push_back(object.id);
        }
    }
    if (pids.empty()) {
        throw InputError("the scene has no pid to tune");
    }
    if (asked.empty() && pids.size() > 1) {
        throw InputError(fmt::format("the scene has {} controllers; name the one to tune, such as {}",
                                     pids.size(), inQuotes(pids.front())));
    }
    if (!asked.empty() && std::ranges::count(pids, asked) == 0) {
        throw InputError(fmt::format("there is no pid {}{}", inQuotes(asked), suggestion(asked, pids)));
    }
    return asked.empty() ? pids.front() : asked;
}

Tuning tuningOf(const Object& pid) {
    const double kp = pid.number("kp");
    const auto ratio = [](double a, double b) { return b != 0 ? a / b : 0; };
    return {.name = std::string(currentName),
            .kp = kp,
            .ti = pid.has("ki") ? ratio(kp, pid.number("ki")) : pid.number("ti"),
            .td = pid.has("kd") ? ratio(pid.number("kd"), kp) : pid.number("td")};
}

std::vector<Override> overridesOf(const std::string& controller, const Tuning& tuning) {
    return {
        {controller + ".kp", tuning.kp}, {controller + ".ti", tuning.ti}, {controller + ".td", tuning.td}};
}

void dropGains(Lane& lane, const std::string& controller) {
    for (const char* gain : {".kp", ".ti", ".td", ".ki", ".kd"}) {
        std::erase_if(lane.overrides, [&](const Override& set) { return set.path == controller + gain; });
    }
}

bool isOffered(const Lane& lane, const TuningResult& result) {
    return std::any_of(result.trials.begin() + 1, result.trials.end(),
                       [&](const Trial& trial) { return trial.tuning.name == lane.name; });
}

Trial runTrial(const Scene& scene, const std::string& controller, const Engines& engines,
               const tuning::Tick& tick) {
    Trial trial;
    Simulation run(scene, engines);
    const Probe measurement = run.probe(controller + ".measurement");
    const Probe setpoint = run.probe(controller + ".setpoint");
    const Probe output = run.probe(controller + ".output");
    const double duration = run.endTime() - run.startTime();
    const auto stride = std::llround(duration / scene.settings.number("dt") / mostTrialSamples + 0.5);
    try {
        for (;;) {
            trial.times.push_back(run.time());
            trial.measurement.push_back(measurement());
            trial.setpoint.push_back(setpoint());
            trial.output.push_back(output());
            if (run.finished()) {
                break;
            }
            for (long long step = 0; step < stride && !run.finished(); ++step) {
                run.step();
                tick((run.time() - run.startTime()) / duration);
            }
        }
    } catch (const Divergence&) {
        return trial;
    }
    trial.response = stepResponse({trial.times, trial.measurement, trial.setpoint, trial.output});
    return trial;
}

TuningResult testAndTry(const Scene& scene, TuningRequest request, const Engines& engines,
                        const TuningProgress& progress) {
    const auto part = [&](double from, double size) -> tuning::Tick {
        return [&progress, from, size](double share) {
            if (progress && !progress(from + size * share)) {
                throw Cancelled{};
            }
        };
    };
    request.controller = chooseController(scene, request.controller);
    const Object& pid = *scene.find(request.controller);
    TuningResult result{.controller = pid.id, .measured = measuredDimension(scene, IdIndex(scene), pid)};
    try {
        result.plant = tuning::identify(scene, request, engines, part(0, 0.6), result.notes);
    } catch (const Divergence& divergence) {
        throw InputError(
            pid.id, "",
            fmt::format("cannot be tuned: without it the scene is unstable ({})", divergence.what()));
    }
    result.trials.push_back(runTrial(scene, pid.id, engines, part(0.6, 0.1)));
    result.trials.back().tuning = tuningOf(pid);
    for (const Tuning& tuning : tuningsFor(result.plant, request.withDerivative)) {
        const double done = 0.6 + 0.1 * static_cast<double>(result.trials.size());
        result.trials.push_back(
            runTrial(withOverrides(scene, overridesOf(pid.id, tuning)), pid.id, engines, part(done, 0.1)));
        result.trials.back().tuning = tuning;
    }
    return result;
}

} // namespace

std::optional<TuningResult> tune(const Scene& scene, const TuningRequest& request, const Engines& engines,
                                 const TuningProgress& progress) {
    try {
        Scene firstLane = withOverrides(scene, lanesOf(scene).front().overrides);
        firstLane.settings.set("lanes", {});
        return testAndTry(firstLane, request, engines, progress);
    } catch (const Cancelled&) {
        return std::nullopt;
    } catch (const InputError& error) {
        throw error.inFile(scene.file.string());
    }
}

void offerAsLanes(Scene& scene, const TuningResult& result) {
    std::vector<Lane> lanes = lanesOf(scene);
    Lane tested = lanes.front();
    dropGains(tested, result.controller);
    if (!scene.settings.has("lanes")) {
        lanes.front().name = currentName;
    }
    std::erase_if(lanes, [&](const Lane& lane) { return isOffered(lane, result); });
    for (const Trial& trial : std::span(result.trials).subspan(1)) {
        Lane& lane = lanes.emplace_back(Lane{.name = trial.tuning.name, .overrides = tested.overrides});
        std::ranges::copy(overridesOf(result.controller, trial.tuning), std::back_inserter(lane.overrides));
    }
    setLanes(scene, lanes);
}

void adoptTuning(Scene& scene, const TuningResult& result, const Tuning& tuning) {
    for (const Override& gain : overridesOf(result.controller, tuning)) {
        setPath(scene, gain.path, gain.value);
    }
    std::vector<Lane> lanes = lanesOf(scene);
    dropGains(lanes.front(), result.controller);
    lanes.erase(std::remove_if(lanes.begin() + 1, lanes.end(),
                               [&](const Lane& lane) { return isOffered(lane, result); }),
                lanes.end());
    if (lanes.size() == 1 && lanes.front().overrides.empty()) {
        scene.settings.set("lanes", {});
    } else {
        setLanes(scene, lanes);
    }
}

} // namespace joule
