#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace joule::table {

/// A cell's number under either convention: "1,234" is 1234 with a decimal point, 1.234 with a decimal comma.
struct WrittenNumber {
    std::optional<double> withPoint{};
    std::optional<double> withComma{};
    /// Typed behind the number.
    std::string unit{};

    bool isAmbiguous() const { return withPoint && withComma && *withPoint != *withComma; }
};

std::optional<WrittenNumber> parseNumber(std::string_view cell);
/// Empty, "n/a", "unavailable", a spreadsheet's error and the like.
bool isMissing(std::string_view cell);
/// "on" and "off", "true" and "false", "open" and "closed".
std::optional<bool> parseSwitch(std::string_view cell);

enum class CellKind : std::uint8_t { Missing, Number, Stamp, Text };

CellKind kindOf(std::string_view cell);
inline bool isValue(CellKind kind) { return kind == CellKind::Number || kind == CellKind::Stamp; }

} // namespace joule::table
