#pragma once

#include "core/scene/schema.h"

#include <initializer_list>
#include <string_view>
#include <vector>

/// The words in which types are declared: `number("mass", dim::mass, "…").above(0).byDefault(1)`.
namespace joule::declare {

using Names = std::initializer_list<std::string_view>;

Property number(std::string_view name, Dimension dimension, std::string_view help);
Property integer(std::string_view name, std::string_view help);
Property flag(std::string_view name, bool fallback, std::string_view help);
Property text(std::string_view name, std::string_view help);
/// The first choice is the default.
Property choice(std::string_view name, Names choices, std::string_view help);
Property colour(std::string_view name, std::string_view help);
Property vector(std::string_view name, Dimension dimension, std::string_view help);
Property rotation(std::string_view name, std::string_view help);
Property range(std::string_view name, Dimension dimension, std::string_view help);
Property reference(std::string_view name, Names types, std::string_view help);
/// To any single body that can move.
Property bodyReference(std::string_view name, std::string_view help);
Property channel(std::string_view name, std::string_view help);
Property signal(std::string_view name, Dimension dimension, std::string_view help);
Property record(std::string_view name, Properties fields, std::string_view help);
Property list(std::string_view name, Property element, std::string_view help);
Property freeForm(std::string_view name, std::string_view help);
/// `position`: the centre, at the origin by default.
Property position();
/// `state`: what a run needs to carry on where it was saved.
Property savedState();

Properties join(std::initializer_list<Properties> groups);
/// Adds `name.x`, `name.y` and `name.z`.
void addVectorChannels(std::vector<ChannelType>& channels, std::string_view name, Dimension dimension,
                       std::string_view help);

// One file of this folder defines each.
std::vector<ObjectType> bodyTypes();
std::vector<ObjectType> linkTypes();
std::vector<ObjectType> forceTypes();
std::vector<ObjectType> builderTypes();
std::vector<ObjectType> heatTypes();
std::vector<ObjectType> controlTypes();
Properties worldProperties();
Properties solverProperties();
Properties contactSolverProperties();
Properties bulletProperties();
Properties plotProperties();
Properties viewProperties();
Properties sweepProperties();

} // namespace joule::declare
