#include "core/scene/random_factor.h"

#include <algorithm>

namespace joule {
namespace {

Interval parametersOf(const Value& factor) {
    const Value::List& numbers = factor.map().front().second.list();
    return numbers.size() == 2 ? Interval{.low = numbers[0].number(), .high = numbers[1].number()}
                               : Interval{};
}

double draw(const Value& factor, Random random) {
    const std::string& law = factor.map().front().first;
    const auto [first, second] = parametersOf(factor);
    if (law == "uniform") {
        return random.uniform(first, second);
    }
    return law == "normal" ? random.normal(first, second) : random.logNormal(first, second);
}

} // namespace

bool isRandomFactor(const Value& value) {
    if (!value.isMap() || value.map().size() != 1) {
        return false;
    }
    const std::string& law = value.map().front().first;
    return law == "normal" || law == "uniform" || law == "lognormal";
}

double centralValue(const Value& value) {
    if (!isRandomFactor(value)) {
        return value.number();
    }
    const auto [first, second] = parametersOf(value);
    return value.map().front().first == "uniform" ? (first + second) / 2 : first;
}

bool holdsRandomFactor(const Value& value) {
    return isRandomFactor(value) || std::ranges::any_of(value.list(), holdsRandomFactor) ||
           std::ranges::any_of(value.map(), holdsRandomFactor, &Value::Map::value_type::second);
}

Value drawRandomFactors(const Value& value, const Random& random) {
    if (isRandomFactor(value)) {
        return draw(value, random);
    }
    if (value.isList()) {
        Value::List drawn = value.list();
        for (std::size_t i = 0; i < drawn.size(); ++i) {
            drawn[i] = drawRandomFactors(drawn[i], random.branch(i));
        }
        return drawn;
    }
    if (value.isMap()) {
        Value::Map drawn = value.map();
        for (auto& [key, entry] : drawn) {
            entry = drawRandomFactors(entry, random.branch(Random(0, key).bits()));
        }
        return drawn;
    }
    return value;
}

} // namespace joule
