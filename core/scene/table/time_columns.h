#pragma once

#include "core/scene/table/table.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace joule::table {

/// Where a table keeps its time.
struct TimeColumns {
    enum class Form : std::uint8_t {
        Numbers,      ///< one column of seconds, or of another unit
        Stamps,       ///< one column of dates, times of day, or both
        DateAndClock, ///< a date, then a time of day or an hour
        Parts         ///< year, month and day, then perhaps hour, minute and second
    };
    Form form = Form::Numbers;
    std::vector<std::size_t> columns{};
};

/// Around the column of this name or number, if one is given. Refuses a table that does not show it.
TimeColumns findTimeColumns(const Table& table, std::string_view named);

} // namespace joule::table
