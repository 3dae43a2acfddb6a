#include "plugins/table/cells.h"

#include "core/scene/json.h"
#include "core/scene/table/cell.h"
#include "core/scene/table/column_title.h"
#include "core/scene/table/words.h"

#include <fmt/format.h>

namespace joule::object_table {
namespace {

/// As text wherever the scene's own reader knows the unit, so that the scene keeps the spelling.
Value withUnit(double number, const std::string& unit, Dimension dimension) {
    if (unit.empty() || unit == dimension.unit) {
        return number;
    }
    if (const auto lenient = table::findWrittenUnit(unit, dimension); lenient && !findUnit(unit, dimension)) {
        return lenient->toBare(number);
    }
    return formatNumber(number) + " " + unit;
}

/// A list or a random factor, whose bare numbers are in the column's unit too.
Value jsonWithUnit(const Value& value, const std::string& unit, Dimension dimension) {
    if (unit.empty() || unit == dimension.unit || value.isText()) {
        return value;
    }
    if (value.isMap()) {
        throw InputError("its column is in " + unit +
                         ", which cannot apply to the numbers within {…}; "
                         "put it in a column without a unit");
    }
    Value::List elements = value.list();
    for (Value& element : elements) {
        element = jsonWithUnit(element, unit, dimension);
    }
    return value.isNumber() ? withUnit(value.number(), unit, dimension) : elements;
}

} // namespace

std::string textIn(std::string_view cell) {
    const bool isGuarded = cell.size() > 1 && cell.front() == '\'' &&
                           std::string_view("=+-@\t\r").find(cell[1]) != std::string_view::npos;
    return std::string(cell.substr(isGuarded ? 1 : 0));
}

CellReader::CellReader(const table::Grid& grid, std::span<const table::Row> rows) {
    bool hasPoints = false;
    bool hasCommas = false;
    for (const table::Row& row : rows) {
        for (const std::string_view cell : grid.cells(row)) {
            if (cell.find_first_of(".,") != std::string_view::npos) {
                const auto number = table::parseNumber(cell);
                hasPoints = hasPoints || (number && number->withPoint && !number->withComma);
                hasCommas = hasCommas || (number && number->withComma && !number->withPoint);
            }
        }
    }
    if (hasPoints != hasCommas) {
        decimalMark_ = hasPoints ? '.' : ',';
    }
    pointsAreUsual_ = !hasCommas && grid.separator() != ';';
}

std::optional<Value> CellReader::readNumber(std::string_view cell, Dimension dimension,
                                            const std::string& columnUnit) const {
    const std::optional<table::WrittenNumber> number = table::parseNumber(cell);
    if (!number) {
        return std::nullopt;
    }
    const bool isPlainPoint = pointsAreUsual_ && cell.find(',') == std::string_view::npos;
    if (number->isAmbiguous() && decimalMark_ == 0 && !isPlainPoint) {
        throw InputError(
            fmt::format("{} could be {} or {}; leave out the thousands separator, or add a decimal place",
                        inQuotes(cell), formatNumber(*number->withPoint), formatNumber(*number->withComma)));
    }
    const bool takesComma = !number->withPoint || (decimalMark_ == ',' && number->withComma);
    return withUnit(takesComma ? *number->withComma : *number->withPoint,
                    number->unit.empty() ? columnUnit : number->unit, dimension);
}

/// Numbers with spaces between them, or with commas and spaces, perhaps in brackets.
Value CellReader::readList(std::string_view cell, Dimension dimension, const std::string& columnUnit) const {
    Value::List elements;
    for (std::size_t at = cell.find_first_not_of("( "); at != std::string_view::npos;) {
        const std::size_t end = std::min(cell.find_first_of(" ;)", at), cell.size());
        const std::string_view word =
            cell.substr(at, end - at - (cell.substr(0, end).ends_with(',') ? 1 : 0));
        const std::optional<Value> number =
            word.empty() ? std::nullopt : readNumber(word, dimension, columnUnit);
        if (!number) {
            throw InputError(inQuotes(cell) + " is no list of numbers; write it like [1, 2.5, 0]");
        }
        elements.push_back(*number);
        at = cell.find_first_not_of(" ;)", end);
    }
    return elements;
}

Value CellReader::read(std::string_view cell, const Property& property, const std::string& columnUnit) const {
    const Kind kind = property.kind;
    if (cell.empty()) {
        return {};
    }
    if (kind == Kind::Text || kind == Kind::Reference || kind == Kind::Channel) {
        return cell == "-" && kind == Kind::Reference ? Value() : Value(textIn(cell));
    }
    if (kind == Kind::Choice) {
        const auto choice = std::ranges::find(property.choices, table::keyOf(cell), table::keyOf);
        return choice != property.choices.end() ? *choice : std::string(cell);
    }
    // A spreadsheet's error is no empty cell.
    if (table::isMissing(cell) && !cell.starts_with('#')) {
        return {};
    }
    if (kind == Kind::Flag) {
        const std::optional<bool> flag = cell == "1" || cell == "0" ? cell == "1" : table::parseSwitch(cell);
        return flag ? Value(*flag) : Value(std::string(cell));
    }
    if (cell.starts_with('[') || cell.starts_with('{')) {
        return jsonWithUnit(parseJson(cell), columnUnit, property.dimension);
    }
    if (kind == Kind::Vector) {
        return readList(cell, property.dimension, columnUnit);
    }
    return (kind == Kind::Colour ? std::nullopt : readNumber(cell, property.dimension, columnUnit))
        .value_or(std::string(cell));
}

} // namespace joule::object_table
