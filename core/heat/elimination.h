#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace joule::heat {

/// Solves a network of conductances by taking out one node after another (the star-mesh transform).
/// It only ever adds positive numbers, so conductances of any ratio lose no digits. Chains and trees
/// cost time in proportion to their nodes.
class Elimination {
public:
    using Index = std::uint32_t;
    using Edge = std::pair<Index, Index>;

    /// Conductances, W/K. `factor` turns them into inverse pivots and multipliers.
    struct Matrix {
        std::vector<double> toGround{}; ///< by place
        std::vector<double> between{};  ///< by edge
    };

    /// The places from `first` up to `last`.
    struct Range {
        Index first = 0;
        Index last = 0;
    };

    Elimination() = default;
    /// The nodes that are `late` go last, so that they can be solved again without the others.
    /// Throws InputError for a mesh too dense to solve.
    Elimination(const std::vector<bool>& late, std::span<const Edge> edges);

    /// When a node is taken out. Everything below goes by place.
    Index placeOf(Index node) const { return places_[node]; }
    Range early() const { return {.first = 0, .last = firstLate_}; }
    Range late() const { return {.first = firstLate_, .last = static_cast<Index>(places_.size())}; }
    Index edgeBetween(Index a, Index b) const;

    Matrix zeros() const;
    void copy(Range range, const Matrix& from, Matrix& to) const;
    void factor(Range range, Matrix& matrix) const;
    /// Hands the heat that flows into each node on to later ones.
    void forward(Range range, const Matrix& factors, double* heat) const;
    /// Turns that heat into temperatures, given those of later places.
    void backward(Range range, const Matrix& factors, double* values) const;

private:
    std::vector<Index> places_;
    Index firstLate_ = 0;
    /// From the earlier place to the later, sorted.
    std::vector<Edge> edges_;
    std::vector<Index> firstEdge_;
};

} // namespace joule::heat
