#pragma once

#include "core/scene/scene.h"

#include <string_view>

// A parameter in K holds its number of kelvins, as a difference and a gas law need it. Temperatures are in
// °C.
namespace joule {

/// Whether a parameter is spelled in K, or is worked out from such parameters alone.
bool isInKelvins(const Scene& scene, std::string_view parameter);

/// What turns a formula's result into a temperature: −273.15 if each of its terms is in kelvins, and else 0.
/// Throws InputError where it can be read in both ways.
double offsetToCelsius(std::string_view formula, const Scene& scene);

} // namespace joule
