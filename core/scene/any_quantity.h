#pragma once

#include "core/scene/units.h"

namespace joule::dim {

/// For what takes its meaning from whatever it drives, such as a controller's limits: any unit is read.
inline constexpr Dimension any{.name = "quantity", .unit = ""};

} // namespace joule::dim
