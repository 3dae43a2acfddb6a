#include "core/mechanics/contact/solver/direct_solver.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

using Six = std::array<double, 6>;

Six six(const Vec3& linear, const Vec3& angular) {
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

void addOuter(BlockCholesky::Block& block, const Six& left, const Six& right) {
    const Six column = left; // a copy cannot alias the block, which lets the loop be vectorised
    for (std::size_t j = 0; j < 6; ++j) {
        const double factor = right[j];
#pragma GCC unroll 6
        for (std::size_t i = 0; i < 6; ++i) {
            block[6 * j + i] += column[i] * factor;
        }
    }
}

Row scaled(const Row& row, double factor) {
    return {
        .linear = row.linear * factor, .angularA = row.angularA * factor, .angularB = row.angularB * factor};
}

Row combined(const Row* rows, const Vec3& weights) {
    return {.linear = Mat3(rows[0].linear, rows[1].linear, rows[2].linear) * weights,
            .angularA = Mat3(rows[0].angularA, rows[1].angularA, rows[2].angularA) * weights,
            .angularB = Mat3(rows[0].angularB, rows[1].angularB, rows[2].angularB) * weights};
}

/// No row acts about an axis that a body cannot turn about, so any moment will do there.
Mat3 inertiaOf(const Solid& solid) {
    if (solid.turns.x == 0) {
        return Mat3(solid.turns.z == 0 ? 1 : 1 / solid.inverseInertia[2][2]);
    }
    return {solid.spinMomentum({1, 0, 0}), solid.spinMomentum({0, 1, 0}), solid.spinMomentum({0, 0, 1})};
}

template <class Trial>
Vec3 triple(const Trial* trials, double Trial::* field) {
    return {trials[0].*field, trials[1].*field, trials[2].*field};
}

} // namespace

double DirectSolver::solve(System& system, double tolerance, double aim, int rounds) {
    double residual = system.residual();
    if (residual <= tolerance) {
        return residual;
    }
    const bool cold = std::ranges::all_of(system.rows, [](const Row& row) { return row.impulse == 0; });
    system.prepare();
    system.trimWarmStart();
    // Sweeps are cheap, find which rows are at their limits, and finish a simple system on their own.
    for (int sweeps = 0; sweeps < 30; sweeps += 2) {
        system.sweep();
        system.sweep();
        const double before = std::exchange(residual, system.residual());
        if (residual <= aim) {
            return residual;
        }
        if (sweeps >= 4 && residual > before / 4) {
            break;
        }
    }

    system_ = &system;
    matrix_.analyse(system);
    double mass = 0;
    inertias_.assign(1, Mat3(0));
    for (const Solid* body : std::span(system.bodies).subspan(1)) {
        mass += 1 / body->inverseMass;
        inertias_.push_back(inertiaOf(*body));
    }
    budget_ =
        static_cast<int>(std::clamp<std::size_t>(60000 / (matrix_.cost() + system.rows.size()), 12, 120));
    // The first forces of a structure are the hardest to find, and every later step builds on them.
    budget_ *= cold && rounds > 6 ? 20 : 1;
    double penalty = 10 * mass;
    for (int done = 0;
         done < rounds && budget_ > 0 && residual > (done == 0 ? aim : std::sqrt(aim * tolerance)); ++done) {
        const bool gained = round(penalty, std::max(aim, residual * 1e-3));
        for (int sweeps = 0; sweeps < 3; ++sweeps) {
            system.sweep();
        }
        residual = system.residual();
        penalty = gained ? std::min(penalty * 20, 1e7 * mass) : penalty / 2;
    }
    return residual;
}

bool DirectSolver::round(double penalty, double tolerance) {
    begin(penalty);
    for (int iteration = 0; iteration < 6 && budget_ > 0; ++iteration) {
        --budget_;

        for (std::size_t i = 0; i < system_->groups.size(); ++i) {
            linearise(system_->groups[i], i, iteration == 0);
        }
        assemble();
        if (!matrix_.factor()) {
            return false;
        }
        matrix_.solve(step_);
        if (advance(iteration == 0) <= tolerance) {
            break;
        }
    }
    return accept();
}

void DirectSolver::begin(double penalty) {
    const System& system = *system_;
    trials_.resize(system.rows.size());
    cones_.resize(2 * system.groups.size());
    change_.assign(system.bodies.size(), Motion{});
    for (std::size_t index = 0; index < system.groups.size(); ++index) {
        const Group& group = system.groups[index];
        // Beyond this ratio to the lighter body's mass, the factorisation would drown in rounding.
        const double give = system.bodies[group.a]->inverseMass + system.bodies[group.b]->inverseMass;
        const double softness = std::max(1 / penalty, 1e-11 * give);
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            const Row& row = system.rows[i];
            const double own = 1 / (softness + row.softness);
            trials_[i] = {
                .penalty = own, .wanted = row.impulse - own * system.error(group, i), .impulse = row.impulse};
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            cones_[2 * index + cone].limit = system.limitOf(group, cone);
        }
    }
}

