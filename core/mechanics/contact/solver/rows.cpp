#include "core/mechanics/contact/solver/rows.h"

#include "core/math/assert.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace joule::contact {

void MassMatrix::invert(const MassMatrix& of) {
    const double mass = 1 / of.linear[0];
    const Mat3 inverse(narrow(of.angular[0]), narrow(of.angular[1]), narrow(of.angular[2]));
    Mat3 inertia(immovable * mass);
    if (inverse[0][0] > 0) {
        inertia = glm::inverse(inverse * (1 / inverse[0][0])) * (1 / inverse[0][0]);
    } else if (inverse[2][2] > 0) {
        inertia[2][2] = 1 / inverse[2][2];
    }
    set({mass, mass, of.linear[2] > 0 ? mass : immovable * mass}, inertia);
}

void Rows::truncate(std::size_t count) {
    if (count < groups.size()) {
        const std::uint32_t first = groups[count].first;
        jacobians_.resize(first < rows.size() ? rows[first].jacobian : jacobians_.size());
        rows.resize(first);
        groups.resize(count);
    }
}

void Rows::addGroup(std::span<const Slot> slots) {
    Group& group = groups.emplace_back();
    group.first = static_cast<std::uint32_t>(rows.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        std::uint32_t place = 0;
        while (place < group.ends && group.slots[place] != slots[i]) {
            ++place;
        }
        places_[i] = slots[i] == 0 ? 4 : place;
        if (places_[i] == group.ends) {
            group.slots[group.ends++] = slots[i];
        }
    }
}

SolverRow& Rows::addSingle(std::span<const Twist> jacobians, double scale) {
    Group& group = groups.back();
    SolverRow& row = rows.emplace_back();
    row.jacobian = static_cast<std::uint32_t>(jacobians_.size());
    for (std::size_t i = 0; i < jacobians.size(); ++i) {
        if (places_[i] == 4) {
            continue;
        }
        const std::size_t place = row.jacobian + places_[i];
        if (place < jacobians_.size()) {
            jacobians_[place].set(jacobians_[place].twist() + jacobians[i] * scale);
        } else {
            jacobians_.emplace_back().set(jacobians[i] * scale);
        }
    }
    ++group.singles;
    return row;
}

void Rows::makeCone(const Cone& cone) {
    Group& group = groups.back();
    JOULE_ASSERT(group.singles >= 3 && group.coneCount < group.cones.size());
    group.singles -= 3;
    group.cones[group.coneCount++] = cone;
}

double Rows::coupling(const Group& group, const SolverRow& row, const SolverRow& other) const {
    Wide sum{};
    for (std::uint32_t end = 0; end < group.ends; ++end) {
        sum += jacobianOf(row)[end].products(bodies.inverseMasses[group.slots[end]] * jacobianOf(other)[end]);
    }
    return sumOf(sum);
}

void Rows::warmStart() {
    onWidest([this] {
        for (const Group& group : groups) {
            for (SolverRow& row : of(group)) {
                row.inverseMass = coupling(group, row, row);
                const double impulse = std::exchange(row.impulse, row.last);
                if (!(row.inverseMass > 0)) {
                    row.low = row.high = row.impulse = row.friction = 0;
                } else if (impulse != row.last) {
                    setImpulse(group, row, impulse);
                }
                row.last = row.impulse;
            }
        }
    });
}

double Rows::residual() const {
    double worst = 0;
    for (const Group& group : groups) {
        for (const SolverRow& row : std::span(rows).subspan(group.first, group.singles)) {
            const double miss = error(group, row);
            const double leeway = miss > 0 ? row.impulse - row.low : row.high - row.impulse;
            worst = std::max(worst, std::min(std::abs(miss), leeway * row.inverseMass));
        }
    }
    return worst;
}

void Rows::boundFriction(const Group& group) {
    for (SolverRow& rubbing : of(group)) {
        if (rubbing.friction > 0) {
            double pressed = 0;
            for (const SolverRow& row : of(group)) {
                pressed += row.presses ? square(row.impulse) : 0;
            }
            rubbing.high = rubbing.friction * std::sqrt(pressed);
            rubbing.low = -rubbing.high;
        }
    }
}

} // namespace joule::contact
