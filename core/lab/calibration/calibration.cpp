#include "core/lab/calibration/calibration.h"

#include "core/lab/calibration/search.h"
#include "core/lab/statistics/round_numbers.h"
#include "core/lab/statistics/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

using calibrating::Replay;

/// Over the rows up to a time, or after it; none if there are none.
std::optional<double> rmsOf(std::span<const Calibration::Comparison> comparisons,
                            std::vector<double> Calibration::Comparison::* scene, double until,
                            bool isAfter) {
    double sum = 0;
    double count = 0;
    for (const Calibration::Comparison& comparison : comparisons) {
        for (std::size_t i = 0; i < comparison.times.size(); ++i) {
            if ((comparison.times[i] > until) == isAfter) {
                sum += square(comparison.logged[i] - (comparison.*scene)[i]);
                ++count;
            }
        }
    }
    return count > 0 ? std::optional(std::sqrt(sum / count)) : std::nullopt;
}

void compare(Calibration& found, const Replay& replay, const std::vector<double>& before,
             const std::vector<double>& after) {
    using Comparison = Calibration::Comparison;
    for (const Channel& channel : replay.channels()) {
        found.comparisons.push_back({.channel = channel.name, .dimension = channel.dimension});
    }
    for (std::size_t i = 0; i < replay.rows().size(); ++i) {
        const Replay::Row& row = replay.rows()[i];
        Comparison& comparison = found.comparisons[row.match];
        comparison.times.push_back(row.time);
        comparison.logged.push_back(row.logged);
        comparison.before.push_back(before[i]);
        comparison.after.push_back(after[i]);
    }
    for (Comparison& comparison : found.comparisons) {
        const std::span one(&comparison, 1);
        comparison.rmsBefore = rmsOf(one, &Comparison::before, found.fittedUntil, false).value_or(0);
        comparison.rms = rmsOf(one, &Comparison::after, found.fittedUntil, false).value_or(0);
        comparison.rmsHeldBack = rmsOf(one, &Comparison::after, found.fittedUntil, true);
        if (comparison.rms > 0.5 * summarize(comparison.logged).deviation) {
            found.notes.push_back(fmt::format("The scene explains little of the log of {}. Check its column "
                                              "and its unit, free more, or start nearer.",
                                              comparison.channel));
        } else if (comparison.rmsHeldBack > 2 * comparison.rms) {
            found.notes.push_back(fmt::format("{} fits the end that was held back {:.1f} times worse, so the "
                                              "scene lacks something that the log has.",
                                              comparison.channel, *comparison.rmsHeldBack / comparison.rms));
        }
    }
    found.rms = rmsOf(found.comparisons, &Comparison::after, found.fittedUntil, false).value_or(0);
}

/// Those that make up for each other exactly, and pairs that do so well enough to leave one of them vague.
std::vector<std::vector<std::size_t>> groupsOf(const LeastSquaresFit& fit, const Replay& replay) {
    std::vector<std::vector<std::size_t>> groups = fit.inseparable;
    const auto isVague = [&](std::size_t i) {
        return fit.standardErrors[i] > 0.2 * replay.numbers()[i].unknownAt(fit.values[i]).scale;
    };
    for (std::size_t i = 0; i < fit.covariance.size(); ++i) {
        for (std::size_t j = i + 1; j < fit.covariance.size(); ++j) {
            const double correlation =
                fit.covariance[i][j] / std::sqrt(fit.covariance[i][i] * fit.covariance[j][j]);
            const auto holdsOne = [&](const std::vector<std::size_t>& group) {
                return std::ranges::count(group, i) + std::ranges::count(group, j) > 0;
            };
            if (std::abs(correlation) > 0.95 && (isVague(i) || isVague(j)) &&
                std::ranges::none_of(fit.inseparable, holdsOne)) {
                groups.push_back({i, j});
            }
        }
    }
    return groups;
}

