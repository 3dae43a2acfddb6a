#include "core/mechanics/ode/row_solver.h"

#include <algorithm>
#include <map>

namespace joule::ode {
namespace {

/// Lets redundant rows, such as those of a door's second hinge, share their load. A second pass of the
/// solve takes out the error that this causes.
constexpr double regularisation = 1e-11;
constexpr int passes = 2;
/// Switching every wrong row at once is quick but can cycle; after these rounds, only the first switches.
constexpr std::size_t boldRounds = 8;

} // namespace

RowSolver::RowSolver(const Model& model, const Linkage& linkage)
    : linkage_(linkage), demands_(linkage.roles().size()), multipliers_(demands_.size()),
      corrections_(demands_.size()), isFree_(demands_.size()),
      responses_(demands_.empty() ? 0 : model.bodies.size()), matrix_(demands_.size()) {
    linearize(model.start);
    std::map<BodyIndex, std::vector<std::pair<std::size_t, std::size_t>>> sidesOn;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        for (std::size_t side = 0; side < 2; ++side) {
            const BodyIndex body = rows_[row].sides[side].body;
            if (body == noBody) {
                continue;
            }
            for (const auto& [otherRow, otherSide] : sidesOn[body]) {
                couplings_.push_back({row, side, otherRow, otherSide});
            }
            sidesOn[body].emplace_back(row, side);
        }
    }
    for (const auto& entry : sidesOn) {
        bodies_.push_back(entry.first);
    }
}

void RowSolver::linearize(std::span<const BodyState> states) {
    linkage_.build(states, rows_);
    factoredFor_.clear();
}

void RowSolver::factor() {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        matrix_.add(i, i, isFree_[i] ? rows_[i].mobility() * (1 + regularisation) : 1);
    }
    for (const Coupling& c : couplings_) {
        const Twist& response = rows_[c.otherRow].sides[c.otherSide].response;
        matrix_.add(c.row, c.otherRow,
                    isFree_[c.row] && isFree_[c.otherRow] ? rows_[c.row].sides[c.side].jacobian.dot(response)
                                                          : 0);
    }
    matrix_.factor();
    factoredFor_ = isFree_;
}

void RowSolver::sumResponses() {
    for (const BodyIndex body : bodies_) {
        responses_[body] = {};
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        for (const Row::Side& side : rows_[i].sides) {
            if (side.body != noBody) {
                responses_[side.body].add(side.response, multipliers_[i]);
            }
        }
    }
}

double RowSolver::shortfall(std::size_t row) const {
    double missing = demands_[row].change;
    for (const Row::Side& side : rows_[row].sides) {
        if (side.body != noBody) {
            missing -= side.jacobian.dot(responses_[side.body]);
        }
    }
    return missing;
}

void RowSolver::solveFreeRows() {
    if (factoredFor_ != isFree_) {
        factor();
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        multipliers_[i] = isFree_[i] ? 0 : multipliers_[i];
    }
    sumResponses();
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            corrections_[i] = isFree_[i] ? shortfall(i) : 0;
        }
        matrix_.solve(corrections_);
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            multipliers_[i] += corrections_[i];
        }
        sumResponses();
    }
}

/// Stops a free row that has passed a bound, or frees a stopped one that would move away from its bound.
bool RowSolver::switchRow(std::size_t row, double slack) {
    const Demand& demand = demands_[row];
    double& multiplier = multipliers_[row];
    const double mobility = rows_[row].mobility();
    if (demand.low == demand.high || mobility == 0) {
        return false;
    }
    if (isFree_[row]) {
        const double bounded = std::clamp(multiplier, demand.low, demand.high);
        if (!(std::abs(bounded - multiplier) * mobility > slack)) {
            return false;
        }
        multiplier = bounded;
        isFree_[row] = false;
        return true;
    }
    isFree_[row] = (multiplier == demand.low ? shortfall(row) : -shortfall(row)) > slack;
    return isFree_[row];
}

void RowSolver::solveWithinBounds() {
    double largest = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const bool canAct = rows_[i].mobility() > 0;
        isFree_[i] = canAct && demands_[i].low < demands_[i].high;
        multipliers_[i] = canAct ? demands_[i].low : 0;
        largest = std::max(largest, isFree_[i] ? std::abs(demands_[i].change) : 0);
    }
    solveFreeRows();
    for (std::size_t round = 0; round < boldRounds + 4 * rows_.size(); ++round) {
        bool hasSwitched = false;
        for (std::size_t i = 0; i < rows_.size() && (!hasSwitched || round < boldRounds); ++i) {
            hasSwitched = switchRow(i, 1e-13 * largest) || hasSwitched;
        }
        if (!hasSwitched) {
            return;
        }
        solveFreeRows();
    }
}

} // namespace joule::ode
