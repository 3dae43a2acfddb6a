#pragma once

#include "core/scene/schema.h"

#include <map>

namespace joule::object_table {

/// What one column can set of an object: a property, or a part of one.
struct Field {
    /// `mass`, `position.x`, `region.min.y`.
    std::string path{};
    Property property{};
};

/// A type's fields by their names without case and punctuation, short forms such as `x` and `vy` included.
using Fields = std::map<std::string, Field>;

Fields fieldsOf(const ObjectType& type);

/// A property's value with one part of it set; `path` is what follows the property's name and its dot.
Value withPart(const Property& property, const Value& whole, std::string_view path, const Value& part);

} // namespace joule::object_table
