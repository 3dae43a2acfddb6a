#pragma once

#include "core/mechanics/contact/solver/rows.h"

namespace joule::contact {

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

    /// Sets the matrix to M.
    void reset(std::span<const MassMatrix> masses);
    /// Adds left·rightᵀ, where each is a Jacobian for each end of the group. The sum must become symmetric.
    void add(const Group& group, std::span<const Six* const> left, std::span<const Six> right);
    /// False if rounding has made it indefinite.
    bool factor();
    /// Replaces momenta by the velocities that they give.
    void solve(std::span<Six> values) const;

private:
    /// Column by column.
    using Block = std::array<Six, 6>;

    void eliminate(Slot body);
    Block& at(Slot row, Slot column);

    /// Once a body is eliminated: the later bodies in its column, in their order.
    std::vector<std::vector<Slot>> neighbours_;
    std::vector<Slot> order_;
    std::vector<Slot> leaves_;
    std::vector<std::uint32_t> rank_;
    std::vector<std::size_t> marks_;
    std::size_t mark_ = 0;
    /// Of each body's column: its diagonal block, which the others follow.
    std::vector<std::size_t> start_;
    std::vector<Block> blocks_;
    double products_ = 0;
};

} // namespace joule::contact
