#pragma once

#include "core/mechanics/ode/linkage.h"
#include "core/mechanics/ode/sparse_solver.h"

namespace joule::ode {

/// Asks a row for a change of its rate, with a multiplier within bounds. By default the row is off.
struct Demand {
    double change = 0;
    double low = 0;
    double high = 0;

    static Demand exactly(double change) { return {.change = change, .low = -infinity, .high = infinity}; }
};

/// Finds the multipliers λ for which J·M⁻¹·Jᵀ·λ meets the demands of a linkage's rows, directly.
class RowSolver {
public:
    RowSolver(const Model& model, const Linkage& linkage);

    void linearize(std::span<const BodyState> states);
    const std::vector<Row>& rows() const { return rows_; }
    /// The moving bodies that any row holds, in order.
    const std::vector<BodyIndex>& bodies() const { return bodies_; }

    /// Calls `demandOf` with the index of each row, and solves.
    template <class DemandOf>
    void solve(DemandOf demandOf) {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            demands_[i] = demandOf(i);
        }
        solveWithinBounds();
    }

    double multiplier(std::size_t row) const { return multipliers_[row]; }
    /// Whether the row met its demand, and did not stop at a bound.
    bool holds(std::size_t row) const { return isFree_[row]; }
    /// M⁻¹·Jᵀ·λ
    const Twist& response(BodyIndex body) const { return responses_[body]; }

private:
    /// Two sides of rows that act on one body.
    struct Coupling {
        std::size_t row, side, otherRow, otherSide;
    };

    void solveWithinBounds();
    void solveFreeRows();
    void factor();
    void sumResponses();
    double shortfall(std::size_t row) const;
    bool switchRow(std::size_t row, double slack);

    const Linkage& linkage_;
    std::vector<Row> rows_;
    std::vector<BodyIndex> bodies_;
    std::vector<Coupling> couplings_;
    std::vector<Demand> demands_;
    std::vector<double> multipliers_;
    std::vector<double> corrections_;
    std::vector<bool> isFree_;
    /// The free rows that `matrix_` was factored for; empty when it is out of date.
    std::vector<bool> factoredFor_;
    std::vector<Twist> responses_;
    SparseSolver matrix_;
};

} // namespace joule::ode
