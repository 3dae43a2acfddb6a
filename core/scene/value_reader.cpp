#include "core/scene/value_reader.h"

#include "core/scene/formula/parameters.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/json.h"
#include "core/scene/limits.h"
#include "core/scene/random_factor.h"
#include "core/scene/structure.h"
#include "core/scene/text.h"
#include "core/scene/types/declare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

constexpr double absoluteZero = -273.15;
constexpr std::size_t mostParameters = 1000;

std::string butIs(const Value& value) {
    constexpr std::size_t longest = 40;
    const std::string json = value.isText() ? inQuotes(value.text()) : writeJson(value);
    if (json.size() > longest && !value.isText()) {
        return value.isList() ? ", but is a long list" : ", but is a {…}";
    }
    return ", but is " + json;
}

std::string below(const std::string& path, std::string_view name) {
    return path.empty() ? std::string(name) : fmt::format("{}.{}", path, name);
}

/// What the number must be, if it is not.
std::string brokenLimit(const Property& property, double number) {
    if (!(std::abs(number) <= limits::magnitude)) {
        return fmt::format("within ±{}", limits::magnitude);
    }
    if (property.excludesMin ? number <= property.min : number < property.min) {
        return fmt::format("{} {}", property.excludesMin ? "above" : "at least", property.min);
    }
    if (property.excludesMin && property.min == 0 && number < 1 / limits::magnitude) {
        return fmt::format("at least {}", 1 / limits::magnitude);
    }
    if (number > property.max) {
        return fmt::format("at most {}", property.max);
    }
    if (property.dimension == dim::temperature && number < absoluteZero) {
        return "above absolute zero";
    }
    return property.kind == Kind::Integer && number != std::round(number) ? "a whole number" : "";
}

