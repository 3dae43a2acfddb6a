#pragma once

#include "core/scene/table/column_title.h"
#include "core/scene/table/grid.h"

#include <string_view>
#include <vector>

namespace joule::table {

/// Where the table lies among the titles, preambles, comments and footers of a grid.
struct Layout {
    /// Empty without a header.
    std::vector<Column> columns{};
    std::vector<Row> body{};
};

/// Of several tables, the one with the wanted column, or else the longest.
Layout findLayout(const Grid& grid, std::string_view wantedColumn);

} // namespace joule::table
