#pragma once

#include "core/scene/scene.h"

namespace joule::editor {

/// Whether it is something that a controller can drive, and none does yet.
bool canBeControlled(const Object& actuator);

/// Adds a `pid` or a `thermostat`, with a sensor where there is none to use, wires them to the actuator,
/// and shows the response. Returns the controller's id.
std::string addController(Scene& scene, const std::string& actuatorId, const std::string& type);

/// `{"channel": "ID.QUANTITY"}`
Value wireFrom(const std::string& id, std::string_view quantity);

} // namespace joule::editor
