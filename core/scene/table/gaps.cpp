#include "core/scene/table/gaps.h"

#include "core/scene/table/calendar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace joule::table {
namespace {

double longestBridged(std::span<const double> times, bool hasDates) {
    const double spacing = usualSpacing(times);
    std::size_t even = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        even += std::abs(times[i] - times[i - 1] - spacing) <= spacing / 5 ? 1 : 0;
    }
    if (even >= 3 && 3 * even >= 2 * (times.size() - 1)) {
        return std::max(12 * spacing, std::min(6 * secondsAnHour, (times.back() - times.front()) / 10));
    }
    // A home automation system writes a row only when the reading changes.
    return hasDates ? std::max(12 * spacing, secondsADay) : std::numeric_limits<double>::infinity();
}

std::string roundedUp(double seconds) {
    if (seconds > 2 * secondsADay) {
        return fmt::format("{} d", std::ceil(seconds / secondsADay));
    }
    if (seconds > 2 * secondsAnHour) {
        return fmt::format("{} h", std::ceil(seconds / secondsAnHour));
    }
    return seconds > 120 ? fmt::format("{} min", std::ceil(seconds / 60))
                         : fmt::format("{} s", std::ceil(seconds));
}

} // namespace

std::string Gap::describe(const std::string& column, int fromLine, const std::string& option) const {
    return fmt::format(
        R"({0} has a gap of {1} without a reading since line {2}; to bridge it, set {3} to "{1}")", column,
        roundedUp(length), fromLine, option);
}

std::optional<Gap> findLongGap(std::span<const double> times, std::span<const double> values,
                               std::optional<double> limit, bool hasDates) {
    const double longest = limit ? *limit : longestBridged(times, hasDates);
    std::size_t last = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (!std::isnan(values[i]) || i + 1 == times.size()) {
            if (times[i] - times[last] > longest) {
                return Gap{.from = last, .to = i, .length = times[i] - times[last]};
            }
            last = i;
        }
    }
    return std::nullopt;
}

} // namespace joule::table
