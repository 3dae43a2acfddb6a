#pragma once

#include "core/mechanics/contact/solver/block_cholesky.h"

namespace joule::contact {

/// Solves all rows without bounds at once, as one block of a Gauss-Seidel sweep.
///
/// With errors e and a large mass ρ, (M + ρ·Jᵀ·J)·δ = −ρ·Jᵀ·e gives Δλ = −ρ·(e + J·δ). That is a proximal
/// step: it is exact but for a share of about mass/ρ, and rows that are redundant or nearly so share the
/// load.
class LinkSolver {
public:
    /// `hasSamePattern` says that the groups couple the same bodies as at the last call.
    void factor(const Rows& rows, bool hasSamePattern);
    Change solve(Rows& rows);
    bool isFactored() const { return isFactored_; }

    // Between two solves the links can carry other impulses without finding their own, as a mass matrix of
    // M + ρ·Jᵀ·J. That needs no pass over their rows.

    void beginCarrying(const Bodies& bodies);
    /// Before other impulses, once the velocities have gone on by `momentum` times their last change.
    void mark(const Bodies& bodies, double momentum);
    /// Spreads what the velocities have had since.
    void carry(Bodies& bodies);
    /// Takes all that back from them, for the next solve to find.
    void endCarrying(Bodies& bodies) const;

private:
    /// A row without bounds, with its ρ.
    struct Hold {
        std::uint32_t row = 0;
        double penalty = 0;
        double error = 0;
    };
    /// A linked body's velocity at the mark, and what it would be if the links carried nothing.
    struct Carried {
        Six marked{};
        Six free{};
        Six lastFree{};
    };

    template <class Visit>
    void forEachGroup(const Rows& rows, const Visit& visit);

    BlockCholesky matrix_;
    std::vector<MassMatrix> masses_;
    /// Group by group, and where those of each end.
    std::vector<Hold> holds_;
    std::vector<std::uint32_t> holdEnds_;
    std::vector<Six> step_;
    std::vector<Six> momenta_;
    std::vector<Carried> carried_;
    bool isFactored_ = false;
};

/// The mass matrices of all slots but the first. Returns the sum of the masses.
double findMasses(const Bodies& bodies, std::vector<MassMatrix>& masses);
/// 1/ρ for a group: beyond a ratio to its lightest body's mass, a factorisation would drown in rounding.
double softnessOf(const Group& group, const Bodies& bodies, double penalty);

} // namespace joule::contact
