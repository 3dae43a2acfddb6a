#include "core/lab/tuning/reaction_curve.h"

#include "core/math/linear.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace joule::tuning {
namespace {

std::span<const double> lastQuarter(const std::vector<double>& means) {
    return std::span(means).last(means.size() / 4);
}

double steepestIn(std::span<const double> means) {
    double steepest = 0;
    for (std::size_t i = 1; i < means.size(); ++i) {
        steepest = std::max(steepest, std::abs(means[i] - means[i - 1]));
    }
    return steepest;
}

} // namespace

double ReactionCurve::finalValue() const {
    const std::span<const double> end = lastQuarter(means);
    return std::accumulate(end.begin(), end.end(), 0.0) / static_cast<double>(end.size());
}

bool ReactionCurve::hasSettled() const {
    const auto [low, high] = std::ranges::minmax(lastQuarter(means));
    return high - low < 0.002 * std::abs(finalValue());
}

bool ReactionCurve::accelerates() const {
    const std::span<const double> end = lastQuarter(means);
    const double closingRise = std::abs(end.back() - end.front()) / static_cast<double>(end.size() - 1);
    return closingRise > 1.2 * steepestIn(std::span(means).first(means.size() / 2));
}

bool ReactionCurve::rings() const {
    const double end = finalValue();
    return std::ranges::any_of(means, [end](double mean) { return mean / end > 1.5; });
}

PlantModel ReactionCurve::model() const {
    const double end = finalValue();
    const auto share = [&](std::size_t i) { return means[i] / end; };
    // A rise from before the step counts too: it is all there is to a plant without a lag.
    double rise = share(0);
    double foot = 0;
    bool flattens = false;
    for (std::size_t i = 1; i < means.size() && !flattens; ++i) {
        const double here = share(i) - share(i - 1);
        if (here > rise * (1 + 1e-6) && here > 0) {
            rise = here;
            foot = static_cast<double>(i) + 0.5 - share(i) / rise;
        }
        flattens = here < rise / 2 && share(i) > 1e-6;
    }
    const double delay = std::max(foot, 0.0) * interval;
    if (!flattens) {
        return {.slope = rise * end / interval, .timeConstant = infinity, .delay = delay};
    }
    const auto passing = std::ranges::find_if(means, [end](double mean) { return mean / end >= 0.632; });
    const double toMostOfIt = (static_cast<double>(passing - means.begin()) + 0.5) * interval - delay;
    const double lag = std::max(std::min(toMostOfIt, interval / rise), interval / 2);
    return {.slope = end / lag, .timeConstant = lag, .delay = delay};
}

} // namespace joule::tuning
