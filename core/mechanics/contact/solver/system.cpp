#include "core/mechanics/contact/solver/system.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

void System::clear(bool planar) {
    planar_ = planar;
    bodies.assign(1, &world_);
    velocities.assign(1, Motion{});
    groups.clear();
    rows.clear();
    responses_.clear();
}

void System::addBody(Solid& solid, const Motion& velocity) {
    solid.slot = static_cast<std::uint32_t>(bodies.size());
    bodies.push_back(&solid);
    velocities.push_back(velocity);
}

void System::addGroup(const Solid& a, const Solid& b) {
    groups.push_back({.a = a.slot, .b = b.slot, .first = static_cast<std::uint32_t>(rows.size())});
}

Row System::total(const Group& group) const {
    Row sum;
    for (std::uint32_t i = group.first; i < group.end(); ++i) {
        const Row& row = rows[i];
        sum.linear += row.impulse * row.linear;
        sum.angularA += row.impulse * row.angularA;
        sum.angularB += row.impulse * row.angularB;
    }
    return sum;
}

void System::warmStart() {
    coldVelocities_ = velocities;
    for (const Group& group : groups) {
        const Row sum = total(group);
        const Solid& a = *bodies[group.a];
        const Solid& b = *bodies[group.b];
        velocities[group.a].linear -= a.inverseMass * sum.linear;
        velocities[group.a].angular -= a.inverseInertia * sum.angularA;
        velocities[group.b].linear += b.inverseMass * sum.linear;
        velocities[group.b].angular += b.inverseInertia * sum.angularB;
    }
}

// The cost of the impulses is a parabola in their scale.
void System::trimWarmStart() {
    double slope = 0;
    double curvature = 0;
    for (const Group& group : groups) {
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            const Row& row = rows[i];
            const double cold = row.speed(coldVelocities_[group.a], coldVelocities_[group.b]) + row.bias;
            slope += row.impulse * cold;
            curvature += row.impulse * (error(group, i) - cold);
        }
    }
    if (!(curvature > 0 && -slope < 0.7 * curvature)) {
        return;
    }
    const double scale = std::max(-slope / curvature, 0.0);
    for (Row& row : rows) {
        row.impulse *= scale;
    }
    for (std::size_t i = 0; i < velocities.size(); ++i) {
        velocities[i] = coldVelocities_[i] + (velocities[i] - coldVelocities_[i]) * scale;
    }
}

void System::prepare() {
    if (responses_.size() == rows.size()) {
        return;
    }
    responses_.resize(rows.size());
    for (const Group& group : groups) {
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            responses_[i].turnA = bodies[group.a]->inverseInertia * rows[i].angularA;
            responses_[i].turnB = bodies[group.b]->inverseInertia * rows[i].angularB;
            responses_[i].inverseMass = coupling(group, i, i);
        }
    }
}

double System::coupling(const Group& group, std::uint32_t row, std::uint32_t other) const {
    const double linear = bodies[group.a]->inverseMass + bodies[group.b]->inverseMass;
    return linear * glm::dot(rows[row].linear, rows[other].linear) +
           glm::dot(rows[row].angularA, responses_[other].turnA) +
           glm::dot(rows[row].angularB, responses_[other].turnB);
}

void System::setImpulse(const Group& group, std::uint32_t row, double impulse) {
    const double change = impulse - std::exchange(rows[row].impulse, impulse);
    velocities[group.a].linear -= (change * bodies[group.a]->inverseMass) * rows[row].linear;
    velocities[group.a].angular -= change * responses_[row].turnA;
    velocities[group.b].linear += (change * bodies[group.b]->inverseMass) * rows[row].linear;
    velocities[group.b].angular += change * responses_[row].turnB;
}

double System::limitOf(const Group& group, std::uint32_t cone) const {
    double pressed = 0;
    for (std::uint32_t i = group.first; i < group.first + group.singles; ++i) {
        pressed += rows[i].impulse;
    }
    return group.cones[cone].base + group.cones[cone].coefficient * pressed;
}

void System::relax(const Group& group, std::uint32_t row) {
    const Row& own = rows[row];
    const double give = inverseMass(row) + own.softness;
    if (inverseMass(row) > 0) {
        setImpulse(group, row, std::clamp(own.impulse - error(group, row) / give, own.low, own.high));
    }
}

// One mass for all three rows: with one each, friction would not end up opposite to the slip.
void System::relaxCone(const Group& group, std::uint32_t cone) {
    const std::uint32_t row = group.coneRow(cone);
    const Vec3 slip(error(group, row), error(group, row + 1), error(group, row + 2));
    const double xy = std::abs(coupling(group, row, row + 1));
    const double xz = std::abs(coupling(group, row, row + 2));
    const double yz = std::abs(coupling(group, row + 1, row + 2));
    const double give = std::max(
        {inverseMass(row) + xy + xz, inverseMass(row + 1) + xy + yz, inverseMass(row + 2) + xz + yz});
    if (give > 0) {
        const Vec3 impulses = within(impulsesFrom(row) - slip * (1 / give), limitOf(group, cone));
        setImpulse(group, row, impulses.x);
        setImpulse(group, row + 1, impulses.y);
        setImpulse(group, row + 2, impulses.z);
    }
}

void System::sweep() {
    for (const Group& group : groups) {
        for (std::uint32_t row = group.first; row < group.first + group.singles; ++row) {
            relax(group, row);
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            relaxCone(group, cone);
        }
    }
}

double System::residual() const {
    double worst = 0;
    for (const Group& group : groups) {
        const double give = bodies[group.a]->inverseMass + bodies[group.b]->inverseMass;
        for (std::uint32_t i = group.first; i < group.first + group.singles; ++i) {
            const Row& row = rows[i];
            const double miss = error(group, i);
            const double leeway = miss > 0 ? row.impulse - row.low : row.high - row.impulse;
            worst = std::max(worst, std::min(std::abs(miss), leeway * give));
        }
        for (std::uint32_t cone = 0; cone < group.coneCount; ++cone) {
            const std::uint32_t row = group.coneRow(cone);
            const Vec3 now = impulsesFrom(row) * give;
            const Vec3 slip(error(group, row), error(group, row + 1), error(group, row + 2));
            const double miss = lengthSquared(within(now - slip, limitOf(group, cone) * give) - now);
            worst = miss > square(worst) ? std::sqrt(miss) : worst;
        }
    }
    return worst;
}

} // namespace joule::contact
