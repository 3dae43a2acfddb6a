#include "plugins/table/fields.h"

#include "core/scene/table/words.h"

#include <array>

namespace joule::object_table {
namespace {

Property vectorOf(Dimension dimension) { return {.kind = Kind::Vector, .dimension = dimension}; }

void addFields(Fields& fields, const Property& property, const std::string& path) {
    fields.emplace(table::keyOf(path), Field{.path = path, .property = property});
    if (property.kind == Kind::Vector) {
        for (const char* axis : {".x", ".y", ".z"}) {
            addFields(fields, {.dimension = property.dimension}, path + axis);
        }
    } else if (property.kind == Kind::Rotation) {
        addFields(fields, {.dimension = dim::angle}, path + ".angle");
        addFields(fields, vectorOf(dim::none), path + ".axis");
    } else if (property.kind == Kind::Record) {
        for (const Property& field : property.fields) {
            addFields(fields, field, path + "." + field.name);
        }
    }
}

} // namespace

Fields fieldsOf(const ObjectType& type) {
    Fields fields;
    for (const Property& property : type.properties) {
        addFields(fields, property, property.name);
    }
    constexpr std::array<std::pair<const char*, const char*>, 8> shortForms{{{"x", "positionx"},
                                                                             {"y", "positiony"},
                                                                             {"z", "positionz"},
                                                                             {"vx", "velocityx"},
                                                                             {"vy", "velocityy"},
                                                                             {"vz", "velocityz"},
                                                                             {"angle", "rotationangle"},
                                                                             {"colour", "color"}}};
    for (const auto& [shortForm, name] : shortForms) {
        if (const auto field = fields.find(name); field != fields.end()) {
            fields.emplace(shortForm, field->second);
        }
    }
    return fields;
}

Value withPart(const Property& property, const Value& whole, std::string_view path, const Value& part) {
    if (path.empty()) {
        return part;
    }
    const std::string_view name = path.substr(0, path.find('.'));
    const std::string_view rest = path.substr(std::min(name.size() + 1, path.size()));
    if (property.kind == Kind::Vector) {
        Value::List components = whole.list();
        components.resize(3, 0);
        components[static_cast<std::size_t>(name.front() - 'x')] = part;
        return components;
    }
    const Value record = whole.isMap() ? whole : Value(Value::Map{});
    if (property.kind == Kind::Rotation) {
        const Value changed = record.with(name, withPart(vectorOf(dim::none), record[name], rest, part));
        return changed["axis"].isNull() ? changed.with("axis", Vec3(0, 0, 1)) : changed;
    }
    return record.with(name, withPart(*findProperty(property.fields, name), record[name], rest, part));
}

} // namespace joule::object_table
