#include "core/mechanics/contact/solver/link_solver.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// The ends of a group, with the momenta that its rows give them kept in registers.
template <std::size_t Count>
struct Ends {
    const Group& group;
    std::array<Six, Count> pushes{};

    double rate(const Six* jacobian, std::span<const Six> velocities) const {
        Wide sum = jacobian[0].products(velocities[group.slots[0]]);
#pragma GCC unroll 4
        for (std::size_t end = 1; end < Count; ++end) {
            sum += jacobian[end].products(velocities[group.slots[end]]);
        }
        return sumOf(sum);
    }
    void push(const Six* jacobian, double impulse) {
#pragma GCC unroll 4
        for (std::size_t end = 0; end < Count; ++end) {
            pushes[end].add(jacobian[end], impulse);
        }
    }
    void addTo(std::span<Six> momenta) const {
#pragma GCC unroll 4
        for (std::size_t end = 0; end < Count; ++end) {
            momenta[group.slots[end]] = momenta[group.slots[end]] + pushes[end];
        }
    }
};

} // namespace

double findMasses(const Bodies& bodies, std::vector<MassMatrix>& masses) {
    masses.resize(bodies.inverseMasses.size());
    double total = 0;
    for (std::size_t slot = 1; slot < masses.size(); ++slot) {
        masses[slot].invert(bodies.inverseMasses[slot]);
        total += masses[slot].linear[0];
    }
    return total;
}

double softnessOf(const Group& group, const Bodies& bodies, double penalty) {
    double inverseMass = 0;
    for (std::uint32_t end = 0; end < group.ends; ++end) {
        inverseMass += bodies.inverseMasses[group.slots[end]].linear[0];
    }
    return std::max(1 / penalty, inverseMass / largestPenaltyRatio);
}

void LinkSolver::factor(const Rows& rows, bool hasSamePattern) {
    if (!hasSamePattern) {
        matrix_.analyse(rows);
    }
    canCarry_.reset();
    mass_ = findMasses(rows.bodies, masses_);
    matrix_.reset(masses_);
    holds_.clear();
    holdEnds_.clear();
    step_.resize(masses_.size());
    momenta_.resize(masses_.size());
    std::array<const Six*, mostGroupRows> left{};
    std::array<Six, 4 * mostGroupRows> right;
    onWidest([&] {
        for (const Group& group : rows.groups) {
            const double softness = softnessOf(group, rows.bodies, linkPenalty * mass_);
            std::size_t count = 0;
            for (std::uint32_t i = group.first; i < group.end(); ++i) {
                if (const SolverRow& row = rows.rows[i]; row.isUnbounded()) {
                    const double penalty = 1 / (softness + row.softness);
                    holds_.push_back({.row = i, .penalty = penalty});
                    left[count] = rows.jacobianOf(row);
                    for (std::uint32_t end = 0; end < group.ends; ++end) {
                        right[count * group.ends + end] = left[count][end] * penalty;
                    }
                    ++count;
                }
            }
            holdEnds_.push_back(static_cast<std::uint32_t>(holds_.size()));
            matrix_.add(group, std::span(left).first(count), right);
        }
    });
    isFactored_ = matrix_.factor();
}

/// Calls `visit(ends, holds)` with the ends of each group, whose number it knows when it is compiled.
template <class Visit>
void LinkSolver::forEachGroup(const Rows& rows, const Visit& visit) {
    for (std::uint32_t i = 0, first = 0; i < holdEnds_.size(); first = holdEnds_[i++]) {
        const Group& group = rows.groups[i];
        const std::span holds(holds_.data() + first, holdEnds_[i] - first);
        if (group.ends == 2) {
            visit(Ends<2>{group}, holds);
        } else if (group.ends == 1) {
            visit(Ends<1>{group}, holds);
        } else if (group.ends == 3) {
            visit(Ends<3>{group}, holds);
        } else if (group.ends == 4) {
            visit(Ends<4>{group}, holds);
        }
    }
}

Change LinkSolver::solve(Rows& rows) {
    Bodies& bodies = rows.bodies;
    return onWidest([&] {
        Change change;
        if (!isFactored_) {
            forEachGroup(rows, [&](const auto& ends, std::span<Hold> holds) {
                for (const Hold& hold : holds) {
                    change.add(rows.relax(ends.group, rows.rows[hold.row]));
                }
            });
            return change;
        }
        for (const Slot body : matrix_.order()) {
            step_[body] = momenta_[body] = Six{};
        }
        forEachGroup(rows, [&](auto&& ends, std::span<Hold> holds) {
            for (Hold& hold : holds) {
                const SolverRow& row = rows.rows[hold.row];
                const Six* jacobian = rows.jacobianOf(row);
                hold.error = ends.rate(jacobian, bodies.velocities) + row.bias + row.softness * row.impulse;
                ends.push(jacobian, -hold.penalty * hold.error);
            }
            ends.addTo(step_);
        });
        matrix_.solve(step_);
        // The velocities change by the impulses and not by δ, which keeps momentum to rounding.
        forEachGroup(rows, [&](auto&& ends, std::span<Hold> holds) {
            for (const Hold& hold : holds) {
                SolverRow& row = rows.rows[hold.row];
                const Six* jacobian = rows.jacobianOf(row);
                const double impulse = -hold.penalty * (hold.error + ends.rate(jacobian, step_));
                row.impulse += impulse;
                ends.push(jacobian, impulse);
                change.add({.largest = std::abs(hold.error), .energy = -impulse * hold.error});
            }
            ends.addTo(momenta_);
        });
        for (const Slot body : matrix_.order()) {
            bodies.velocities[body] = bodies.velocities[body] + bodies.inverseMasses[body] * momenta_[body];
        }
        return change;
    });
}

Carrier* LinkSolver::carrier() {
    if (!canCarry_) {
        canCarry_ = isFactored_ && carrier_.prepare(matrix_, masses_, mass_);
    }
    return *canCarry_ ? &carrier_ : nullptr;
}

} // namespace joule::contact
