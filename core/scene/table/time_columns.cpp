#include "core/scene/table/time_columns.h"

#include "core/scene/table/cell.h"
#include "core/scene/table/stamp.h"
#include "core/scene/table/words.h"

#include <fmt/format.h>

#include <optional>

namespace joule::table {
namespace {

using Form = TimeColumns::Form;

enum class Content : std::uint8_t { Other, Numbers, Clocks, Dates, Moments };

/// Judged by the first rows and the last, so that a bad cell is reported where it stands.
Content contentOf(const Table& table, std::size_t column) {
    constexpr std::size_t sampled = 50;
    std::size_t numbers = 0;
    std::size_t compact = 0;
    std::size_t stamps = 0;
    std::size_t others = 0;
    Stamp seen;
    for (std::size_t i = 0; i < std::min(sampled, table.rowCount()); ++i) {
        const std::string_view cell = table.cell(i + 1 == sampled ? table.rowCount() - 1 : i, column);
        const CellKind kind = kindOf(cell);
        if (const auto stamp = kind == CellKind::Number ? parseCompactStamp(cell) : parseStamp(cell)) {
            ++(kind == CellKind::Number ? compact : stamps);
            seen.hasDate = seen.hasDate || stamp->hasDate;
            seen.hasClock = seen.hasClock || stamp->hasClock;
        } else if (kind != CellKind::Missing) {
            ++(kind == CellKind::Number ? numbers : others);
        }
    }
    if (stamps == 0 && (compact == 0 || numbers > 0)) {
        return numbers > others ? Content::Numbers : Content::Other;
    }
    if (stamps + compact < numbers + others) {
        return Content::Other;
    }
    if (!seen.hasDate) {
        return Content::Clocks;
    }
    return seen.hasClock ? Content::Moments : Content::Dates;
}

class TimeFinder {
public:
    explicit TimeFinder(const Table& table) : table_(table) {
        for (std::size_t c = 0; c < table.columns().size(); ++c) {
            contents_.push_back(contentOf(table, c));
        }
    }

    TimeColumns around(std::size_t column) const {
        for (const auto& several : {dateAndClock(), parts()}) {
            if (several && std::ranges::count(several->columns, column) > 0) {
                return *several;
            }
        }
        return alone(column);
    }

    TimeColumns anywhere() const {
        if (const auto moments = first(Content::Moments)) {
            return alone(*moments);
        }
        for (const auto& several : {dateAndClock(), parts()}) {
            if (several) {
                return *several;
            }
        }
        for (const auto column : {firstNamedForTime(), first(Content::Clocks), first(Content::Dates)}) {
            if (column) {
                return alone(*column);
            }
        }
        // A first column without a title, or one that starts at 0, is a time unless it only counts the rows.
        const Column& first = table_.columns().front();
        const auto start = parseNumber(table_.cell(0, 0));
        const bool isIndex =
            isAmong(keyOf(first.name), {"", "index", "row", "n", "no", "nr", "sample", "id"});
        if (!table_.hasHeader() || (start && start->withPoint == 0.0 && !isIndex && !isUnit(first.unit))) {
            return alone(0);
        }
        table_.refuse(fmt::format("no column holds dates or is called time; name it with {}",
                                  table_.option("time_column")));
    }

private:
    TimeColumns alone(std::size_t column) const {
        const bool isStamps = contents_[column] != Content::Numbers && contents_[column] != Content::Other;
        return {.form = isStamps ? Form::Stamps : Form::Numbers, .columns = {column}};
    }

    std::optional<std::size_t> first(Content content) const {
        const auto found = std::ranges::find(contents_, content);
        return found == contents_.end() ? std::nullopt
                                        : std::optional<std::size_t>(found - contents_.begin());
    }

    std::optional<std::size_t> called(std::initializer_list<std::string_view> names) const {
        for (std::size_t c = 0; c < contents_.size(); ++c) {
            if (contents_[c] == Content::Numbers && isAmong(keyOf(table_.columns()[c].name), names)) {
                return c;
            }
        }
        return std::nullopt;
    }

    /// "time" itself comes before "runtime" and the like, and dates come before a number beside them.
    std::optional<std::size_t> firstNamedForTime() const {
        if (const auto plain = called({"time", "timestamp", "zeit"})) {
            return plain;
        }
        const bool hasStamps = first(Content::Dates) || first(Content::Clocks);
        for (std::size_t c = 0; c < contents_.size() && !hasStamps; ++c) {
            if (namesTime(table_.columns()[c])) {
                return c;
            }
        }
        return std::nullopt;
    }

    std::optional<std::size_t> hours() const { return called({"hour", "hr", "hh", "stunde"}); }

    std::optional<TimeColumns> dateAndClock() const {
        const auto date = first(Content::Dates);
        const auto clock = first(Content::Clocks) ? first(Content::Clocks) : hours();
        if (!date || !clock) {
            return std::nullopt;
        }
        return TimeColumns{.form = Form::DateAndClock, .columns = {*date, *clock}};
    }

    std::optional<TimeColumns> parts() const {
        TimeColumns found{.form = Form::Parts};
        for (const auto column :
             {called({"year", "yr", "yyyy", "jahr"}), called({"month", "mo", "mm", "monat"}),
              called({"day", "dy", "dd", "tag"}), first(Content::Clocks) ? first(Content::Clocks) : hours(),
              called({"minute", "mi"}), called({"second", "ss"})}) {
            if (!column) {
                break;
            }
            found.columns.push_back(*column);
        }
        return found.columns.size() >= 3 ? std::optional(found) : std::nullopt;
    }

    const Table& table_;
    std::vector<Content> contents_;
};

} // namespace

TimeColumns findTimeColumns(const Table& table, std::string_view named) {
    const TimeFinder finder(table);
    return named.empty() ? finder.anywhere() : finder.around(table.column(named));
}

} // namespace joule::table
