#pragma once

#include "core/mechanics/contact/solver/system.h"

#include <array>
#include <span>
#include <vector>

namespace joule::contact {

/// A sparse positive definite matrix with a 6×6 block for each body and each pair that shares a group.
/// Bodies are eliminated fewest neighbours first, so a column or a chain costs linear time.
class BlockCholesky {
public:
    /// By columns; linear parts before angular ones.
    using Block = std::array<double, 36>;

    /// Finds the order of elimination and the blocks that it fills in.
    void analyse(const System& system);
    /// In products of two blocks.
    std::size_t cost() const { return cost_; }

    void setZero();
    Block& diagonal(std::uint32_t body) { return blocks_[body]; }
    /// Only blocks whose column is eliminated before their row are kept.
    bool keeps(std::uint32_t row, std::uint32_t column) const { return rank_[column] < rank_[row]; }
    Block& at(std::uint32_t row, std::uint32_t column);

    /// False if rounding has made the matrix indefinite.
    bool factor();
    /// In place. Slot 0 is left alone.
    void solve(std::span<Motion> values) const;

private:
    void eliminate(std::uint32_t body);

    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> rank_;
    /// Where a body's column starts among the blocks; its rows are its neighbours.
    std::vector<std::size_t> start_;
    std::vector<Block> blocks_;
    std::size_t cost_ = 0;
};

} // namespace joule::contact
