#include "core/mechanics/ode/row_solver.h"

#include "core/mechanics/ode/turning.h"

#include <algorithm>

namespace joule::ode {
namespace {

// A pivot is given as a share of its diagonal entry: it is the squared sine of the angle between a row and
// those before it.
/// Below this a solve loses digits, which a second pass wins back.
constexpr double smallPivot = 1e-3;
/// Below this the matrix counts as singular, as with four ropes on a seat.
constexpr double singularPivot = 1e-10;
/// Its diagonal is then raised by this share, so that such rows share their load.
constexpr double regularisation = 1e-11;
/// A loop whose geometry has a pivot below this is near a singular pose.
constexpr double looseningPivot = 1e-3;
/// Its rows then get this compliance, relative to their mobility if all bodies were as heavy as the heaviest.
constexpr double compliance = 3e-8;
/// The second pass is a proximal iteration. It takes out all but ε/(ε + σ²) of the error that a compliance ε
/// causes in a direction whose pivot is σ².
constexpr int proximalPasses = 2;
/// Switching every wrong row at once is quick but can cycle; after these rounds, only the first switches.
constexpr std::size_t boldRounds = 8;

} // namespace

RowSolver::RowSolver(const Linkage& linkage)
    : linkage_(linkage), mass_(linkage), rows_(linkage.rowCount()), demands_(rows_.size()),
      multipliers_(rows_.size()), isFree_(rows_.size()) {}

void RowSolver::linearize(std::span<const BodyState> states, bool withBias) {
    linkage_.fill(states, withBias, rows_);
    states_ = states;
    isWeighed_ = false;
}

void RowSolver::weigh() {
    if (!std::exchange(isWeighed_, true)) {
        mass_.weigh(rows_, states_);
        factoredFor_.clear();
    }
}

void RowSolver::factor() {
    if (compliances_.empty()) {
        mass_.factor(isFree_, singularPivot);
    }
    if (!compliances_.empty() || mass_.matrix().leftOutAny()) {
        mass_.factor(isFree_, 0, regularisation, compliances_);
    }
    leastPivot_ = mass_.matrix().leastPivot();
    passes_ = compliances_.empty() && leastPivot_ >= smallPivot ? 1 : proximalPasses;
    factoredFor_ = isFree_;
}

void RowSolver::respond() {
    if (!std::exchange(hasResponded_, true)) {
        weigh();
        mass_.respondTo(multipliers_);
    }
}

Twist RowSolver::response(std::size_t slot) {
    respond();
    return mass_.response(slot);
}

void RowSolver::solveFreeRows() {
    hasResponded_ = false;
    if (rows_.size() == 1) { // a pendulum needs no matrix
        multipliers_[0] = holds(0) ? demands_[0].change / mass_.mobility(0) : multipliers_[0];
        return;
    }
    if (factoredFor_ != isFree_) {
        factor();
    }
    bool isLoaded = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        multipliers_[i] = holds(i) ? 0 : multipliers_[i];
        isLoaded = isLoaded || multipliers_[i] != 0;
    }
    for (int passes = passes_; passes > 0; --passes, isLoaded = true) {
        if (isLoaded) {
            mass_.respondTo(multipliers_);
        }
        mass_.correct(multipliers_,
                      [&](std::size_t i) { return demands_[i].change - (isLoaded ? mass_.changeOf(i) : 0); });
    }
}

/// Stops a free row that has passed a bound, or frees a stopped one that would move away from its bound.
bool RowSolver::switchRow(std::size_t row, double slack) {
    const Demand& demand = demands_[row];
    double& multiplier = multipliers_[row];
    if (demand.low == demand.high || mass_.mobility(row) == 0) {
        return false;
    }
    if (holds(row)) {
        const double bounded = std::clamp(multiplier, demand.low, demand.high);
        if (!(std::abs(bounded - multiplier) * mass_.mobility(row) > slack)) {
            return false;
        }
        respond(); // The other rows are judged by the solve as it was.
        multiplier = bounded;
        isFree_[row] = 0;
        return true;
    }
    respond();
    const double shortfall = demand.change - mass_.changeOf(row);
    isFree_[row] = (multiplier == demand.low ? shortfall : -shortfall) > slack ? 1 : 0;
    return holds(row);
}

/// Block principal pivoting, then Murty's rule.
void RowSolver::solveWithinBounds() {
    double largest = 0;
    bool isIdle = true;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Demand& demand = demands_[i];
        isFree_[i] = demand.low < demand.high ? 1 : 0;
        multipliers_[i] = holds(i) ? 0 : demand.low;
        largest = std::max(largest, holds(i) ? std::abs(demand.change) : 0);
        isIdle = isIdle && multipliers_[i] == 0 && (!holds(i) || demand.change == 0);
    }
    hasResponded_ = false;
    if (isIdle) { // As in free fall.
        return;
    }
    weigh();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (mass_.mobility(i) == 0) {
            isFree_[i] = 0;
            multipliers_[i] = 0;
        }
    }
    solveFreeRows();
    const std::vector<std::size_t>& switches = linkage_.switches();
    for (std::size_t round = 0; round < boldRounds + 4 * rows_.size(); ++round) {
        bool hasSwitched = false;
        for (std::size_t k = 0; k < switches.size() && (!hasSwitched || round < boldRounds); ++k) {
            hasSwitched = switchRow(switches[k], 1e-13 * largest) || hasSwitched;
        }
        if (!hasSwitched) {
            return;
        }
        solveFreeRows();
    }
}

void RowSolver::reviewConditioning() {
    const double heaviest = mass_.weighEvenly(rows_);
    isWeighed_ = false;
    RowFlags bears = isFree_;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        bears[i] = mass_.mobility(i) > 0 && (holds(i) || linkage_.typeOf(i).role == RowRole::Hold) ? 1 : 0;
    }
    mass_.factor(bears, looseningPivot);
    compliances_.resize(mass_.matrix().leftOutAny() ? rows_.size() : 0);
    for (std::size_t i = 0; i < compliances_.size(); ++i) {
        compliances_[i] = compliance * mass_.mobility(i) / heaviest;
    }
}

/// Under a heavy load, a light body's force is the difference of large ones. Its own error moves little else.
double RowSolver::noise() const { return epsilon / std::max(leastPivot_, 1e-6); }

} // namespace joule::ode
