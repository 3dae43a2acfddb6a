#pragma once

#include "core/mechanics/contact/solver/block_cholesky.h"

namespace joule::contact {

/// A `Six` in single precision.
using Floats = float __attribute__((vector_size(2 * lanes * sizeof(float))));

/// Between two solves of the links, lets them carry the impulses of sweeps without finding their own: they
/// act as the mass matrix M + ρ·Jᵀ·J, which needs no pass over their rows.
///
/// Single precision is enough, since all that it does is taken back at the end, for the last solve to find.
class Carrier {
public:
    /// From the factor of that matrix. False if its figures are beyond the range of a float.
    bool prepare(const BlockCholesky& factor, std::span<const MassMatrix> masses, double totalMass);

    void begin(const Bodies& bodies);
    /// Before a sweep, once the velocities have gone on by `momentum` times their last change.
    void mark(const Bodies& bodies, double momentum);
    /// Spreads what the velocities have had since.
    void carry(Bodies& bodies);
    /// Gives the bodies the velocities that they would have if the links had carried nothing.
    void end(Bodies& bodies) const;

private:
    /// Column by column.
    using Matrix = std::array<Floats, 6>;

    /// A linked body, in the order of elimination.
    struct alignas(64) Node {
        Six marked{};
        Six free{};
        Six lastFree{};
        /// What it has gained, with what was handed on to it, and the change of velocity that follows.
        Floats momentum{};
        Floats change{};
        /// The diagonal, then the columns of its inertia.
        std::array<Floats, 4> mass{};
        Matrix inversePivot{};
        Slot slot = 0;
        std::uint32_t edges = 0;
    };
    /// To a later node: the share of momentum that goes there, and its transpose.
    struct alignas(32) Edge {
        Matrix up{};
        Matrix down{};
        std::uint32_t node = 0;
    };

    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
};

} // namespace joule::contact
