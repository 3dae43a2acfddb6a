#pragma once

#include "core/mechanics/events/solid.h"
#include "core/mechanics/model.h"

#include <span>

namespace joule::events {

/// How space is cut into cells. Unless it is periodic, the outermost cells reach to infinity.
struct GridShape {
    Region region{};
    glm::ivec3 count{1};
    Vec3 cell{1};
    /// For each axis, 1 if it is periodic.
    glm::ivec3 wraps{0};
    /// How far a ball goes past a face before it changes cell, so that it cannot dither there.
    double slack = 0;
    /// Balls up to this radius reach no further than the next cell.
    double residentRadius = 0;
};

/// Cells to suit where the balls are now, and their sizes.
GridShape chooseGridShape(std::span<const Flight> balls, std::span<const Solid> solids,
                          const Environment& environment);

} // namespace joule::events