// The first iteration trusts that whatever is between its limits stays there, which is the common case.
void DirectSolver::linearise(const Group& group, std::size_t index, bool first) {
    for (std::uint32_t i = group.first; i < group.first + group.singles; ++i) {
        const Row& row = system_->rows[i];
        Trial& trial = trials_[i];
        const auto inside = [&row](double impulse) { return impulse > row.low && impulse < row.high; };
        trial.free = inside(trial.wanted) || (first && inside(row.impulse));
        trial.base = trial.free ? trial.wanted : std::clamp(trial.wanted, row.low, row.high);
    }
    for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
        Trial* trials = &trials_[group.coneRow(cone)];
        ConeTrial& state = cones_[2 * index + cone];
        const Vec3 wanted = triple(trials, &Trial::wanted);
        const Vec3 last = triple(trials, &Trial::impulse);
        const double length = glm::length(wanted);
        Vec3 base = wanted;
        if (!(state.limit > 0)) {
            base = Vec3(0);
            state.stiffness = Mat3(0);
        } else if (length <= state.limit || (first && glm::length(last) < state.limit * (1 - 1e-9))) {
            state.stiffness = Mat3(trials->penalty);
        } else {
            // The exact derivative has direction·directionᵀ. With the last impulse for one factor, a slip
            // that has turned round is stopped rather than thrown to the other side.
            const Vec3 direction = wanted / length;
            const Mat3 along = glm::outerProduct(direction, within(last / state.limit, 1));
            base = direction * state.limit;
            state.stiffness =
                (Mat3(1) - (along + glm::transpose(along)) * 0.5) * (trials->penalty * state.limit / length);
        }
        for (int k = 0; k < 3; ++k) {
            trials[k].base = base[k];
        }
    }
}

// (M + Jᵀ·stiffness·J)·step = Jᵀ·(base − λ) − M·δ
void DirectSolver::assemble() {
    const System& system = *system_;
    matrix_.setZero();
    step_.assign(system.bodies.size(), Motion{});
    for (std::uint32_t body = 1; body < system.bodies.size(); ++body) {
        const double mass = 1 / system.bodies[body]->inverseMass;
        BlockCholesky::Block& block = matrix_.diagonal(body);
        for (std::size_t j = 0; j < 3; ++j) {
            const Vec3& column = inertias_[body][static_cast<int>(j)];
            block[7 * j] = mass;
            std::copy_n(std::array{column.x, column.y, column.z}.begin(), 3, block.begin() + 6 * j + 21);
        }
        step_[body] = {-mass * change_[body].linear, -(inertias_[body] * change_[body].angular)};
    }
    for (std::size_t index = 0; index < system.groups.size(); ++index) {
        const Group& group = system.groups[index];
        const bool aIsRow = group.a != 0 && matrix_.keeps(group.a, group.b);
        BlockCholesky::Block* across = nullptr;
        if (group.a != 0 && group.b != 0) {
            across = aIsRow ? &matrix_.at(group.a, group.b) : &matrix_.at(group.b, group.a);
        }
        const auto add = [&](const Row& left, const Row& right) {
            const Six leftA = six(-left.linear, -left.angularA);
            const Six leftB = six(left.linear, left.angularB);
            const Six rightA = six(-right.linear, -right.angularA);
            const Six rightB = six(right.linear, right.angularB);
            addOuter(matrix_.diagonal(group.a), leftA, rightA);
            addOuter(matrix_.diagonal(group.b), leftB, rightB);
            if (across != nullptr) {
                addOuter(*across, aIsRow ? leftA : leftB, aIsRow ? rightB : rightA);
            }
        };
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            const Row& row = system.rows[i];
            const Row push = scaled(row, trials_[i].base - row.impulse);
            step_[group.a] = step_[group.a] - Motion{push.linear, push.angularA};
            step_[group.b] = step_[group.b] + Motion{push.linear, push.angularB};
            if (trials_[i].free) {
                add(row, scaled(row, trials_[i].penalty));
            }
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            const Row* rows = &system.rows[group.coneRow(cone)];
            const ConeTrial& state = cones_[2 * index + cone];
            for (int k = 0; k < 3 && state.limit > 0; ++k) {
                add(rows[k], combined(rows, state.stiffness[k]));
            }
        }
    }
    step_[0] = {};
}

