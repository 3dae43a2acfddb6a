#pragma once

#include "core/mechanics/large_array.h"
#include "core/mechanics/wide.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace joule::contact {

/// A body's place in a system. Slot 0 stands for everything that cannot move.
using Slot = std::uint32_t;

/// In a body's own masses: that of a motion which it is not free to make.
inline constexpr double immovable = 1e60;

/// A body's mass matrix, or its inverse.
struct alignas(64) MassMatrix {
    Wide linear{};
    std::array<Wide, 3> angular{};

    void set(const Vec3& mass, const Mat3& inertia) {
        put(linear, mass);
        put(angular[0], inertia[0]);
        put(angular[1], inertia[1]);
        put(angular[2], inertia[2]);
    }
    Six operator*(const Six& v) const {
        return {linear * v.linear,
                angular[0] * v.angular[0] + angular[1] * v.angular[1] + angular[2] * v.angular[2]};
    }
    /// Makes it the inverse of an inverse. What a body is not free to do gets a mass that nothing moves.
    void invert(const MassMatrix& of);
};

/// By slot. The velocities always include the impulses of the rows and patches.
struct Bodies {
    LargeArray<MassMatrix> inverseMasses;
    LargeArray<Six> velocities;
};

/// A constraint's row as the solver sees it, in m/s and N·s.
/// Wherever the impulse is not at a bound, J·v + bias + softness·impulse = 0.
struct SolverRow {
    double bias = 0;
    double impulse = 0;
    double low = -infinity;
    double high = infinity;
    double softness = 0;
    /// If positive, the bounds are ± this times the size of the impulses of the group's rows that press.
    double friction = 0;
    bool presses = false;
    /// Before `warmStart`, the part of the impulse that the velocities have had; then, the last iterate.
    double last = 0;
    /// J·M⁻¹·Jᵀ, the inverse of the effective mass.
    double inverseMass = 0;
    std::uint32_t jacobian = 0;

    bool isUnbounded() const { return low == -infinity && high == infinity; }
};

/// Three rows whose impulses, as a vector, are no longer than base + coefficient·Σ(the group's singles).
struct Cone {
    double coefficient = 0;
    double base = 0;
};

/// Of a contact: four points, three rows of friction and three of rolling resistance.
inline constexpr std::size_t mostGroupRows = 10;

/// The rows of one contact or link: first those with bounds of their own, then the cones.
struct Group {
    /// Its moving bodies, each once.
    std::array<Slot, 4> slots{};
    std::uint32_t ends = 0;
    std::uint32_t first = 0;
    std::uint32_t singles = 0;
    std::uint32_t coneCount = 0;
    std::array<Cone, 2> cones{};

    std::uint32_t coneRow(std::uint32_t cone) const { return first + singles + 3 * cone; }
    std::uint32_t end() const { return coneRow(coneCount); }
};

/// What a pass over the constraints changed.
struct Change {
    /// The largest error in velocity that it mended, m/s.
    double largest = 0;
    /// Σ Δλ²/effective mass, J.
    double energy = 0;

    void add(const Change& other) {
        largest = std::max(largest, other.largest);
        energy += other.energy;
    }
};

/// Constraints row by row, with a Jacobian for each body.
class Rows {
public:
    explicit Rows(Bodies& source) : bodies(source) {}

    /// Keeps the first so many groups.
    void truncate(std::size_t count);
    /// Rows that are added from now on belong to this group, and come with a Jacobian for each of these.
    void addGroup(std::span<const Slot> slots);
    SolverRow& addSingle(std::span<const Twist> jacobians, double scale = 1);
    /// Turns the last three singles into a cone.
    void makeCone(const Cone& cone);

    const Six* jacobianOf(const SolverRow& row) const { return &jacobians_[row.jacobian]; }
    /// J·v
    double rate(const Group& group, const SolverRow& row, const Six* velocities) const {
        Wide sum{};
        for (std::uint32_t end = 0; end < group.ends; ++end) {
            sum += jacobians_[row.jacobian + end].products(velocities[group.slots[end]]);
        }
        return sumOf(sum);
    }
    double rate(const Group& group, const SolverRow& row) const {
        return rate(group, row, bodies.velocities.data());
    }
    /// What keeps a row from being met, m/s.
    double error(const Group& group, const SolverRow& row) const {
        return rate(group, row) + row.bias + row.softness * row.impulse;
    }
    /// Adds Jᵀ·impulse to the momenta.
    void addPush(const Group& group, const SolverRow& row, double impulse, Six* momenta) const {
        for (std::uint32_t end = 0; end < group.ends; ++end) {
            momenta[group.slots[end]].add(jacobians_[row.jacobian + end], impulse);
        }
    }
    /// The change in the rate of one row of a group for a unit of impulse in another.
    double coupling(const Group& group, const SolverRow& row, const SolverRow& other) const;
    std::span<SolverRow> of(const Group& group) {
        return std::span(rows).subspan(group.first, group.end() - group.first);
    }

    /// Finds the effective masses, and applies what the velocities have not had of the impulses.
    void warmStart();
    void setImpulse(const Group& group, SolverRow& row, double impulse);
    /// Gives one row the impulse that it needs, other things being equal.
    Change relax(const Group& group, SolverRow& row);
    /// The largest error that an impulse could still mend, m/s.
    double residual() const;
    /// Brings the bounds of rows with `friction` up to date.
    void boundFriction(const Group& group);

    Bodies& bodies;
    std::vector<Group> groups;
    std::vector<SolverRow> rows;

private:
    std::vector<Six> jacobians_;
    /// For each end that the last group was given, its place among the group's slots; 4 for none.
    std::array<std::uint32_t, 4> places_{};
};

inline void Rows::setImpulse(const Group& group, SolverRow& row, double impulse) {
    const double change = impulse - std::exchange(row.impulse, impulse);
    for (std::uint32_t end = 0; end < group.ends; ++end) {
        const Slot slot = group.slots[end];
        bodies.velocities[slot].add(bodies.inverseMasses[slot] * jacobianOf(row)[end], change);
    }
}

inline Change Rows::relax(const Group& group, SolverRow& row) {
    const double inverseMass = row.inverseMass + row.softness;
    if (!(row.inverseMass > 0)) {
        return {};
    }
    const double impulse = std::clamp(row.impulse - error(group, row) / inverseMass, row.low, row.high);
    const double change = std::abs(impulse - row.impulse);
    if (change > 0) {
        setImpulse(group, row, impulse);
    }
    return {.largest = change * inverseMass, .energy = square(change) * inverseMass};
}

/// The nearest vector that is no longer than the limit.
inline Vec3 within(const Vec3& vector, double limit) {
    const double norm = lengthSquared(vector);
    return norm > square(limit) ? vector * (limit / std::sqrt(norm)) : vector;
}

} // namespace joule::contact
