#pragma once

#include "core/scene/part.h"
#include "core/scene/signal.h"

#include <memory>

namespace joule {

/// Sensors, controllers and plants; null if the resolved scene has none.
/// Scene and inputs outlive the part. Throws InputError.
std::unique_ptr<Part> makeControlPart(const Scene& scene, Inputs& inputs);

} // namespace joule
