#pragma once

#include "core/scene/units.h"

#include <optional>
#include <string>
#include <string_view>

namespace joule {

struct Column {
    /// As written: "Temperature (°F)". Empty in a table without a header.
    std::string title{};
    /// "Temperature".
    std::string name{};
    /// "°F", from the title or from a row of units.
    std::string unit{};
};

namespace table {

/// Reads "T (K)", "T [K]", "T / K", "T, °F", "T in K", "time_ms" and "temp_f".
Column parseTitle(std::string_view title);

/// `findUnit` for units as headers spell them: "deg F", "Celsius", "secs", "KW".
std::optional<Conversion> findWrittenUnit(std::string_view unit, Dimension dimension);
/// Whether it is a unit of any dimension.
bool isUnit(std::string_view text);
/// A cell of a row of units, without its brackets; nothing if it does not look like one.
std::optional<std::string> unitInCell(std::string_view cell);

bool namesTime(const Column& column);
bool namesTemperature(const Column& column);

} // namespace table
} // namespace joule
