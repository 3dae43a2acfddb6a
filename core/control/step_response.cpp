#include "core/control/step_response.h"

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

constexpr double settlingBand = 0.02;
constexpr double closingShare = 0.1;

/// A jump is a change far larger than those next to it, which a ramp or a sine does not have.
std::size_t lastJump(std::span<const double> setpoint) {
    const auto change = [&](std::size_t i) {
        return i == 0 || i >= setpoint.size() ? 0 : std::abs(setpoint[i] - setpoint[i - 1]);
    };
    // One at the very last sample has no response yet.
    for (std::size_t i = setpoint.size(); i-- > 2;) {
        if (change(i - 1) > 10 * std::max(change(i - 2), change(i))) {
            return i - 1;
        }
    }
    return 0;
}

/// The response from its step on, scaled to go from 0 to 1.
struct Progress {
    std::span<const double> times;
    std::span<const double> values;
    double size;

    double at(std::size_t i) const { return (values[i] - values.front()) / size; }

    /// When the line from sample i − 1 to sample i passes a level.
    double crossing(std::size_t i, double level) const {
        return std::lerp(times[i - 1], times[i], (level - at(i - 1)) / (at(i) - at(i - 1))) - times.front();
    }

    std::optional<double> firstReaches(double level) const {
        for (std::size_t i = 1; i < times.size(); ++i) {
            if (at(i) >= level) {
                return crossing(i, level);
            }
        }
        return std::nullopt;
    }

    std::optional<double> settles() const {
        std::size_t outside = times.size() - 1;
        while (std::abs(at(outside) - 1) <= settlingBand) {
            --outside;
        }
        if (outside + 1 == times.size()) {
            return std::nullopt;
        }
        const double time = crossing(outside + 1, 1 + std::copysign(settlingBand, at(outside) - 1));
        const bool stays = time <= (1 - closingShare) * (times.back() - times.front());
        return stays ? std::optional(time) : std::nullopt;
    }
};

void addShape(StepResponse& response, const Progress& progress) {
    std::size_t peak = 0;
    for (std::size_t i = 1; i < progress.times.size(); ++i) {
        peak = progress.at(i) > progress.at(peak) ? i : peak;
    }
    response.peak = progress.values[peak];
    response.peakTime = progress.times[peak] - response.stepTime;
    response.overshoot = std::max(0.0, progress.at(peak) - 1);
    if (const auto end = progress.firstReaches(0.9)) {
        response.riseTime = *end - *progress.firstReaches(0.1);
    }
    response.settlingTime = progress.settles();
}

/// The mean of |e| along a line from a to b.
double meanMagnitude(double a, double b) {
    return a * b >= 0 ? std::abs(a + b) / 2 : (a * a + b * b) / (2 * std::abs(a - b));
}

void addIntegrals(StepResponse& response, const LoopSeries& loop, std::size_t first) {
    const auto error = [&](std::size_t i) {
        const double target =
            loop.setpoint.empty() || i + 1 == loop.times.size() ? response.target : loop.setpoint[i];
        return target - loop.measurement[i];
    };
    const double closingTime = closingShare * (loop.times.back() - response.stepTime);
    for (std::size_t i = first + 1; i < loop.times.size(); ++i) {
        const double step = loop.times[i] - loop.times[i - 1];
        response.integralAbsoluteError += step * meanMagnitude(error(i - 1), error(i));
        const double closing = std::min(step, loop.times[i] - (loop.times.back() - closingTime));
        if (closing > 0) {
            response.steadyError +=
                closing / closingTime * std::lerp(error(i), error(i - 1), closing / step / 2);
        }
        if (!loop.output.empty()) {
            response.effort += step * std::abs(loop.output[i - 1]);
            response.switches += (loop.output[i] == 0) != (loop.output[i - 1] == 0) ? 1 : 0;
        }
    }
}

} // namespace

StepResponse stepResponse(const LoopSeries& loop) {
    if (loop.times.size() < 2) {
        return {};
    }
    const std::size_t first = lastJump(loop.setpoint);
    StepResponse response{.stepTime = loop.times[first],
                          .initial = loop.measurement[first],
                          .target = loop.setpoint.empty() ? loop.measurement.back()
                                                          : loop.setpoint[loop.setpoint.size() - 2],
                          .peak = loop.measurement[first]};
    const double size = response.target - response.initial;
    if (std::abs(size) > 1e-12 * std::abs(response.target)) {
        addShape(
            response,
            {.times = loop.times.subspan(first), .values = loop.measurement.subspan(first), .size = size});
    }
    addIntegrals(response, loop, first);
    return response;
}

} // namespace joule
