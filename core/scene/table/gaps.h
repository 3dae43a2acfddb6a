#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace joule::table {

/// A stretch without a reading, between two rows.
struct Gap {
    std::size_t from = 0;
    std::size_t to = 0;
    double length = 0; ///< s

    /// The cause for a message, with the value of the option that would bridge it.
    std::string describe(const std::string& column, int fromLine, const std::string& option) const;
};

/// The first gap that is too long to draw a straight line across. Without a `limit` that follows from the
/// rows' spacing; a table of plain numbers at uneven times is a list of corners, and has no gaps.
std::optional<Gap> findLongGap(std::span<const double> times, std::span<const double> values,
                               std::optional<double> limit, bool hasDates);

} // namespace joule::table
