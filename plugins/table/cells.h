#pragma once

#include "core/scene/schema.h"
#include "core/scene/table/grid.h"

#include <optional>

namespace joule::object_table {

/// Reads cells as the values of properties, with the decimal mark that the table as a whole bears out.
class CellReader {
public:
    CellReader(const table::Grid& grid, std::span<const table::Row> rows);

    /// What a user would have typed for it; null for an empty cell. Throws InputError with the cause.
    Value read(std::string_view cell, const Property& property, const std::string& columnUnit) const;

private:
    std::optional<Value> readNumber(std::string_view cell, Dimension dimension,
                                    const std::string& columnUnit) const;
    Value readList(std::string_view cell, Dimension dimension, const std::string& columnUnit) const;

    /// Zero if the table does not tell.
    char decimalMark_ = 0;
    /// Whether "1.234" may then be read as it stands.
    bool pointsAreUsual_ = true;
};

/// Without the apostrophe that keeps a spreadsheet from taking a text for a formula.
std::string textIn(std::string_view cell);

} // namespace joule::object_table
