#pragma once

#include "core/mechanics/engine.h"

namespace joule {

/// For scenes without a closed form: the adaptive integrator close to round-off, whatever the scene's solver
/// says. Throws InputError, at the start or later, if bodies rest or slide on each other.
std::unique_ptr<Engine> makeReferenceEngine(World& world);

} // namespace joule
