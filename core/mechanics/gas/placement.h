#pragma once

#include "core/mechanics/model.h"

namespace joule {

/// Appends the balls of each gas in `model.scene` to `bodies` and `start`, gas by gas, clear of each other
/// and of all that is there, and sets each gas's `firstBody`. Throws InputError if they cannot fit.
void placeGases(Model& model);

} // namespace joule
