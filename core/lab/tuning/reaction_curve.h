#pragma once

#include "core/lab/tuning/rules.h"

#include <vector>

namespace joule::tuning {

/// How a measurement answered a unit step at time 0. It has at least 16 means.
struct ReactionCurve {
    /// Each over one interval.
    std::vector<double> means{};
    double interval = 0;

    double duration() const { return interval * static_cast<double>(means.size()); }
    /// The mean over the last quarter.
    double finalValue() const;
    bool hasSettled() const;
    /// Whether it is steeper at the end than it ever was in the first half.
    bool accelerates() const;
    bool rings() const;
    /// The delay is where the first steepest tangent meets the start. The lag is the time to 63 %, or the
    /// tangent's time to the end where that is shorter, as in a room whose walls go on warming for days.
    PlantModel model() const;
};

} // namespace joule::tuning
