#pragma once

#include "core/mechanics/contact/solver/carrier.h"

#include <optional>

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
    /// Null if the links cannot carry.
    Carrier* carrier();

private:
    /// A row without bounds, with its ρ.
    struct Hold {
        std::uint32_t row = 0;
        double penalty = 0;
        double error = 0;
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
    Carrier carrier_;
    /// Empty until that has been tried for the present factor.
    std::optional<bool> canCarry_;
    double mass_ = 0;
    bool isFactored_ = false;
};

/// The mass matrices of all slots but the first. Returns the sum of the masses.
double findMasses(const Bodies& bodies, std::vector<MassMatrix>& masses);
/// 1/ρ for a group: beyond a ratio to its lightest body's mass, a factorisation would drown in rounding.
double softnessOf(const Group& group, const Bodies& bodies, double penalty);

} // namespace joule::contact