/// Takes the step, or the best part of it. Returns how far the linear model was off at its end, in m/s.
double DirectSolver::advance(bool first) {
    const System& system = *system_;
    double miss = 0;
    for (std::size_t index = 0; index < system.groups.size(); ++index) {
        const Group& group = system.groups[index];
        const double give = system.bodies[group.a]->inverseMass + system.bodies[group.b]->inverseMass;
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            trials_[i].slope = system.rows[i].speed(step_[group.a], step_[group.b]);
        }
        for (std::uint32_t i = group.first; i < group.first + group.singles; ++i) {
            const Row& row = system.rows[i];
            Trial& trial = trials_[i];
            const double wanted = trial.wanted - trial.penalty * trial.slope;
            const double linear = trial.free ? wanted : trial.base;
            miss = std::max(miss, give * std::abs(std::clamp(wanted, row.low, row.high) - linear));
            trial.impulse = std::clamp(linear, row.low, row.high);
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            Trial* trials = &trials_[group.coneRow(cone)];
            const ConeTrial& state = cones_[2 * index + cone];
            const Vec3 slope = triple(trials, &Trial::slope);
            const Vec3 linear = triple(trials, &Trial::base) - state.stiffness * slope;
            const Vec3 exact = within(triple(trials, &Trial::wanted) - trials->penalty * slope, state.limit);
            miss = std::max(miss, give * glm::length(exact - linear));
            const Vec3 impulses = within(linear, state.limit);
            for (int k = 0; k < 3; ++k) {
                trials[k].impulse = impulses[k];
            }
        }
    }
    const double length = first ? 1 : searchLine();
    for (Trial& trial : trials_) {
        trial.wanted -= length * trial.penalty * trial.slope;
    }
    for (std::size_t body = 1; body < change_.size(); ++body) {
        change_[body] = change_[body] + step_[body] * length;
    }
    return miss;
}

/// The derivative of the cost along the step; that of its kinetic part is start + length·curvature.
double DirectSolver::slopeAt(double length, double start, double curvature) const {
    const System& system = *system_;
    double sum = start + length * curvature;
    for (std::size_t index = 0; index < system.groups.size(); ++index) {
        const Group& group = system.groups[index];
        for (std::uint32_t i = group.first; i < group.first + group.singles; ++i) {
            const Row& row = system.rows[i];
            const Trial& trial = trials_[i];
            const double wanted = trial.wanted - length * trial.penalty * trial.slope;
            sum -= trial.slope * (std::clamp(wanted, row.low, row.high) - row.impulse);
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            const Trial* trials = &trials_[group.coneRow(cone)];
            const Vec3 slope = triple(trials, &Trial::slope);
            const Vec3 wanted = triple(trials, &Trial::wanted) - length * trials->penalty * slope;
            sum -= glm::dot(slope, within(wanted, cones_[2 * index + cone].limit) -
                                       system.impulsesFrom(group.coneRow(cone)));
        }
    }
    return sum;
}

/// Regula falsi and bisection in turn, on a derivative that only rises.
double DirectSolver::searchLine() const {
    double start = 0;
    double curvature = 0;
    for (std::size_t body = 1; body < step_.size(); ++body) {
        const Motion& step = step_[body];
        const Motion momentum{step.linear / system_->bodies[body]->inverseMass,
                              inertias_[body] * step.angular};
        start += glm::dot(momentum.linear, change_[body].linear) +
                 glm::dot(momentum.angular, change_[body].angular);
        curvature += glm::dot(momentum.linear, step.linear) + glm::dot(momentum.angular, step.angular);
    }
    const double initial = slopeAt(0, start, curvature);
    Interval lengths{.low = 0, .high = 1};
    Interval slopes{.low = initial, .high = slopeAt(1, start, curvature)};
    if (!(initial < 0) || slopes.high <= -0.1 * initial) {
        return 1;
    }
    for (int i = 0; i < 40; ++i) {
        const double share = i % 2 == 0 ? slopes.low / (slopes.low - slopes.high) : 0.5;
        const double length = std::lerp(lengths.low, lengths.high, share);
        const double slope = slopeAt(length, start, curvature);
        if (std::abs(slope) <= -0.1 * initial) {
            return length;
        }
        (slope < 0 ? lengths.low : lengths.high) = length;
        (slope < 0 ? slopes.low : slopes.high) = slope;
    }
    return lengths.high;
}

/// Goes from the round's first impulses towards its last as far as that lowers their cost, which is a
/// parabola. Unless the round was cut short, that is all the way, and the result is true.
bool DirectSolver::accept() {
    System& system = *system_;
    const auto forEachRow = [&system](const auto& visit) {
        for (const Group& group : system.groups) {
            for (std::uint32_t i = group.first; i < group.end(); ++i) {
                visit(group, i);
            }
        }
    };
    double before = 0;
    forEachRow([&](const Group& group, std::uint32_t i) {
        trials_[i].slope = trials_[i].impulse - system.rows[i].impulse;
        before += trials_[i].slope * system.error(group, i);
    });
    forEachRow([&](const Group& group, std::uint32_t i) { system.setImpulse(group, i, trials_[i].impulse); });
    double after = 0;
    forEachRow(
        [&](const Group& group, std::uint32_t i) { after += trials_[i].slope * system.error(group, i); });
    if (after <= 0.1 * std::abs(before)) {
        return true;
    }
    const double back = before < 0 ? after / (after - before) : 1;
    forEachRow([&](const Group& group, std::uint32_t i) {
        system.setImpulse(group, i, trials_[i].impulse - back * trials_[i].slope);
    });
    return false;
}

} // namespace joule::contact
