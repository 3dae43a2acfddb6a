#include "core/mechanics/ode/linkage.h"

#include "core/mechanics/forces/attachment.h"
#include "core/mechanics/ode/turning.h"

namespace joule::ode {
namespace {

struct End : Attachment {
    End(const Anchor& anchor, std::span<const BodyState> states)
        : Attachment(anchor, states), body(anchor.body) {
        if (body != noBody) {
            rotation = states[body].rotation;
            spin = states[body].angularVelocity;
        }
    }
    Lever lever() const { return {.body = body, .arm = arm}; }
    Vec3 centripetal() const { return glm::cross(spin, glm::cross(spin, arm)); }

    BodyIndex body;
    Quat rotation = noRotation;
    Vec3 spin{0};
};

/// The error is the slack, so that a positive multiplier is a tension.
Row tetherRow(const Model& model, const Tether& tether, std::span<const BodyState> states) {
    const End from(tether.from, states);
    const End to(tether.to, states);
    const double length = glm::length(to.position - from.position);
    if (length == 0) {
        Row row = pointRow(model, states, from.lever(), to.lever(), {1, 0, 0});
        row.error = tether.length;
        return row;
    }
    const Vec3 direction = (to.position - from.position) / length;
    Row row = pointRow(model, states, from.lever(), to.lever(), direction);
    row.error = tether.length - length;
    row.bias = glm::dot(direction, from.centripetal() - to.centripetal()) -
               lengthSquared(glm::cross(from.velocity - to.velocity, direction)) / length;
    return row;
}

int axesOf(const Model& model) { return model.environment.planar ? 2 : 3; }
bool alignsAxis(const Model& model, const Joint& joint) { return joint.isHinge && !model.environment.planar; }

} // namespace

bool hasLimits(const Joint& joint) { return joint.limits.low > -infinity || joint.limits.high < infinity; }

Linkage::Linkage(const Model& model) : model_(model) {
    for (const Tether& tether : model.tethers) {
        roles_.push_back({.kind = tether.isRope ? Kind::Stop : Kind::Rigid,
                          .object = tether.object,
                          .from = tether.from,
                          .to = tether.to});
    }
    for (std::size_t i = 0; i < model.joints.size(); ++i) {
        const Joint& joint = model.joints[i];
        firstRows_.push_back(roles_.size());
        angles_.push_back(joint.startAngle);
        const auto add = [&](int count, Kind kind, bool isAngular) {
            roles_.insert(roles_.end(), static_cast<std::size_t>(count),
                          {kind, joint.object, i, isAngular, joint.from, joint.to});
        };
        add(axesOf(model), Kind::Rigid, false);
        add(alignsAxis(model, joint) ? 2 : 0, Kind::Rigid, true);
        add(hasLimits(joint) ? 2 : 0, Kind::Stop, true);
        add(joint.motorTorque > 0 ? 1 : 0, Kind::Motor, true);
    }
}

void Linkage::addJoint(std::size_t index, std::span<const BodyState> states, std::vector<Row>& rows) const {
    const Joint& joint = model_.joints[index];
    const End from(joint.from, states);
    const End to(joint.to, states);
    for (int axis = 0; axis < axesOf(model_); ++axis) {
        Row& row = rows.emplace_back(pointRow(model_, states, from.lever(), to.lever(), Mat3(1)[axis]));
        row.error = from.position[axis] - to.position[axis];
        row.bias = from.centripetal()[axis] - to.centripetal()[axis];
    }
    const auto addSpin = [&](const Vec3& about, const Vec3& aboutRate, double error) {
        Row& row = rows.emplace_back(spinRow(model_, states, from.body, to.body, about));
        row.error = error;
        row.bias = glm::dot(from.spin - to.spin, aboutRate);
    };
    const Vec3 axis = from.rotation * joint.fromAxis;
    const Vec3 axisRate = glm::cross(from.spin, axis);
    if (alignsAxis(model_, joint)) {
        for (const Vec3& local : {joint.toZero, glm::cross(joint.toAxis, joint.toZero)}) {
            const Vec3 side = to.rotation * local;
            addSpin(glm::cross(axis, side),
                    glm::cross(axisRate, side) + glm::cross(axis, glm::cross(to.spin, side)),
                    glm::dot(axis, side));
        }
    }
    if (hasLimits(joint)) {
        const double angle = joint.angle(states, angles_[index]);
        addSpin(axis, axisRate, angle - joint.limits.low);
        addSpin(-axis, -axisRate, joint.limits.high - angle);
    }
    if (joint.motorTorque > 0) {
        addSpin(axis, axisRate, 0);
    }
}

void Linkage::build(std::span<const BodyState> states, std::vector<Row>& rows) const {
    rows.clear();
    for (const Tether& tether : model_.tethers) {
        rows.push_back(tetherRow(model_, tether, states));
    }
    for (std::size_t i = 0; i < model_.joints.size(); ++i) {
        addJoint(i, states, rows);
    }
}

void Linkage::follow(std::span<const BodyState> states) {
    for (std::size_t i = 0; i < angles_.size(); ++i) {
        if (hasLimits(model_.joints[i])) {
            angles_[i] = model_.joints[i].angle(states, angles_[i]);
        }
    }
}

} // namespace joule::ode
