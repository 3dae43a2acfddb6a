// The part of Table that turns cells into numbers: decimal marks, units and missing readings.
#include "core/scene/error.h"
#include "core/scene/limits.h"
#include "core/scene/table/cell.h"
#include "core/scene/table/table.h"
#include "core/scene/table/words.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace joule {

using namespace table;

namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();
constexpr double absoluteZero = -273.15;

/// What weather services write for "no reading".
bool isMissingCode(double number) {
    return number == -999 || number == -999.9 || number == -9999 || number == -9999.9 || number == -99999;
}

/// Where other readings come near such a code, it is one of them.
void dropMissingCodes(std::vector<double>& numbers) {
    if (std::ranges::none_of(numbers, [](double x) { return x < absoluteZero && !isMissingCode(x); })) {
        std::ranges::replace_if(numbers, isMissingCode, noReading);
    }
}

std::optional<std::size_t> columnOfUnits(const std::vector<Column>& columns) {
    const auto found = std::ranges::find_if(columns, [](const Column& column) {
        return isAmong(keyOf(column.title), {"unit", "units", "unitofmeasurement", "einheit"});
    });
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

} // namespace

/// The mark, if the column has numbers that can be read only one way, and they agree.
DecimalMark Table::markShownBy(std::size_t column) const {
    bool point = false;
    bool comma = false;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (const auto number = parseNumber(cell(row, column))) {
            point = point || !number->withComma;
            comma = comma || !number->withPoint;
        }
    }
    if (point == comma) {
        return DecimalMark::Detect;
    }
    return point ? DecimalMark::Point : DecimalMark::Comma;
}

DecimalMark Table::decimalMarkOf(std::size_t column, bool mayBeThousands) const {
    DecimalMark mark =
        options_.decimalMark == DecimalMark::Detect ? markShownBy(column) : options_.decimalMark;
    for (std::size_t other = 0; other < columns_.size() && mark == DecimalMark::Detect; ++other) {
        mark = markShownBy(other);
    }
    if (mark != DecimalMark::Detect) {
        return mark;
    }
    bool hasComma = false;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        hasComma = hasComma || cell(row, column).find(',') != std::string_view::npos;
    }
    // Semicolons stand between cells because the comma is taken; files with commas there use the point.
    if (hasComma) {
        return grid_->separator() == ';' || !mayBeThousands ? DecimalMark::Comma : mark;
    }
    return grid_->separator() == ',' || grid_->separator() == ' ' || !mayBeThousands ? DecimalMark::Point
                                                                                     : mark;
}

Conversion Table::conversion(std::size_t row, std::size_t column, std::string_view unit,
                             Dimension dimension) const {
    if (const auto found = findWrittenUnit(unit, dimension)) {
        return *found;
    }
    if (isUnit(unit)) {
        refuse(row,
               fmt::format(
                   "{} is in {}, but a {} is needed; choose another column, or overrule the file with {}",
                   describe(column), inQuotes(unit), dimension.name, option("unit")));
    }
    return {}; // a remark in brackets, as in "temperature (garden)"
}

std::vector<double> Table::readNumbers(std::size_t column, std::optional<Dimension> dimension,
                                       std::string_view unit) const {
    const bool isTemperature = dimension == dim::temperature || namesTemperature(columns_[column]);
    const auto missingNumber = parseNumber(options_.missing);
    std::optional<DecimalMark> mark;
    std::vector<double> numbers(rows_.size(), noReading);
    std::vector<std::string> typedUnits;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        const std::string_view text = cell(row, column);
        auto number = parseNumber(text);
        if (text == options_.missing || (!number && isMissing(text))) {
            continue;
        }
        if (const auto isOn = number ? std::nullopt : parseSwitch(text)) {
            numbers[row] = *isOn ? 1 : 0;
            continue;
        }
        if (!number || (!number->unit.empty() && !isUnit(number->unit))) {
            refuse(row, fmt::format("{} in {} is no number; if it stands for no reading, say so with {}",
                                    inQuotes(text), describe(column), option("missing")));
        }
        if (number->isAmbiguous() && !mark) {
            mark = decimalMarkOf(column, !isTemperature);
        }
        if (number->isAmbiguous() && mark == DecimalMark::Detect) {
            refuse(row, fmt::format(R"({} in {} can mean {} or {}; set {} to "point" or "comma")",
                                    inQuotes(text), describe(column), *number->withPoint, *number->withComma,
                                    option("decimal_mark")));
        }
        const bool byComma = !number->withPoint || (number->isAmbiguous() && mark == DecimalMark::Comma);
        numbers[row] = byComma ? *number->withComma : *number->withPoint;
        if (missingNumber && numbers[row] == missingNumber->withPoint) {
            numbers[row] = noReading;
        }
        if (std::abs(numbers[row]) > limits::magnitude) {
            refuse(row, fmt::format("{} in {} is too large", inQuotes(text), describe(column)));
        }
        if (!number->unit.empty()) {
            typedUnits.resize(rows_.size());
            typedUnits[row] = std::move(number->unit);
        }
    }
    dropMissingCodes(numbers);
    if (dimension) {
        convert(numbers, column, *dimension, unit, typedUnits);
    }
    return numbers;
}

void Table::convert(std::vector<double>& numbers, std::size_t column, Dimension dimension,
                    std::string_view unit, const std::vector<std::string>& typedUnits) const {
    if (!unit.empty() && !findWrittenUnit(unit, dimension)) {
        refuse(fmt::format("{} is no unit of a {}", inQuotes(unit), dimension.name));
    }
    const auto units = dimension == dim::time ? std::nullopt : columnOfUnits(columns_);
    std::string_view current;
    Conversion toBare;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        std::string_view written = unit;
        for (const std::string_view next :
             {typedUnits.empty() ? std::string_view() : typedUnits[row],
              units ? cell(row, *units) : std::string_view(), std::string_view(columns_[column].unit)}) {
            written = written.empty() ? next : written;
        }
        if (written != current) {
            toBare = conversion(row, column, written, dimension);
            current = written;
        }
        numbers[row] = toBare.toBare(numbers[row]);
        if (dimension == dim::temperature && numbers[row] < absoluteZero) {
            refuse(row, fmt::format(
                            "{} in {} lies below absolute zero; if it stands for no reading, say so with {}",
                            inQuotes(cell(row, column)), describe(column), option("missing")));
        }
    }
}

std::vector<double> Table::numbers(std::size_t column, Dimension dimension, std::string_view unit) const {
    return readNumbers(column, dimension, unit);
}

std::vector<double> Table::writtenNumbers(std::size_t column) const {
    return readNumbers(column, std::nullopt, {});
}

std::string Table::unitOf(std::size_t column) const {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (const auto number = parseNumber(cell(row, column))) {
            return number->unit.empty() ? columns_[column].unit : number->unit;
        }
    }
    return columns_[column].unit;
}

} // namespace joule
