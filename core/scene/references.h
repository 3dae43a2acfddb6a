#pragma once

#include "core/scene/scene.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Gives each id that the object refers to, by reference or wire, to `rename` and stores what it returns.
void mapReferences(Object& object, const std::function<std::string(const std::string&)>& rename);

/// Renames an object, and every reference, wire, lane override and plot of it. Throws InputError.
void renameObject(Scene& scene, std::string_view id, const std::string& newId);

/// Removes objects and those that cannot exist without them. Wires, overrides and curves of them go too.
void removeObjects(Scene& scene, const std::vector<std::string>& ids);

/// `stem1`, `stem2`, …: the first that the scene does not use.
std::string unusedId(const Scene& scene, std::string_view stem);

} // namespace joule
