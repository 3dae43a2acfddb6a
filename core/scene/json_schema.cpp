#include "core/scene/json.h"
#include "core/scene/manual.h"
#include "core/scene/scene_file.h"
#include "core/scene/value_reader.h"

#include <fmt/format.h>

namespace joule {
namespace {

using Map = Value::Map;
using List = Value::List;

Value schemaOf(const Property& property);

Value ofType(const char* type) { return Map{{"type", type}}; }
Value named(const char* definition) { return Map{{"$ref", fmt::format("#/$defs/{}", definition)}}; }
Value anyOf(List choices) { return Map{{"anyOf", std::move(choices)}}; }
Value listOf(const Value& element) { return ofType("array").with("items", element); }

Value listOf(const Value& element, std::size_t fewest, std::size_t most) {
    return listOf(element).with("minItems", fewest).with("maxItems", most);
}

Value recordOf(const Properties& fields, Map entries = {}, List required = {}) {
    for (const Property& field : fields) {
        entries.emplace_back(field.name,
                             schemaOf(field).with("description", field.help).with("default", field.fallback));
        if (field.isRequired) {
            required.emplace_back(field.name);
        }
    }
    return ofType("object")
        .with("properties", entries)
        .with("required", required.empty() ? Value() : Value(required))
        .with("additionalProperties", false);
}

/// JSON Schema holds only bare numbers to a range, and lets the other forms pass.
Value numberOf(const Property& property) {
    return named("quantity")
        .with(property.excludesMin ? "exclusiveMinimum" : "minimum",
              property.min > -infinity ? property.min : Value())
        .with("maximum", property.max < infinity ? property.max : Value());
}

Value schemaOf(const Property& property) {
    switch (property.kind) {
    case Kind::Number:
    case Kind::Integer:
        return numberOf(property);
    case Kind::Flag:
        return ofType("boolean");
    case Kind::Choice:
        return Map{{"enum", List(property.choices.begin(), property.choices.end())}};
    case Kind::Text:
    case Kind::Colour:
    case Kind::Reference:
    case Kind::Channel:
        return ofType("string");
    case Kind::Vector:
        return listOf(numberOf(property), 2, 3);
    case Kind::Rotation:
        return named("rotation");
    case Kind::Range:
        return anyOf({numberOf(property), listOf(numberOf(property), 2, 2)});
    case Kind::Signal:
        return named("signal");
    case Kind::Record:
        return recordOf(property.fields);
    case Kind::List:
        return listOf(schemaOf(property.fields.front()))
            .with("minItems", property.min > 0 ? property.min : Value())
            .with("maxItems", property.max < infinity ? property.max : Value());
    case Kind::Tuple:
        return listOf(named("quantity"), property.fields.size(), property.fields.size());
    case Kind::Free:
        break;
    }
    return Map{};
}

Map definitions() {
    const Value plain = Map{{"type", List{"number", "string"}}};
    const Value randomFactor = Map{{"type", "object"},
                                   {"propertyNames", Map{{"enum", List{"normal", "uniform", "lognormal"}}}},
                                   {"additionalProperties", listOf(plain, 2, 2)},
                                   {"minProperties", 1},
                                   {"maxProperties", 1}};
    Map all{{"quantity", anyOf({plain, randomFactor})},
            {"rotation", anyOf({listOf(named("quantity"), 4, 4), recordOf(axisAngleProperties())})},
            {"signal", anyOf({named("quantity"), recordOf(signalProperties(dim::none))})}};
    for (const ObjectType& type : objectTypes()) {
        const Map identity{{"id", ofType("string").with("pattern", "^[^.,=]+$")},
                           {"type", Map{{"const", type.name}}}};
        all.emplace_back(type.name,
                         recordOf(type.properties, identity, {"id", "type"}).with("description", type.help));
    }
    return all;
}

} // namespace

std::string jsonSchema() {
    List objects;
    for (const ObjectType& type : objectTypes()) {
        objects.push_back(named(type.name.c_str()));
    }
    const Map frame{{"$schema", ofType("string")},
                    {"joule", Map{{"const", formatVersion}}},
                    {"objects", listOf(anyOf(objects))}};
    std::string text =
        "{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n  \"title\": \"Joule scene\"";
    const Value scene = recordOf(sceneProperties(), frame, {"joule"});
    for (const auto& [name, entry] : scene.map()) {
        text += fmt::format(",\n  \"{}\": {}", name, writeJson(entry));
    }
    std::string_view separator = ",\n  \"$defs\": {";
    for (const auto& [name, entry] : definitions()) {
        text += fmt::format("{}\n    \"{}\": {}", std::exchange(separator, ","), name, writeJson(entry));
    }
    return text + "\n  }\n}\n";
}

} // namespace joule
