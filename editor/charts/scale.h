#pragma once

#include "core/lab/plots/chart.h"

#include <QString>

#include <vector>

namespace joule::editor {

/// Maps an axis's range onto 0 to 1.
struct Scale {
    Interval range{.low = 0, .high = 1};
    bool logarithmic = false;

    /// NaN where the value has no place on it.
    double share(double value) const;
    double value(double share) const;
    Interval between(double fromShare, double toShare) const {
        return {.low = value(fromShare), .high = value(toShare)};
    }
};

/// The scale that holds some values, with a margin as a share of their spread. `values` may be empty
/// (low above high) or a single value.
Scale scaleAround(Interval values, bool logarithmic, double margin);

struct Tick {
    double share = 0;
    QString label{};
};

struct Ruler {
    /// With the unit that the labels are in.
    QString title{};
    std::vector<Tick> ticks{};
};

/// At most about `count` round values. A clock counts in minutes, hours or days where that reads better.
Ruler rulerOf(const Axis& axis, const Scale& scale, double count, bool isClock);

} // namespace joule::editor
