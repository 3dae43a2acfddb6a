#pragma once

#include "core/mechanics/contact/solver/rows.h"

namespace joule::contact {

/// Column by column.
using SixBySix = std::array<Six, 6>;

/// target −= left·rightᵀ
inline void subtractProduct(SixBySix& target, const SixBySix& left, const SixBySix& right) {
    const SixBySix own = left; // a copy cannot alias the target
#pragma GCC unroll 6
    for (std::size_t j = 0; j < 6; ++j) {
        target[j] = target[j] - ((own[0] * right[0][j] + own[1] * right[1][j]) +
                                 (own[2] * right[2][j] + own[3] * right[3][j]) +
                                 (own[4] * right[4][j] + own[5] * right[5][j]));
    }
}

/// The matrix M + Jᵀ·K·J, which has a 6×6 block for each body and each coupled pair, and its sparse Cholesky
/// factor. Bodies are eliminated by minimum degree, so chains and trees fill nothing in and take linear time.
class BlockCholesky {
public:
    /// Finds the order and the pattern. False if a factorisation would take more block products than this.
    bool analyse(const Rows& rows, double mostProducts = infinity);
    /// The block products of one factorisation; after a failed analysis, those that it had come to.
    double products() const { return products_; }

    /// The bodies that any group acts on. The others are left alone.
    std::span<const Slot> order() const { return order_; }
    std::uint32_t rankOf(Slot body) const { return rank_[body]; }
    /// Of the factor: a body's L⁻ᵀ, which a block follows for each of the later bodies.
    const SixBySix* columnOf(Slot body) const { return &blocks_[start_[body]]; }
    std::span<const Slot> laterOf(Slot body) const { return neighbours_[body]; }

    /// Sets the matrix to M.
    void reset(std::span<const MassMatrix> masses);
    /// Adds left·rightᵀ, where each is a Jacobian for each end of the group. The sum must become symmetric.
    void add(const Group& group, std::span<const Six* const> left, std::span<const Six> right);
    /// False if rounding has made it indefinite.
    bool factor();
    /// Replaces momenta by the velocities that they give.
    void solve(std::span<Six> values) const;

private:
    void eliminate(Slot body);
    SixBySix& at(Slot row, Slot column);

    /// Once a body is eliminated: the later bodies in its column, in their order.
    std::vector<std::vector<Slot>> neighbours_;
    std::vector<Slot> order_;
    std::vector<Slot> leaves_;
    std::vector<std::uint32_t> rank_;
    std::vector<std::size_t> marks_;
    std::size_t mark_ = 0;
    /// Of each body's column: its diagonal block, which the others follow.
    std::vector<std::size_t> start_;
    std::vector<SixBySix> blocks_;
    double products_ = 0;
};

} // namespace joule::contact
