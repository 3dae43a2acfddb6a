#pragma once

#include <cstddef>
#include <vector>

namespace joule::pairs {

/// Arrays are padded to a multiple of this, which is the most lanes that a kernel uses.
inline constexpr std::size_t padding = 16;

constexpr std::size_t padded(std::size_t count) { return (count + padding - 1) / padding * padding; }

/// Point masses or charges, and the field Σ qⱼ·(xⱼ − xᵢ)/(|xⱼ − xᵢ|² + ε²)^(3/2) that each is in.
/// Two that coincide exert nothing on each other. The padding has no strength.
struct Sources {
    explicit Sources(std::size_t size)
        : count(size), x(padded(size)), y(x), z(x), strength(x), fieldX(x), fieldY(x), fieldZ(x) {}

    std::size_t count;
    double softening = 0;
    std::vector<double> x, y, z, strength;
    std::vector<double> fieldX, fieldY, fieldZ;
};

} // namespace joule::pairs
