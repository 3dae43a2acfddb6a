#pragma once

#include "core/mechanics/engine.h"

namespace joule::bullet {

/// The engine `bullet`.
EngineKind engineKind();

} // namespace joule::bullet