bool isColour(std::string_view text) {
    if (text.starts_with('#')) {
        return (text.size() == 4 || text.size() == 7 || text.size() == 9) &&
               text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
    }
    return std::ranges::all_of(lowerCased(text), [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

bool allZero(const Value& numbers) {
    return std::ranges::all_of(numbers.list(), [](const Value& part) {
        return std::abs(centralValue(part)) < 1 / limits::magnitude;
    });
}

} // namespace

const Properties& axisAngleProperties() {
    static const Properties properties{
        declare::vector("axis", dim::none, "Its length does not matter."),
        declare::number("angle", dim::angle, "Right-handed about the axis.").shownIn("deg"),
    };
    return properties;
}

ValueReader::ValueReader(std::string object, std::vector<Problem>& problems, Dimension measured)
    : object_(std::move(object)), problems_(problems), measured_(measured) {}

ValueReader::ValueReader(std::string object, std::vector<Problem>& problems, Evaluate evaluate)
    : object_(std::move(object)), problems_(problems), evaluate_(std::move(evaluate)) {}

Value ValueReader::refuse(const std::string& path, const std::string& cause) {
    problems_.push_back({.object = object_, .property = path, .cause = cause});
    return {};
}

Value ValueReader::read(const Property& property, const Value& value, const std::string& path) {
    switch (property.kind) {
    case Kind::Number:
    case Kind::Integer:
        return readNumber(property, value, path);
    case Kind::Flag:
        return readFlag(value, path);
    case Kind::Text:
    case Kind::Choice:
    case Kind::Colour:
    case Kind::Reference:
    case Kind::Channel:
        return readText(property, value, path);
    case Kind::Vector:
        return readVector(property, value, path);
    case Kind::Rotation:
        return readRotation(value, path);
    case Kind::Range:
        return readRange(property, value, path);
    case Kind::Signal:
        return readSignal(property, value, path);
    case Kind::Record:
        return readRecord(property.fields, value, path);
    case Kind::List:
    case Kind::Tuple:
        return readList(property, value, path);
    case Kind::Free:
        break;
    }
    return object_.empty() && path == "parameters" ? readParameters(value, path) : value;
}

Value::Map ValueReader::readEntries(const Properties& fields, const Value::Map& entries,
                                    const std::string& path, const std::string& owner) {
    const auto gives = [&](const std::string& name) {
        return std::ranges::any_of(
            entries, [&](const auto& other) { return other.first == name && !other.second.isNull(); });
    };
    Value::Map right;
    right.reserve(entries.size());
    for (const auto& [name, entry] : entries) {
        const Property* field = findProperty(fields, name);
        if (field == nullptr) {
            refuse(below(path, name),
                   fmt::format("{} has no such property{}", owner, suggestion(name, namesOf(fields))));
        } else if (entry.isNull()) {
            continue;
        } else if (!field->rival.empty() && gives(field->rival)) {
            refuse(below(path, name), fmt::format("give {} or {}, not both", field->rival, name));
        } else if (Value value = read(*field, entry, below(path, name)); !value.isNull()) {
            right.emplace_back(name, std::move(value));
        }
    }
    return right;
}

Value ValueReader::readNumber(const Property& property, const Value& value, const std::string& path) {
    return isRandomFactor(value) ? readRandomFactor(property, value, path)
                                 : readPlainNumber(property, value, path);
}

Value ValueReader::readPlainNumber(const Property& property, const Value& value, const std::string& path) {
    if (!value.isNumber() && !value.isText()) {
        return refuse(path, "must be a number" + butIs(value));
    }
    if (withoutPadding(value.text()).starts_with('=')) {
        return readFormula(property, value, path);
    }
    Value number = value;
    if (value.isText() || !value.text().empty()) {
        Dimension dimension = property.dimension;
        if (dimension == dim::measured || dimension == dim::measuredDifference) {
            dimension = dimension == dim::measured ? measured_ : differenceOf(measured_);
        }
        try {
            const double bare = parseQuantity(value.text(), dimension);
            const std::string_view spelling = withoutPadding(value.text());
            const bool isBare = spelling.find_first_not_of("+-.,0123456789") == std::string_view::npos;
            number = isBare ? Value(bare) : Value::spelled(bare, std::string(spelling));
        } catch (const InputError& error) {
            return refuse(path, error.what());
        }
    }
    if (const std::string limit = brokenLimit(property, number.number()); !limit.empty()) {
        return refuse(path, "must be " + limit + butIs(value));
    }
    return number;
}

Value ValueReader::readFormula(const Property& property, const Value& value, const std::string& path) {
    const std::string text(withoutPadding(value.text()));
    double number = value.number();
    try {
        if (evaluate_) {
            number = evaluate_(text, property.dimension);
        } else if (value.isText()) { // one over parameters is NaN until `workOutFormulas` meets it
            number = Formula(text).names().empty() ? evaluateFormula(text, {}) : std::nan("");
        }
    } catch (const InputError& error) {
        return refuse(path, error.what());
    }
    if (property.kind == Kind::Integer && std::abs(number - std::round(number)) < 1e-9) {
        number = std::round(number);
    }
    if (const std::string limit = brokenLimit(property, number); !limit.empty() && !std::isnan(number)) {
        return refuse(path,
                      fmt::format("must be {}, but {} is {}", limit, inQuotes(text), formatNumber(number)));
    }
    return Value::spelled(number, text);
}

Value ValueReader::readParameters(const Value& value, const std::string& path) {
    if (!value.isMap()) {
        return refuse(path, R"(must be named quantities, such as {"swing": "10 deg"})" + butIs(value));
    }
    if (value.map().size() > mostParameters) {
        return refuse(path, fmt::format("there can be {} at most", mostParameters));
    }
    Value::Map parameters;
    for (const auto& [name, given] : value.map()) {
        const std::string problem = parameterNameProblem(name);
        Value number = problem.empty() ? readNumber({.dimension = dim::any}, given, below(path, name))
                                       : refuse(below(path, name), problem);
        if (!number.isNull()) {
            parameters.emplace_back(name, std::move(number));
        }
    }
    return parameters.empty() ? Value() : Value(parameters);
}

Value ValueReader::readRandomFactor(const Property& property, const Value& value, const std::string& path) {
    const auto& [law, parameters] = value.map().front();
    if (object_.empty()) {
        return refuse(path, "only an object's numbers can be random");
    }
    if (parameters.list().size() != 2) {
        return refuse(path, fmt::format("{} needs a list of two numbers{}", law, butIs(parameters)));
    }
    Property first = property;
    first.kind = Kind::Number;
    Property second = first;
    if (law != "uniform") {
        second = declare::number("", law == "normal" ? differenceOf(property.dimension) : dim::none, "")
                     .atLeast(0);
    }
    const Value a = readPlainNumber(first, parameters.list()[0], below(path, law));
    const Value b = readPlainNumber(second, parameters.list()[1], below(path, law));
    if (a.isNull() || b.isNull()) {
        return {};
    }
    if (law == "uniform" && a.number() > b.number()) {
        return refuse(path, "uniform needs [low, high]" + butIs(parameters));
    }
    return Value::Map{{law, Value::List{a, b}}};
}

Value ValueReader::readNumbers(const Property& property, const Value::List& values, const std::string& path) {
    Value::List numbers;
    numbers.reserve(values.size());
    for (const Value& value : values) {
        numbers.push_back(readNumber(property, value, path));
        if (numbers.back().isNull()) {
            return {};
        }
    }
    return numbers;
}

Value ValueReader::readFlag(const Value& value, const std::string& path) {
    if (value.isFlag()) {
        return value;
    }
    const std::string word = value.isText() ? lowerCased(withoutPadding(value.text())) : writeJson(value);
    const bool yes = word == "true" || word == "yes" || word == "on" || word == "1";
    const bool no = word == "false" || word == "no" || word == "off" || word == "0";
    return yes || no ? Value(yes) : refuse(path, "must be true or false" + butIs(value));
}

Value ValueReader::readText(const Property& property, const Value& value, const std::string& path) {
    if (!value.isText() && !value.isNumber()) {
        return refuse(path, "must be text" + butIs(value));
    }
    std::string text = value.isText() ? value.text() : formatNumber(value.number());
    if (property.kind == Kind::Colour && !isColour(text)) {
        return refuse(path, "must be a colour such as \"#3366cc\" or \"red\"" + butIs(value));
    }
    if (property.kind != Kind::Choice) {
        return text;
    }
    const auto choice = std::ranges::find(property.choices, lowerCased(withoutPadding(text)), lowerCased);
    if (choice == property.choices.end()) {
        return refuse(path,
                      fmt::format("cannot be {}{}", inQuotes(text), suggestion(text, property.choices)));
    }
    return *choice;
}

Value ValueReader::readVector(const Property& property, const Value& value, const std::string& path) {
    const Value::List& parts = value.list();
    if (parts.size() == 2 && brokenLimit(property, 0).empty()) {
        return readNumbers(property, {parts[0], parts[1], 0}, path);
    }
    return parts.size() == 3 ? readNumbers(property, parts, path)
                             : refuse(path, "must be [x, y, z]" + butIs(value));
}

Value ValueReader::readRotation(const Value& value, const std::string& path) {
    if (value.list().size() == 4) {
        Value quaternion = readNumbers({}, value.list(), path);
        return !quaternion.isNull() && allZero(quaternion) ? refuse(path, "a quaternion must not be zero")
                                                           : quaternion;
    }
    if (!value.isMap()) {
        return refuse(path, R"(must be {"axis": [x, y, z], "angle": a} or a quaternion [w, x, y, z])" +
                                butIs(value));
    }
    const Value given = readRecord(axisAngleProperties(), value, path);
    if (given.isNull()) {
        return {};
    }
    const Value axis = given["axis"].isNull() ? Value(Vec3(0, 0, 1)) : given["axis"];
    if (allZero(axis)) {
        return refuse(below(path, "axis"), "must not be zero");
    }
    return Value::Map{{"axis", axis}, {"angle", given["angle"].isNull() ? Value(0) : given["angle"]}};
}

Value ValueReader::readRange(const Property& property, const Value& value, const std::string& path) {
    if (!value.isList()) {
        return readNumber(property, value, path);
    }
    Value ends = readNumbers(property, value.list(), path);
    if (!ends.isNull() &&
        (ends.list().size() != 2 || centralValue(ends.list()[0]) > centralValue(ends.list()[1]))) {
        return refuse(path, "must be a number or [low, high]" + butIs(value));
    }
    return ends;
}

Value ValueReader::readSignal(const Property& property, const Value& value, const std::string& path) {
    const Properties* fields = fieldsOf(property, value);
    if (fields == nullptr) {
        return value.isList()
                   ? refuse(path, R"(must be a number or a signal such as {"steps": [[0, 1], [60, 2]]})")
                   : readNumber(property, value, path);
    }
    const Value given = readRecord(*fields, value, path);
    if (given.isNull()) {
        return {};
    }
    Value signal = canonical(declare::signal("", property.dimension, ""), given);
    if (std::ranges::count_if(signalForms, [&](std::string_view form) { return !signal[form].isNull(); }) !=
        1) {
        return refuse(path, fmt::format("a signal needs exactly one of {}", fmt::join(signalForms, ", ")));
    }
    for (const std::string_view form : {"steps", "points"}) {
        const auto timeOf = [](const Value& pair) { return centralValue(pair.list().front()); };
        const Value::List& pairs = signal[form].list();
        if (const auto late = std::ranges::is_sorted_until(pairs, {}, timeOf); late != pairs.end()) {
            return refuse(below(path, form), fmt::format("the times must rise, but {} follows {}",
                                                         timeOf(*late), timeOf(*(late - 1))));
        }
    }
    return signal;
}

Value ValueReader::readRecord(const Properties& fields, const Value& value, const std::string& path) {
    if (!value.isMap()) {
        return refuse(path, fmt::format("must be {{…}} with any of {}{}", fmt::join(namesOf(fields), ", "),
                                        butIs(value)));
    }
    const std::size_t before = problems_.size();
    Value::Map entries = readEntries(fields, value.map(), path, path);
    return problems_.size() == before ? Value(std::move(entries)) : Value();
}

Value ValueReader::readList(const Property& property, const Value& value, const std::string& path) {
    const bool isTuple = property.kind == Kind::Tuple;
    if (!value.isList() || (isTuple && value.list().size() != property.fields.size())) {
        return refuse(path, fmt::format("must be [{}{}]{}", fmt::join(namesOf(property.fields), ", "),
                                        isTuple ? "" : ", …", butIs(value)));
    }
    if (const auto size = static_cast<double>(value.list().size());
        size < property.min || size > property.max) {
        return refuse(
            path, fmt::format("must hold {} to {} entries, but has {}", property.min, property.max, size));
    }
    const std::size_t before = problems_.size();
    Value::List elements = value.list();
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const std::string place = below(path, std::to_string(i));
        elements[i] = elements[i].isNull() ? refuse(place, "must not be null")
                                           : read(property.fields[isTuple ? i : 0], elements[i], place);
    }
    return problems_.size() == before ? Value(std::move(elements)) : Value();
}

} // namespace joule
