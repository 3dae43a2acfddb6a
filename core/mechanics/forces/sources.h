#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace joule::pairs {

/// Arrays are padded to a multiple of this, which is the most lanes that a kernel uses.
inline constexpr std::size_t padding = 16;

constexpr std::size_t padded(std::size_t count) { return (count + padding - 1) / padding * padding; }

/// Point masses or charges, and the field Σ qⱼ·(xⱼ − xᵢ)/(|xⱼ − xᵢ|² + ε²)^(3/2) that each is in.
/// Two that coincide exert nothing on each other. The padding has no strength.
class Sources {
public:
    explicit Sources(std::size_t size) : count(size), storage_(7 * stride() + padding) {
        void* first = storage_.data();
        std::size_t bytes = storage_.size() * sizeof(double);
        auto* next = static_cast<double*>(std::align(cacheLine, 1, first, bytes));
        for (std::span<double>* column : {&x, &y, &z, &strength, &fieldX, &fieldY, &fieldZ}) {
            *column = {next, padded(count)};
            next += stride();
        }
    }
    Sources(const Sources&) = delete;
    Sources(Sources&&) = default;
    Sources& operator=(const Sources&) = delete;
    Sources& operator=(Sources&&) = default;
    ~Sources() = default;

    std::size_t count;
    double softening = 0;
    std::span<double> x, y, z, strength;
    std::span<double> fieldX, fieldY, fieldZ;

private:
    static constexpr std::size_t cacheLine = 64;
    /// Columns whole pages apart would compete for the same lines of the cache.
    std::size_t stride() const { return count == 0 ? 0 : (count + 511) / 512 * 512 + 72; }

    std::vector<double> storage_;
};

} // namespace joule::pairs
