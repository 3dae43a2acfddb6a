#pragma once

#include "core/mechanics/forces/sources.h"

#include <array>
#include <span>

// The inner loops of the pair forces, in the widest SIMD that the processor has.
namespace joule::pairs {

/// A run of sources that starts at a multiple of `padding`.
struct Block {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Adds the field of each block at the other, or with one block twice, that within it.
void addMutualField(Sources& sources, Block first, Block second);
/// Σ qᵢ·qⱼ/r for i in the block and every j after i.
double potentialWithLater(const Sources& sources, Block block);

// The tree works in floats: lengths from the middle of a group, in units of the whole cloud's size.

struct Monopole {
    float x, y, z, strength;
};

/// A cell as seen from afar: Σ q, Σ q·s and Σ q·s·sᵀ over the offsets s from its centre.
struct Multipole {
    Monopole centre;
    float dx, dy, dz;
    float xx, yy, zz, xy, xz, yz;
    float trace;
};

/// Neighbours that share one walk of the tree.
struct Group {
    static constexpr std::size_t capacity = 64;
    using Column = std::array<float, capacity>;

    std::size_t count = 0;
    float softeningSquared = 0;
    Column x{}, y{}, z{};
    Column fieldX{}, fieldY{}, fieldZ{}, potential{};
};

void sumGroupField(Group& group, std::span<const Monopole> near, std::span<const Multipole> far);

} // namespace joule::pairs
