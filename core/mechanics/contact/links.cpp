#include "core/mechanics/contact/links.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

using Role = LinkRow::Role;

/// Three rows hold a joint's point and two a hinge's axis; then comes its motor.
constexpr std::size_t motorRow = 5;

void addHingeRows(const Link& link, const Pose& a, const Pose& b, LinkRows& rows) {
    const Joint& joint = *link.joint;
    const Vec3 axis = a.axes * joint.toAxis;
    const Vec3 otherAxis = b.axes * joint.fromAxis * link.size;
    const Vec3 zero = a.axes * joint.toZero;
    for (const Vec3& across : {zero, glm::cross(axis, zero)}) {
        rows.add(Role::Hold, Row::about(glm::cross(otherAxis, across)), glm::dot(otherAxis, across));
    }
    if (joint.motorTorque > 0) {
        rows.add(Role::Motor, Row::about(axis * link.size), 0);
    }
    if (std::isfinite(joint.limits.low)) {
        rows.add(Role::Stop, Row::about(axis * link.size),
                 (link.angleAt(a, b) - joint.limits.low) * link.size);
    }
    if (std::isfinite(joint.limits.high)) {
        rows.add(Role::Stop, Row::about(-axis * link.size),
                 (joint.limits.high - link.angleAt(a, b)) * link.size);
    }
}

} // namespace

double Link::angleAt(const Pose& poseA, const Pose& poseB) const {
    const Vec3 zero = poseA.axes * joint->toZero;
    const Vec3 hand = poseB.axes * joint->fromZero;
    const double sine = glm::dot(glm::cross(zero, hand), poseA.axes * joint->toAxis);
    return angle + std::remainder(std::atan2(sine, glm::dot(zero, hand)) - angle, 2 * pi);
}

LinkRows Link::rowsAt(const Pose& poseA, const Pose& poseB) const {
    const Vec3 armA = poseA.axes * anchorA;
    const Vec3 armB = poseB.axes * anchorB;
    const Vec3 apart = (poseB.position - poseA.position) + (armB - armA);
    LinkRows rows;
    if (joint != nullptr) {
        for (int axis = 0; axis < 3; ++axis) {
            rows.add(Role::Hold, Row::along(Mat3(1)[axis], armA, armB), apart[axis]);
        }
        if (joint->isHinge) {
            addHingeRows(*this, poseA, poseB, rows);
        }
        return rows;
    }
    // The row points inwards, so that its force is the tension.
    const double length = glm::length(apart);
    const Row row = Row::along(length > 0 ? -apart / length : Vec3(0, 1, 0), armA, armB);
    if (spring != nullptr) {
        rows.add(Role::Spring, row, spring->restLength - length);
    } else {
        rows.add(tether->isRope ? Role::Stop : Role::Hold, row, tether->length - length);
    }
    return rows;
}

double Link::springGain(double ahead) const {
    return spring->stiffness / (spring->stiffness * ahead + spring->damping);
}

void Link::addTo(System& system, const Solid& first, const Solid& second, const LinkRows& rows, double time,
                 double ahead) const {
    system.addGroup(first, second);
    for (std::size_t i = 0; i < rows.count; ++i) {
        Row row = rows.items[i].row;
        if (rows.items[i].role == Role::Stop) {
            row.low = 0;
        } else if (rows.items[i].role == Role::Motor) {
            row.bias = -motorSpeed * size;
            row.high = joint->motorTorque * time / size;
            row.low = -row.high;
        } else if (rows.items[i].role == Role::Spring) {
            // Backward Euler: impulse = −time·(k·(error + ahead·speed) + c·speed).
            row.bias = springGain(ahead) * rows.items[i].error;
            row.softness = 1 / (time * (spring->stiffness * ahead + spring->damping));
        }
        row.impulse = std::clamp(forces[i] * time, row.low, row.high);
        system.addSingle(row);
    }
}

void Link::keepForces(const System& system, const Group& group, double time) {
    for (std::uint32_t i = 0; i < group.singles; ++i) {
        forces[i] = system.rows[group.first + i].impulse / time;
    }
}

double Link::springEnergy(const Pose& poseA, const Pose& poseB) const {
    return spring->stiffness * square(rowsAt(poseA, poseB).items[0].error) / 2;
}

double Link::tension() const { return forces[0]; }

double Link::jointForce() const { return std::hypot(forces[0], forces[1], forces[2]); }

double Link::motorTorque() const { return joint->motorTorque > 0 ? forces[motorRow] * size : 0; }

std::vector<Link> makeLinks(const Model& model, std::span<const Solid> solids,
                            std::span<const Spring* const> stiffSprings, double typicalSize) {
    std::vector<Link> links;
    const auto add = [&](const auto& source, double length) -> Link& {
        const auto solidOf = [&](const Anchor& anchor) {
            return anchor.body == noBody ? static_cast<SolidIndex>(model.bodies.size()) : anchor.body;
        };
        Link link{.a = solidOf(source.to),
                  .b = solidOf(source.from),
                  .anchorA = source.to.point,
                  .anchorB = source.from.point};
        // The lighter end sets the scale: its own size, or how far it is from the joint.
        const bool fromMatters = solids[link.b].inverseMass >= solids[link.a].inverseMass;
        const double reach = glm::length(fromMatters ? link.anchorB : link.anchorA);
        link.size = length > 0 ? length : std::max(solids[fromMatters ? link.b : link.a].radius, reach);
        link.size = link.size > 0 ? link.size : typicalSize;
        return links.emplace_back(link);
    };
    for (const Tether& tether : model.tethers) {
        add(tether, tether.length).tether = &tether;
    }
    for (const Joint& joint : model.joints) {
        Link& link = add(joint, 0);
        link.joint = &joint;
        link.angle = joint.startAngle;
    }
    for (const Spring* spring : stiffSprings) {
        Link& link = add(*spring, spring->restLength);
        link.spring = spring;
        link.stored = link.springEnergy(solids[link.a].pose, solids[link.b].pose);
    }
    return links;
}

} // namespace joule::contact
