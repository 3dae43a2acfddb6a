#pragma once

#include "core/mechanics/contact/solver/block_cholesky.h"

#include <vector>

namespace joule::contact {

/// Finds a system's impulses to a tolerance, whatever its masses and however redundant its rows.
///
/// Each round is a step of the augmented Lagrangian method. With the present impulses λ, errors e and a
/// large mass ρ, it finds the change of velocity δ for which
///     M·δ = Jᵀ·(λ' − λ),   λ' = clamp(λ − ρ·(e + J·δ)),
/// by Newton's method with a line search. That is a convex problem, in which contacts open, close, stick
/// and slip. Friction limits are those of the round before.
class DirectSolver {
public:
    /// The system has had its warm start. Returns the residual that is left.
    /// If that is above `tolerance`, it is brought down to `aim`.
    double solve(System& system, double tolerance, double aim, int rounds);

private:
    /// The state of one row within a round.
    struct Trial {
        double penalty = 0; ///< ρ
        double wanted = 0;  ///< λ − ρ·(e + J·δ), before it is clamped
        double impulse = 0; ///< λ' as the last linear model had it
        double base = 0;    ///< λ' where the present linear model starts
        double slope = 0;   ///< J·step
        bool free = false;
    };

    /// Of a cone: its limit, and −∂λ'/∂(J·δ).
    struct ConeTrial {
        double limit = 0;
        Mat3 stiffness{0};
    };

    bool round(double penalty, double tolerance);
    void begin(double penalty);
    void linearise(const Group& group, std::size_t index, bool first);
    void assemble();
    double advance(bool first);
    double slopeAt(double length, double start, double curvature) const;
    double searchLine() const;
    bool accept();

    System* system_ = nullptr;
    BlockCholesky matrix_;
    std::vector<Trial> trials_;
    std::vector<ConeTrial> cones_;
    std::vector<Mat3> inertias_;
    std::vector<Motion> change_;
    std::vector<Motion> step_;
    /// Newton iterations that this solve may still take.
    int budget_ = 0;
};

} // namespace joule::contact
