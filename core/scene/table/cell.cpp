#include "core/scene/table/cell.h"

#include "core/scene/table/stamp.h"
#include "core/scene/table/words.h"

#include <charconv>
#include <cmath>

namespace joule::table {
namespace {

constexpr std::size_t longestNumber = 80;
constexpr std::size_t longestUnit = 10;

std::optional<double> wholeDouble(std::string_view text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isWhole = error == std::errc() && end == text.data() + text.size();
    return isWhole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Digits with this decimal mark; any other mark has to stand between groups of thousands.
std::optional<double> readDigits(std::string_view digits, std::string_view exponent, char decimalMark) {
    const std::string_view whole = digits.substr(0, digits.find(decimalMark));
    const auto firstGroup =
        static_cast<std::size_t>(std::ranges::find_if_not(whole, isDigit) - whole.begin());
    const bool isGrouped = firstGroup < whole.size();
    if (isGrouped && (firstGroup == 0 || firstGroup > 3 || whole.front() == '0' || !exponent.empty() ||
                      (whole.size() - firstGroup) % 4 != 0)) {
        return std::nullopt;
    }
    std::string plain;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const bool startsGroup = i >= firstGroup && (i - firstGroup) % 4 == 0;
        if (startsGroup ? whole[i] != whole[firstGroup] : !isDigit(whole[i])) {
            return std::nullopt;
        }
        if (!startsGroup) {
            plain += whole[i];
        }
    }
    if (whole.size() < digits.size()) {
        plain.append(".").append(digits.substr(whole.size() + 1));
    }
    return wholeDouble(plain.append(exponent));
}

/// Takes off a sign in front, a minus behind, or an accountant's brackets.
double takeSign(std::string_view& text) {
    if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
        text = text.substr(1, text.size() - 2);
        return -1;
    }
    if (text.starts_with('-') || text.starts_with('+')) {
        const double sign = text.front() == '-' ? -1 : 1;
        text.remove_prefix(1);
        return sign;
    }
    if (text.ends_with('-')) {
        text.remove_suffix(1);
        return -1;
    }
    return 1;
}

/// Unlike the rest of "20260101T1200", or of a line that is cut at the wrong separator.
bool mayBeUnit(std::string_view text) {
    return text.size() <= longestUnit && (isLetter(text.front()) || text.front() == '%') &&
           text.find_first_of(" \t_,;|:.") == std::string_view::npos &&
           std::ranges::count_if(text, isDigit) <= 1;
}

std::size_t exponentLength(std::string_view text) {
    if (!text.starts_with('e') && !text.starts_with('E')) {
        return 0;
    }
    const std::size_t start = text.size() > 1 && (text[1] == '-' || text[1] == '+') ? 2 : 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", start), text.size());
    return end > start ? end : 0;
}

} // namespace

std::optional<WrittenNumber> parseNumber(std::string_view cell) {
    if (cell.size() > longestNumber ||
        std::ranges::none_of(cell, [](char c) { return isDigit(c) || !isAscii(c); })) {
        return std::nullopt;
    }
    if (const auto plain = wholeDouble(cell)) {
        const std::size_t point = cell.find('.');
        if (point == std::string_view::npos) {
            return WrittenNumber{.withPoint = plain, .withComma = plain};
        }
        if (cell.size() - point != 4) {
            return WrittenNumber{.withPoint = plain};
        }
    }
    const std::string plain = plainForms(cell);
    std::string_view rest = withoutPadding(plain);
    const double sign = takeSign(rest);
    const std::string_view digits = withoutPadding(rest.substr(0, rest.find_first_not_of("0123456789.,' ")));
    rest = withoutPadding(withoutPadding(rest).substr(digits.size()));
    const std::string_view exponent = rest.substr(0, exponentLength(rest));
    const std::string_view unit = withoutPadding(rest.substr(exponent.size()));
    if (!unit.empty() && !mayBeUnit(unit)) {
        return std::nullopt;
    }
    const auto read = [&](char mark) {
        const auto number = readDigits(digits, exponent, mark);
        return number ? std::optional(sign * *number) : std::nullopt;
    };
    WrittenNumber number{.withPoint = read('.'), .withComma = read(','), .unit = std::string(unit)};
    return number.withPoint || number.withComma ? std::optional(std::move(number)) : std::nullopt;
}

bool isMissing(std::string_view cell) {
    if (cell.find_first_not_of("-?*./") == std::string_view::npos) {
        return true;
    }
    if (isDigit(cell.back()) || cell.size() > 16) {
        return false;
    }
    const bool isSpreadsheetError = cell.front() == '#' && (cell.back() == '!' || cell.back() == '?');
    return isSpreadsheetError || isAmong(cell, {"\u2013", "\u2014"}) ||
           isAmong(keyOf(cell), {"na", "nan", "nv", "null", "nil", "none", "missing", "nodata", "unavailable",
                                 "unknown", "undefined", "err", "error"});
}

std::optional<bool> parseSwitch(std::string_view cell) {
    const std::string word = lowerCased(cell);
    if (isAmong(word, {"on", "true", "yes", "open", "wahr", "vrai"})) {
        return true;
    }
    if (isAmong(word, {"off", "false", "no", "closed", "falsch", "faux"})) {
        return false;
    }
    return std::nullopt;
}

CellKind kindOf(std::string_view cell) {
    if (parseNumber(cell)) {
        return CellKind::Number;
    }
    if (parseStamp(cell)) {
        return CellKind::Stamp;
    }
    return isMissing(cell) ? CellKind::Missing : CellKind::Text;
}

} // namespace joule::table
