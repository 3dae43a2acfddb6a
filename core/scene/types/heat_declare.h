#pragma once

#include "core/scene/scene.h"
#include "core/scene/types/declare.h"
#include "core/scene/types/heat_library.h"

/// What the files that declare heat and control types share.
namespace joule::declare {

/// A choice among the entries of a table, without a default.
template <class Entry>
Property choiceFrom(std::string_view name, std::span<const Entry> table, std::string_view help) {
    Property property{.name = std::string(name), .kind = Kind::Choice, .help = std::string(help)};
    for (const Entry& entry : table) {
        property.choices.emplace_back(entry.name);
    }
    return property;
}

/// `position`, for what has no place in the physics.
Property drawnAt();
/// `room`: the room that it stands in.
Property inRoom();
/// A reference to anything that can be warmed.
Property warmed(std::string_view name, std::string_view help);

std::vector<ObjectType> buildingTypes();
std::vector<ObjectType> heatSourceTypes();

} // namespace joule::declare
