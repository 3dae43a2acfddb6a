#pragma once

#include "core/scene/scene.h"

#include <cstdint>
#include <vector>

namespace joule::heat {

enum class Beyond : std::uint8_t { Air, Ground, Room };

/// A square metre of wall, from the inside out: resistance, node, resistance, …, node, resistance.
struct Chain {
    std::vector<double> capacities{};  ///< J/(m²·K)
    std::vector<double> resistances{}; ///< m²·K/W; one more than the nodes
    /// From the air to the surface, on the inside and on the outside.
    double insideFilm = 0;
    double outsideFilm = 0;

    bool isAdiabatic() const;
    bool operator==(const Chain&) const = default;
};

/// Whether a construction or a face says what it is made of.
bool namesMaterial(const Record& construction);

/// Layers have a node on each surface. A wall given by its U-value has one only if `isSunlit`.
/// What a face leaves out it takes from `fallback`, the room's construction.
Chain chainOf(const Record& face, const Record& fallback, Beyond beyond, bool isSunlit);

} // namespace joule::heat
