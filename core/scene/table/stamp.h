#pragma once

#include <optional>
#include <string_view>

namespace joule::table {

inline constexpr double secondsAnHour = 3600;
inline constexpr double secondsADay = 86400;

/// A date, a time of day, or both.
struct Stamp {
    bool hasDate = false;
    bool hasClock = false;
    /// As in 01/02/2026: `day` and `month` may be the other way round.
    bool orderIsOpen = false;
    int year = 0;
    int month = 0;
    int day = 0;
    double clock = 0;               ///< since midnight, s
    std::optional<double> offset{}; ///< ahead of UTC, s
};

/// ISO 8601, and the spellings of spreadsheets and loggers. Whether the day exists is not checked.
std::optional<Stamp> parseStamp(std::string_view cell);
/// A number, from YYYYMMDD to YYYYMMDDhhmmss, where they make a date from 1850 to 2149.
std::optional<Stamp> parseCompactStamp(std::string_view cell);

} // namespace joule::table
