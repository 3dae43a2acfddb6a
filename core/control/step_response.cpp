#include "core/control/step_response.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace joule {
namespace {

constexpr double settlingBand = 0.02;
constexpr double closingShare = 0.1;

/// A jump is a change far larger than those next to it, which a ramp or a sine does not have.
bool jumpsAt(std::span<const double> setpoint, std::size_t sample) {
    const auto change = [&](std::size_t i) {
        return i == 0 || i >= setpoint.size() ? 0 : std::abs(setpoint[i] - setpoint[i - 1]);
    };
    return sample > 0 && change(sample) > 10 * std::max(change(sample - 1), change(sample + 1));
}

/// The samples from the jump that is held longest to the next one; all of them if there is none.
std::pair<std::size_t, std::size_t> longestHold(const LoopSeries& loop) {
    const std::size_t last = loop.times.size() - 1;
    std::pair<std::size_t, std::size_t> hold{0, last};
    double longest = 0;
    std::size_t end = last;
    for (std::size_t i = last; i-- > 1;) {
        if (jumpsAt(loop.setpoint, i)) {
            if (loop.times[end] - loop.times[i] >= longest) {
                longest = loop.times[end] - loop.times[i];
                hold = {i, end};
            }
            end = i;
        }
    }
    return hold;
}

/// The median second difference: 1.65 deviations of white noise, and next to nothing of a smooth curve.
double jitterOf(std::span<const double> values) {
    constexpr std::size_t fewest = 20;
    if (values.size() < fewest) {
        return 0;
    }
    std::vector<double> bends;
    for (std::size_t i = 2; i < values.size(); ++i) {
        bends.push_back(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
    }
    const auto middle = bends.begin() + std::ssize(bends) / 2;
    std::ranges::nth_element(bends, middle);
    return *middle;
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

/// The errors at the two ends of the interval that ends at a sample. A jump comes after it.
std::pair<double, double> errorsBefore(std::size_t i, const LoopSeries& loop) {
    const auto target = [&](std::size_t at) {
        return loop.setpoint.empty() ? loop.measurement.back() : loop.setpoint[at];
    };
    return {target(i - 1) - loop.measurement[i - 1],
            target(jumpsAt(loop.setpoint, i) ? i - 1 : i) - loop.measurement[i]};
}

double closingError(const LoopSeries& loop, std::size_t first, std::size_t last) {
    const double span = closingShare * (loop.times[last] - loop.times[first]);
    const double from = loop.times[last] - span;
    double mean = 0;
    for (std::size_t i = last; i > first && loop.times[i] > from; --i) {
        const auto [before, after] = errorsBefore(i, loop);
        const double step = loop.times[i] - loop.times[i - 1];
        if (const double within = std::min(step, loop.times[i] - from); within > 0) {
            mean += within / span * std::lerp(after, before, within / step / 2);
        }
    }
    return mean;
}

void addTotals(StepResponse& response, const LoopSeries& loop) {
    for (std::size_t i = 1; i < loop.times.size(); ++i) {
        const double step = loop.times[i] - loop.times[i - 1];
        const auto [before, after] = errorsBefore(i, loop);
        response.integralAbsoluteError += step * meanMagnitude(before, after);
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
    const auto [first, last] = longestHold(loop);
    const std::span<const double> values = loop.measurement.subspan(first, last - first + 1);
    StepResponse response{.stepTime = loop.times[first],
                          .initial = values.front(),
                          .target = loop.setpoint.empty() ? values.back() : loop.setpoint[last - 1],
                          .peak = values.front(),
                          .steadyError = closingError(loop, first, last)};
    const double size = response.target - response.initial;
    response.hasStep = std::abs(size) > 1e-12 * std::abs(response.target) + 2.5 * jitterOf(values);
    if (response.hasStep) {
        addShape(response,
                 {.times = loop.times.subspan(first, values.size()), .values = values, .size = size});
    }
    addTotals(response, loop);
    return response;
}

} // namespace joule
