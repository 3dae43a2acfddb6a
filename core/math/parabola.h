#pragma once

#include "core/math/linear.h"

#include <algorithm>
#include <cmath>

namespace joule {

/// When gap + rate·t + ½·acceleration·t² next falls through zero; at once if it is below and falling.
inline double timeToClose(double gap, double rate, double acceleration) {
    if (gap == infinity) {
        return infinity;
    }
    if (rate < 0) {
        gap = std::max(gap, 0.0);
        const double discriminant = rate * rate - 2 * acceleration * gap;
        return discriminant < 0 ? infinity : 2 * gap / (std::sqrt(discriminant) - rate);
    }
    if (acceleration >= 0) {
        return infinity;
    }
    return (rate + std::sqrt(std::max(rate * rate - 2 * acceleration * gap, 0.0))) / -acceleration;
}

} // namespace joule
