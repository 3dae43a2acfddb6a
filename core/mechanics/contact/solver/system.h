#pragma once

#include "core/mechanics/contact/solid.h"

#include <array>
#include <span>
#include <vector>

namespace joule::contact {

/// One direction in which two bodies push on each other. All rows are scaled to m/s and N·s.
/// Wherever the impulse is not at a limit, speed + bias + softness·impulse = 0.
struct Row {
    Vec3 linear{0};
    Vec3 angularA{0};
    Vec3 angularB{0};
    double bias = 0;
    double impulse = 0;
    double low = -infinity;
    double high = infinity;
    double softness = 0;

    /// Along a direction, at a point with these arms from the two centres.
    static Row along(const Vec3& direction, const Vec3& armA, const Vec3& armB) {
        return {.linear = direction,
                .angularA = glm::cross(armA, direction),
                .angularB = glm::cross(armB, direction)};
    }
    /// About an axis, whose length turns radians into metres.
    static Row about(const Vec3& axis) { return {.angularA = axis, .angularB = axis}; }

    double speed(const Motion& a, const Motion& b) const {
        return glm::dot(linear, b.linear - a.linear) + glm::dot(angularB, b.angular) -
               glm::dot(angularA, a.angular);
    }
};

/// Three rows whose impulses, as a vector, are no longer than base + coefficient·(the group's singles).
struct Cone {
    double coefficient = 0;
    double base = 0;
};

/// The rows of one contact or link: first those with limits of their own, then the cones.
struct Group {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t first = 0;
    std::uint32_t singles = 0;
    std::uint32_t coneCount = 0;
    std::array<Cone, 2> cones{};

    std::uint32_t coneRow(std::uint32_t cone) const { return first + singles + 3 * cone; }
    std::uint32_t end() const { return coneRow(coneCount); }
};

/// Bodies and the rows between them. The velocities always include the rows' impulses once `warmStart`
/// has run. Slot 0 stands for everything that cannot move.
class System {
public:
    void clear(bool planar);
    /// Gives the solid its slot.
    void addBody(Solid& solid, const Motion& velocity);
    /// Rows that are added from now on belong to this group.
    void addGroup(const Solid& a, const Solid& b);
    void addSingle(const Row& row) {
        addRow(row);
        ++groups.back().singles;
    }
    void addCone(const Cone& cone, const Row& x, const Row& y, const Row& z) {
        addRow(x);
        addRow(y);
        addRow(z);
        Group& group = groups.back();
        group.cones[group.coneCount++] = cone;
    }

    /// Applies the impulses that the rows start with.
    void warmStart();
    /// Scales them down if they do more harm than good, as those of an impact do in the step after it.
    void trimWarmStart();
    /// Needed before any impulse is changed.
    void prepare();
    void setImpulse(const Group& group, std::uint32_t row, double impulse);
    /// Gives one row the impulse that it needs, other things being equal.
    void relax(const Group& group, std::uint32_t row);
    void relaxCone(const Group& group, std::uint32_t cone);
    /// One pass of projected Gauss-Seidel.
    void sweep();

    /// What keeps a row from being met, m/s.
    double error(const Group& group, std::uint32_t index) const {
        const Row& row = rows[index];
        return row.speed(velocities[group.a], velocities[group.b]) + row.bias + row.softness * row.impulse;
    }
    /// The change in the speed of one row of a group for a unit of impulse in another.
    double coupling(const Group& group, std::uint32_t row, std::uint32_t other) const;
    double inverseMass(std::uint32_t row) const { return responses_[row].inverseMass; }
    double limitOf(const Group& group, std::uint32_t cone) const;
    Vec3 impulsesFrom(std::uint32_t row) const {
        return {rows[row].impulse, rows[row + 1].impulse, rows[row + 2].impulse};
    }
    /// The group's rows times their impulses, summed.
    Row total(const Group& group) const;
    /// The largest error that an impulse could still mend, m/s.
    double residual() const;

    std::vector<Solid*> bodies;
    std::vector<Motion> velocities;
    std::vector<Group> groups;
    std::vector<Row> rows;

private:
    struct Response {
        Vec3 turnA{0};
        Vec3 turnB{0};
        double inverseMass = 0;
    };

    /// Takes out what the bodies are not free to do.
    void addRow(const Row& row) {
        Row& added = rows.emplace_back();
        added.linear = Vec3(row.linear.x, row.linear.y, planar_ ? 0 : row.linear.z);
        added.angularA = row.angularA * bodies[groups.back().a]->turns;
        added.angularB = row.angularB * bodies[groups.back().b]->turns;
        added.bias = row.bias;
        added.impulse = row.impulse;
        added.low = row.low;
        added.high = row.high;
        added.softness = row.softness;
    }

    Solid world_;
    bool planar_ = false;
    std::vector<Response> responses_;
    std::vector<Motion> coldVelocities_;
};

/// The nearest vector that is no longer than the limit.
inline Vec3 within(const Vec3& vector, double limit) {
    const double norm = lengthSquared(vector);
    return norm > square(limit) ? vector * (limit / std::sqrt(norm)) : vector;
}

} // namespace joule::contact
