#include "core/scene/schema.h"

#include <algorithm>

namespace joule {

Property Property::byDefault(Value value) && {
    fallback = std::move(value);
    return std::move(*this);
}

Property Property::required() && {
    isRequired = true;
    return std::move(*this);
}

Property Property::hidden() && {
    isHidden = true;
    return std::move(*this);
}

Property Property::above(double limit) && {
    min = limit;
    excludesMin = true;
    return std::move(*this);
}

Property Property::atLeast(double limit) && {
    min = limit;
    return std::move(*this);
}

Property Property::within(double low, double high) && {
    min = low;
    max = high;
    return std::move(*this);
}

Property Property::shownIn(std::string_view unit) && {
    displayUnit = unit;
    return std::move(*this);
}

Property Property::insteadOf(std::string_view other) && {
    rival = other;
    return std::move(*this);
}

const Property* findProperty(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

std::vector<std::string> rivalsOf(const Properties& fields, const Property& field) {
    std::vector<std::string> rivals;
    for (const Property& other : fields) {
        if (other.rival == field.name || field.rival == other.name) {
            rivals.push_back(other.name);
        }
    }
    return rivals;
}

const ObjectType* findObjectType(std::string_view name) {
    const auto found = std::ranges::find(objectTypes(), name, &ObjectType::name);
    return found == objectTypes().end() ? nullptr : &*found;
}

} // namespace joule
