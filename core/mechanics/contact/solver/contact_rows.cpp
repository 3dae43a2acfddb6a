#include "core/mechanics/contact/solver/contact_rows.h"

namespace joule::contact {

void addNormals(System& system, const Contact& contact, const Solid& a, const Solid& b, double time) {
    const Manifold& manifold = contact.manifold;
    system.addGroup(a, b);
    for (const Point& point : manifold.points()) {
        Row row = Row::along(manifold.normal, point.arm + manifold.offset, point.arm);
        row.impulse = point.force * time;
        row.low = 0;
        system.addSingle(row);
    }
}

void addFriction(System& system, const Contact& contact, const Cone& cone, double time) {
    const Manifold& manifold = contact.manifold;
    Vec3 centre;
    double radius = 0;
    contact.findPatch(centre, radius);
    const Vec3 tangent = tangentOf(manifold.normal);
    const Vec3 across = glm::cross(manifold.normal, tangent);
    std::array rows{Row::along(tangent, centre + manifold.offset, centre),
                    Row::along(across, centre + manifold.offset, centre),
                    Row::about(radius * manifold.normal)};
    const Vec3 forces(glm::dot(contact.frictionForce, tangent), glm::dot(contact.frictionForce, across),
                      radius > 0 ? contact.twistTorque / radius : 0);
    const Vec3 impulses = within(forces, cone.coefficient * contact.normalForce()) * time;
    rows[0].impulse = impulses.x;
    rows[1].impulse = impulses.y;
    rows[2].impulse = impulses.z;
    system.addCone(cone, rows[0], rows[1], rows[2]);
}

void addRolling(System& system, const Contact& contact, const Cone& cone, double time) {
    const Vec3 torque = within(contact.rollingTorque, contact.rolling * contact.normalForce());
    std::array<Row, 3> rows;
    for (int axis = 0; axis < 3; ++axis) {
        Row& row = rows[static_cast<std::size_t>(axis)];
        row = Row::about(Mat3(contact.size)[axis]);
        row.impulse = torque[axis] * time / contact.size;
    }
    system.addCone({.coefficient = cone.coefficient / contact.size, .base = cone.base / contact.size},
                   rows[0], rows[1], rows[2]);
}

void addContact(System& system, const Contact& contact, const Solid& a, const Solid& b, double time) {
    addNormals(system, contact, a, b, time);
    if (contact.manifold.count == 0) {
        return;
    }
    if (contact.friction > 0) {
        addFriction(system, contact, {.coefficient = contact.friction}, time);
    }
    if (contact.rolling > 0) {
        addRolling(system, contact, {.coefficient = contact.rolling}, time);
    }
}

void keepRolling(const System& system, std::uint32_t row, Contact& contact, double time) {
    contact.rollingTorque = system.impulsesFrom(row) * (contact.size / time);
}

void keepForces(const System& system, const Group& group, Contact& contact, double time) {
    if (contact.manifold.count == 0) {
        return;
    }
    const double rate = 1 / time;
    const Row* row = &system.rows[group.first];
    for (Point& point : contact.manifold.points()) {
        point.force = row++->impulse * rate;
    }
    if (contact.friction > 0) {
        const Vec3& axis = system.bodies[group.b]->moves ? row[2].angularB : row[2].angularA;
        contact.frictionForce = (row[0].impulse * row[0].linear + row[1].impulse * row[1].linear) * rate;
        contact.twistTorque = row[2].impulse * glm::dot(axis, contact.manifold.normal) * rate;
    }
    if (contact.rolling > 0) {
        keepRolling(system, group.coneRow(group.coneCount - 1), contact, time);
    }
}

} // namespace joule::contact
