#pragma once

#include "core/mechanics/contact/solver/direct_solver.h"
#include "core/mechanics/contact/solver/link_solver.h"
#include "core/mechanics/contact/solver/patches.h"

namespace joule {
struct World;
}

namespace joule::contact {

/// How well a system is to be solved, and at what cost. Errors are in m/s.
struct Goal {
    /// Impulses that leave no more than this are left alone. Others are improved until they leave `aim`.
    double tolerance = 0;
    double aim = 0;
    /// An error above this is worth a direct solve, whatever has been saved.
    double gross = infinity;
    int rounds = 10;
    /// Multiplies the sweeps.
    int effort = 1;
    /// It hardly moves, so that a direct solve is worth it wherever its cost is linear, as for a column.
    bool isDelicate = false;
    /// There are no impulses to start from. A direct solve then comes first: its first round has no friction,
    /// so that what can stand without it gets none, where sweeps would leave it at its limits.
    bool isCold = false;
};

/// Finds the impulses of contacts and links: by sweeps, and where these are slow, directly.
///
/// A sweep is projected Gauss-Seidel over the contacts and the links' bounded rows, and an exact solve of
/// their other rows. Sweeps are accelerated as in the nonsmooth conjugate gradient method: each starts from
/// λ + β·(λ − the λ before), where β is the ratio of the last two sweeps' squared changes (Fletcher-Reeves).
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver() = default;

    Twist velocity(Slot slot) const { return bodies.velocities[slot].twist(); }

    /// What the links' rows have in common with those of the last solve.
    enum class Reuse : std::uint8_t { Nothing, Pattern, Factor };
    /// To be called once the rows and patches are there.
    void warmStart(Reuse reuse);
    /// One sweep. Returns the error that it found.
    double check() { return iterate(1, 1, 0, 0); }
    /// Returns the error that is left. Direct solves are paid for from `credit`, in block products.
    double solve(const Goal& goal, double& credit, const World& world);

    Bodies bodies;
    Rows rows{bodies};
    Patches patches{bodies};
    /// The error after each iteration of the last solve.
    std::vector<float> history;

private:
    struct Place {
        std::uint32_t group = 0;
        std::uint32_t row = 0;
    };

    Change relax(std::span<const Place> places);
    void sortStops(double speed);
    Change sweep(double momentum, Carrier* carrier = nullptr);
    void goOn(double momentum, Carrier* carrier);
    double iterate(int most, int mostWithSolves, double aim, double enough);
    double solveDirectly(const Goal& goal, double residual, double& credit, const World& world);

    LinkSolver links_;
    DirectSolver direct_;
    bool hasBlock_ = false;
    /// Whether a row's bounds follow the impulses of others.
    bool hasFriction_ = false;
    /// The rows that sweeps relax one by one. While links carry, the far ones are only checked at the end.
    std::vector<Place> bounded_;
    std::vector<Place> near_;
    std::vector<Place> far_;
    LargeArray<Six> lastVelocities_;
};

} // namespace joule::contact