void estimate(Calibration& found, const Replay& replay, const LeastSquaresFit& fit) {
    for (std::size_t i = 0; i < fit.values.size(); ++i) {
        const FreeNumber& number = replay.numbers()[i];
        const double searched = fit.values[i];
        found.estimates.push_back({.path = number.path(),
                                   .dimension = number.dimension(),
                                   .start = number.start(),
                                   .value = number.valueAt(searched),
                                   .deviation = fit.standardErrors[i] * number.slopeAt(searched)});
        const Unknown range = number.unknownAt(searched);
        const bool isGrouped = std::ranges::any_of(
            fit.inseparable, [&](const auto& group) { return std::ranges::count(group, i) > 0; });
        if (std::min(searched - range.min, range.max - searched) < 1e-6 * range.scale &&
            std::isfinite(fit.standardErrors[i])) {
            found.notes.push_back(fmt::format("{} has ended at the limit of its range.", number.path()));
        } else if (!(fit.standardErrors[i] < 100 * range.scale) && !isGrouped) {
            found.notes.push_back(fmt::format(
                "{} has no effect on what was logged, so the log says nothing of it.", number.path()));
        }
    }
    for (const std::vector<std::size_t>& group : groupsOf(fit, replay)) {
        std::vector<std::string>& paths = found.inseparable.emplace_back(group.size());
        std::ranges::transform(group, paths.begin(),
                               [&](std::size_t i) { return replay.numbers()[i].path(); });
        found.notes.push_back(fmt::format("The log cannot tell {} apart: one makes up for another. Fix one "
                                          "of them, or match another channel.",
                                          fmt::join(paths, " and ")));
    }
    found.converged = fit.converged;
    if (!fit.converged) {
        found.notes.emplace_back(
            "The search was still improving when it stopped. Adopt these values and calibrate again.");
    }
}

Calibration calibrateLane(Scene scene, const CalibrationRequest& typed, const Engines& engines,
                          const Stage& stage) {
    setCalibration(scene, typed); // checks it, and reads its units
    const CalibrationRequest request = calibrationOf(scene);
    scene.settings.set("calibration", {});
    Replay replay(scene, request, engines, stage);
    const std::vector<Replay::Row>& rows = replay.rows();
    Calibration found{.notes = replay.notes()};
    if (request.holdBack > 0) {
        found.fittedUntil = std::lerp(rows.back().time, rows.front().time, request.holdBack);
    }
    const auto fitted = static_cast<std::size_t>(
        std::ranges::upper_bound(rows, found.fittedUntil, {}, &Replay::Row::time) - rows.begin());
    if (fitted <= request.free.size()) {
        throw InputError(fmt::format("finding {} numbers takes more rows than that, but there are {} to fit",
                                     request.free.size(), fitted));
    }
    std::vector<double> start(request.free.size());
    std::ranges::transform(replay.numbers(), start.begin(),
                           [](const FreeNumber& number) { return number.unknown().start; });
    const std::vector<double> before = replay.run(start, rows.size());
    const LeastSquaresFit fit = calibrating::search(replay, fitted);
    if (!std::isfinite(fit.cost)) {
        throw InputError("a matched channel is not a finite number at every row of its log");
    }
    estimate(found, replay, fit);
    compare(found, replay, before, replay.run(fit.values, rows.size()));
    return found;
}

} // namespace

CalibrationRequest calibrationOf(const Scene& scene) {
    const Record saved = scene.settings.record("calibration");
    CalibrationRequest request{.holdBack = saved.number("hold_back")};
    std::ranges::transform(saved.value("free").list(), std::back_inserter(request.free), &Value::text);
    for (const Record& match : saved.records("match")) {
        request.matches.push_back({.channel = match.text("channel"), .signal = match.value("signal")});
    }
    return request;
}

void setCalibration(Scene& scene, const CalibrationRequest& request) {
    Value::List matches;
    for (const auto& [channel, signal] : request.matches) {
        matches.emplace_back(Value::Map{{"channel", channel}, {"signal", signal}});
    }
    setPath(scene, "calibration",
            Value::Map{{"free", Value::List(request.free.begin(), request.free.end())},
                       {"match", std::move(matches)},
                       {"hold_back", request.holdBack}});
}

std::optional<Calibration> calibrate(const Scene& scene, const CalibrationRequest& request,
                                     const Engines& engines, const ExperimentProgress& progress) {
    return experimentOn(scene, progress, [&](const Scene& lane, const Stage& stage) {
        return calibrateLane(lane, request, engines, stage);
    });
}

void adoptCalibration(Scene& scene, const Calibration& calibration) {
    std::vector<Lane> lanes = lanesOf(scene);
    for (const Calibration::Estimate& estimate : calibration.estimates) {
        const Value value = roundToDigits(estimate.value, 6);
        // A first lane that sets it, or something that holds it, keeps doing so.
        std::vector<Override>& overrides = lanes.front().overrides;
        if (std::ranges::any_of(overrides, [&](const Override& set) {
                return (estimate.path + '.').starts_with(set.path + '.');
            })) {
            std::erase_if(overrides, [&](const Override& set) { return set.path == estimate.path; });
            overrides.push_back({.path = estimate.path, .value = value});
            setLanes(scene, lanes);
        } else {
            setPath(scene, estimate.path, value);
        }
    }
}

} // namespace joule
