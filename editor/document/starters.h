#pragma once

#include "core/scene/schema.h"

namespace joule::editor {

/// What a property without a default starts as, within its range. `length` is a length that suits the scene,
/// m. Whatever has to name something starts as empty text.
Value starterOf(const Property& property, double length = 1);

} // namespace joule::editor
