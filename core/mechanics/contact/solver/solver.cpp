#include "core/mechanics/contact/solver/solver.h"

#include "core/mechanics/contact/constants.h"
#include "core/mechanics/parallel.h"
#include "core/mechanics/world.h"

#include <algorithm>

namespace joule::contact {

void Solver::warmStart(Reuse reuse) {
    history.clear();
    patches.warmStart();
    rows.warmStart();
    const bool hadBlock = std::exchange(hasBlock_, false);
    hasFriction_ = false;
    bounded_.clear();
    for (std::uint32_t group = 0; group < rows.groups.size(); ++group) {
        for (std::uint32_t i = rows.groups[group].first; i < rows.groups[group].end(); ++i) {
            const SolverRow& row = rows.rows[i];
            hasBlock_ = hasBlock_ || row.isUnbounded();
            hasFriction_ = hasFriction_ || row.friction > 0;
            if (!row.isUnbounded() && (row.low < row.high || row.impulse != 0 || row.friction > 0)) {
                bounded_.push_back({group, i});
            }
        }
    }
    if (hasBlock_ && !(hadBlock && reuse == Reuse::Factor)) {
        links_.factor(rows, hadBlock && reuse != Reuse::Nothing);
    }
}

Change Solver::relax(std::span<const Place> places) {
    return onWidest([&] {
        Change change;
        for (const auto [group, row] : places) {
            if (rows.rows[row].friction > 0) {
                rows.boundFriction(rows.groups[group]);
            }
            change.add(rows.relax(rows.groups[group], rows.rows[row]));
        }
        return change;
    });
}

/// Stops that are open by more than this speed are not near.
void Solver::sortStops(double speed) {
    near_.clear();
    far_.clear();
    for (const Place& place : bounded_) {
        const SolverRow& row = rows.rows[place.row];
        const bool isFar =
            row.impulse == 0 && row.low == 0 && rows.error(rows.groups[place.group], row) > speed;
        (isFar ? far_ : near_).push_back(place);
    }
}

/// Moves the velocities and the rows' impulses on by this share of their last change.
void Solver::goOn(double momentum, Carrier* carrier) {
    lastVelocities_.resize(bodies.velocities.size());
    forEachIndex(lastVelocities_.size() - 1,
                 [now = &bodies.velocities[1], last = &lastVelocities_[1], momentum](std::size_t i) {
                     now[i].add(now[i] - std::exchange(last[i], now[i]), momentum);
                 });
    const auto extrapolate = [momentum](SolverRow& row) {
        row.impulse += momentum * (row.impulse - std::exchange(row.last, row.impulse));
    };
    if (carrier != nullptr) {
        carrier->mark(bodies, momentum);
        std::ranges::for_each(near_, [&](const Place& place) { extrapolate(rows.rows[place.row]); });
    } else {
        std::ranges::for_each(rows.rows, extrapolate);
    }
}

Change Solver::sweep(double momentum, Carrier* carrier) {
    Change change = patches.size() > 0 ? patches.sweep(momentum) : Change{};
    change.add(relax(carrier != nullptr ? near_ : bounded_));
    if (carrier != nullptr) {
        carrier->carry(bodies);
    } else if (hasBlock_) {
        change.add(links_.solve(rows));
    }
    history.push_back(static_cast<float>(change.largest));
    return change;
}

/// Ends at once if the first sweep finds no more than `enough`, and else at `aim`.
double Solver::iterate(int most, int mostWithSolves, double aim, double enough) {
    Change change = sweep(0);
    if (most > 1 && rows.rows.empty() && patches.areApart()) {
        return 0;
    }
    if (most == 1 || change.largest <= enough) {
        return change.largest;
    }
    const bool mayCarry = hasBlock_ && !hasFriction_ && patches.size() + bounded_.size() > 0 &&
                          aim > carriedShare * change.largest;
    Carrier* const carrier = mayCarry ? links_.carrier() : nullptr;
    if (carrier != nullptr) {
        sortStops(2 * change.largest);
        carrier->begin(bodies);
    } else if (hasBlock_) {
        most = mostWithSolves;
    }
    double momentum = 0;
    for (int done = 1; done < most && (done == 1 || change.largest > aim); ++done) {
        const double before = change.energy;
        momentum = done + 1 < most ? momentum : 0;
        goOn(momentum, carrier);
        change = sweep(momentum, carrier);
        momentum = change.energy < before ? change.energy / before : 0;
    }
    if (carrier != nullptr) {
        carrier->mark(bodies, 0);
        if (const Change missed = relax(far_); missed.largest > 0) {
            change.add(missed);
            carrier->carry(bodies);
        }
        carrier->end(bodies);
        links_.solve(rows);
    }
    return change.largest;
}

double Solver::solve(const Goal& goal, double& credit, const World& world) {
    history.clear();
    const auto size = static_cast<double>(bodies.velocities.size());
    credit += creditPerSolve + creditPerBody * size;
    if (goal.isCold && patches.size() > 1) {
        if (const double left = solveDirectly(goal, infinity, credit, world); left < infinity) {
            return left;
        }
        credit = 0;
    }
    const double crowding = std::max(static_cast<double>(patches.size()) / crowdedSweeps, 1.0);
    const auto sweeps = [&](int usual) {
        return goal.isCold ? mostColdSweeps : goal.effort * static_cast<int>(usual / std::cbrt(crowding));
    };
    const double residual = iterate(sweeps(hasBlock_ ? mostCarriedSweeps : mostSweeps),
                                    sweeps(mostSweepsWithLinks), goal.aim, goal.tolerance);
    if (residual <= (history.size() == 1 ? goal.tolerance : std::sqrt(goal.aim * goal.tolerance))) {
        return residual;
    }
    const bool isTree = static_cast<double>(patches.size() + rows.groups.size()) <= size + 2;
    const double grant = residual > goal.gross || (goal.isDelicate && isTree) ? grossCredit : 0;
    const double saved = std::exchange(credit, credit + grant);
    const double left = solveDirectly(goal, residual, credit, world);
    credit = std::min(credit, saved);
    return left;
}

double Solver::solveDirectly(const Goal& goal, double residual, double& credit, const World& world) {
    // Assembly and line search cost about as much as this many block products.
    const auto overhead = static_cast<double>(30 * patches.size() + 4 * rows.rows.size());
    if (credit < fewestFactorisations * 2 * overhead) {
        return residual;
    }
    const std::size_t links = rows.groups.size();
    patches.appendTo(rows);
    if (!direct_.prepare(rows, credit / fewestFactorisations - overhead)) {
        credit *= -8; // so that it is not soon tried again
        rows.truncate(links);
        return residual;
    }
    const double cost = direct_.products() + overhead;
    const int allowed = static_cast<int>(std::min(credit / cost, 1e6));
    int budget = allowed;
    double penalty = residual < infinity ? firstPenalty : coldPenalty;
    for (int done = 0; done < goal.rounds && budget > 0; ++done) {
        world.checkInterrupt();
        if (done > 0) {
            patches.appendTo(rows);
        }
        const bool gained = direct_.round(
            rows, penalty, std::max(goal.aim, residual < infinity ? residual * newtonShare : 0), budget);
        patches.takeFrom(rows, links);
        rows.truncate(links);
        residual = iterate(3, 3, 0, 0);
        if (residual <= std::sqrt(goal.aim * goal.tolerance)) {
            break;
        }
        penalty = gained ? std::min(penalty * penaltyGrowth, largestPenalty)
                         : std::max(penalty / 100, std::min(penalty / 2, firstPenalty));
    }
    rows.truncate(links);
    credit = std::max(credit - cost * (1 + allowed - budget), 0.0);
    return residual;
}

} // namespace joule::contact
