#include "core/scene/table/column_title.h"

#include "core/scene/table/words.h"

namespace joule::table {
namespace {

constexpr std::size_t longestTitle = 200;

/// Empty unless it is one of the many spellings of a temperature's unit.
std::string_view temperatureUnit(std::string_view unit) {
    std::string key = keyOf(unit);
    for (const std::string_view degree : {"°", "º", "˚", "degrees", "degree", "deg", "grad"}) {
        if (key.starts_with(degree)) {
            key.erase(0, degree.size());
        }
    }
    if (isAmong(key, {"c", "oc", "celsius", "centigrade", "℃"})) {
        return "degC";
    }
    if (isAmong(key, {"f", "of", "fahrenheit", "℉"})) {
        return "degF";
    }
    return isAmong(key, {"k", "kelvin"}) ? "K" : "";
}

std::string_view timeUnit(std::string_view unit) {
    const std::string key = lowerCased(unit);
    if (isAmong(key, {"ms", "msec", "millis", "milliseconds"})) {
        return "ms";
    }
    if (isAmong(key, {"s", "sec", "secs", "second", "seconds", "sek", "sekunden"})) {
        return "s";
    }
    if (isAmong(key, {"min", "mins", "minute", "minutes", "minuten"})) {
        return "min";
    }
    if (isAmong(key, {"h", "hr", "hrs", "hour", "hours", "std", "stunde", "stunden"})) {
        return "h";
    }
    return isAmong(key, {"d", "day", "days", "tag", "tage"}) ? "d" : "";
}

std::string_view powerUnit(std::string_view unit) {
    const std::string key = lowerCased(unit);
    if (isAmong(key, {"kw", "kilowatt", "kilowatts"})) {
        return "kW";
    }
    return isAmong(key, {"w", "watt", "watts"}) ? "W" : "";
}

/// Weather services count whole tenths or hundredths of a degree: "0.1 °C".
std::optional<Conversion> findShareOfDegree(std::string_view unit, Dimension dimension) {
    const std::size_t end = std::min(unit.find_first_not_of("01.,/"), unit.size());
    const bool isTenth = isAmong(unit.substr(0, end), {"0.1", "0,1", "1/10"});
    const bool isHundredth = isAmong(unit.substr(0, end), {"0.01", "0,01", "1/100"});
    const std::string_view degree = isTenth || isHundredth ? temperatureUnit(unit.substr(end)) : "";
    std::optional<Conversion> found = degree.empty() ? std::nullopt : findUnit(degree, dimension);
    if (found) {
        found->factor /= isTenth ? 10 : 100;
    }
    return found;
}

/// Without brackets, the last word of "room_f" or "sensor c" is a unit only if the rest makes that likely.
bool isUnitBehind(const Column& column, std::string_view word, std::string_view mark) {
    const bool isPlain = word.size() > 1 && !isAmong(lowerCased(word), {"oc", "of"});
    if (!temperatureUnit(word).empty()) {
        return isPlain || column.name == "t" || namesTemperature(column);
    }
    if (!timeUnit(word).empty()) {
        return namesTime(column);
    }
    return (!powerUnit(word).empty() && (isPlain || keyOf(column.name).ends_with("power"))) || word == "%" ||
           (isAmong(mark, {" in ", " / ", ", "}) && isUnit(word));
}

Column splitAtLastWord(std::string_view title) {
    for (const std::string_view mark : {" in ", " / ", ", ", "/", "_", " ", "-"}) {
        const std::size_t at = title.rfind(mark);
        if (at != std::string_view::npos && at > 0) {
            Column column{.name = std::string(withoutPadding(title.substr(0, at)))};
            if (const std::string_view word = title.substr(at + mark.size());
                isUnitBehind(column, word, mark)) {
                column.unit = word;
                return column;
            }
        }
    }
    if (const std::size_t at = title.find("°");
        at != std::string_view::npos && at > 0 && !temperatureUnit(title.substr(at)).empty()) {
        return {.name = std::string(withoutPadding(title.substr(0, at))),
                .unit = std::string(title.substr(at))};
    }
    return {.name = std::string(title)};
}

/// 0 unless the text ends in brackets, which may hold further ones: "U (W/(m²·K))".
std::size_t openingOfLastBracket(std::string_view text) {
    int depth = 0;
    for (std::size_t i = text.size(); i-- > 0;) {
        depth += (text[i] == ')' || text[i] == ']' ? 1 : 0) - (text[i] == '(' || text[i] == '[' ? 1 : 0);
        if (depth <= 0) {
            return i + 1 < text.size() ? i : 0;
        }
    }
    return 0;
}

} // namespace

Column parseTitle(std::string_view title) {
    const std::string plain = plainForms(title.substr(0, longestTitle));
    const std::string_view text = withoutPadding(plain);
    const std::size_t open = openingOfLastBracket(text);
    Column column;
    if (open == 0) {
        column = splitAtLastWord(text);
    } else if (isAmong(lowerCased(text), {"g(h)", "gb(n)", "gd(h)", "ir(h)"})) {
        column = {.name = std::string(text), .unit = "W/m²"}; // PVGIS: the h is for horizontal, not for hours
    } else {
        const std::string_view name = withoutPadding(text.substr(0, open));
        const std::string_view inside = withoutPadding(text.substr(open + 1, text.size() - open - 2));
        column = isUnit(inside) ? Column{.name = std::string(name)} : splitAtLastWord(name);
        column.unit = column.unit.empty() ? inside : column.unit;
    }
    column.title = title;
    return column;
}

std::optional<Conversion> findWrittenUnit(std::string_view unit, Dimension dimension) {
    if (unit.empty()) {
        return std::nullopt;
    }
    for (const std::string_view spelling : {temperatureUnit(unit), timeUnit(unit), powerUnit(unit)}) {
        if (const auto found = spelling.empty() ? std::nullopt : findUnit(spelling, dimension)) {
            return found;
        }
    }
    const auto share = findShareOfDegree(unit, dimension);
    return share ? share : findUnit(unit, dimension);
}

bool isUnit(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && findWrittenUnit(text, dim::measured).has_value();
}

std::optional<std::string> unitInCell(std::string_view cell) {
    if (cell.size() >= 2 &&
        ((cell.front() == '(' && cell.back() == ')') || (cell.front() == '[' && cell.back() == ']'))) {
        return std::string(withoutPadding(cell.substr(1, cell.size() - 2)));
    }
    if (cell == "-") {
        return "";
    }
    return isUnit(cell) ? std::optional(std::string(cell)) : std::nullopt;
}

bool namesTime(const Column& column) {
    const std::string key = keyOf(column.name);
    const auto holds = [&](std::string_view part) { return key.starts_with(part) || key.ends_with(part); };
    return column.name == "t" || (key == "t" && !timeUnit(column.unit).empty()) ||
           (key.size() > 1 && !timeUnit(key).empty()) ||
           isAmong(key, {"ts", "temps", "tijd", "tid", "czas", "ora", "hora", "heure", "время"}) ||
           holds("time") || holds("zeit") || holds("date") || holds("datum") || holds("elapsed") ||
           holds("epoch") || holds("tiempo") || key == "tempo";
}

bool namesTemperature(const Column& column) {
    const std::string key = keyOf(column.name);
    return !namesTime(column) &&
           (key.find("temp") != std::string::npos || !temperatureUnit(column.unit).empty() ||
            isAmong(key, {"t", "t2m", "tttu", "tair", "drybulb"}));
}

} // namespace joule::table
