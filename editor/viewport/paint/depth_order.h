#pragma once

#include "editor/viewport/paint/solid.h"

#include <vector>

namespace joule::editor {

/// The indices of convex solids from back to front. Distance alone orders balls; where a box overlaps
/// something on the screen, the plane that separates the two decides, so a ball on the far end of a long
/// table is still drawn over it.
std::vector<std::uint32_t> depthOrder(std::span<const Solid> solids, const Camera& camera);

} // namespace joule::editor
