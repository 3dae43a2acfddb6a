#include "plugins/bullet/links.h"

#include "plugins/bullet/convert.h"
#include "plugins/bullet/limits.h"

#include <algorithm>

namespace joule::bullet {
namespace {

/// Bullet has no rod or rope, so this is one row for its own solver, with its own error reduction.
class DistanceConstraint : public btTypedConstraint {
public:
    DistanceConstraint(btRigidBody& from, btRigidBody& to, const Tether& tether)
        : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, from, to), tether_(tether) {}

    void getInfo1(btConstraintInfo1* info) override {
        info->m_numConstraintRows = 1;
        info->nub = 5;
    }

    void getInfo2(btConstraintInfo2* info) override {
        const btVector3 fromArm = m_rbA.getWorldTransform().getBasis() * toBullet(tether_.from.point);
        const btVector3 toArm = m_rbB.getWorldTransform().getBasis() * toBullet(tether_.to.point);
        const btVector3 span =
            m_rbB.getCenterOfMassPosition() + toArm - m_rbA.getCenterOfMassPosition() - fromArm;
        const double length = span.length();
        const btVector3 pull = length > 0 ? span / length : btVector3(1, 0, 0);
        for (int axis = 0; axis < 3; ++axis) {
            info->m_J1linearAxis[axis] = pull[axis];
            info->m_J1angularAxis[axis] = fromArm.cross(pull)[axis];
            info->m_J2linearAxis[axis] = -pull[axis];
            info->m_J2angularAxis[axis] = -toArm.cross(pull)[axis];
        }
        // A slack rope may use up all its slack within the step.
        const double stretch = length - tether_.length;
        info->m_constraintError[0] = info->fps * stretch * (tether_.isRope && stretch < 0 ? 1 : info->erp);
        if (tether_.isRope) {
            info->m_lowerLimit[0] = 0;
        }
    }

    void setParam(int /*parameter*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*parameter*/, int /*axis*/) const override { return 0; }

private:
    const Tether& tether_;
};

/// Bullet's hinge turns about z, and counts from x.
btTransform hingeFrame(const Anchor& anchor, const Vec3& axis, const Vec3& zero) {
    const btMatrix3x3 rows(toBullet(zero), toBullet(glm::cross(axis, zero)), toBullet(axis));
    return btTransform(rows.transpose(), toBullet(anchor.point));
}

std::unique_ptr<btTypedConstraint> constraintFor(const Joint& joint, btRigidBody& from, btRigidBody& to) {
    if (!joint.isHinge) {
        return std::make_unique<btPoint2PointConstraint>(from, to, toBullet(joint.from.point),
                                                         toBullet(joint.to.point));
    }
    auto hinge =
        std::make_unique<btHingeConstraint>(from, to, hingeFrame(joint.from, joint.fromAxis, joint.fromZero),
                                            hingeFrame(joint.to, joint.toAxis, joint.toZero));
    if (hasUsableLimits(joint)) {
        constexpr double stockSoftness = 0.9;
        constexpr double stockBias = 0.3;
        hinge->setLimit(joint.limits.low, joint.limits.high, stockSoftness, stockBias, /*bounce*/ 0);
    }
    return hinge;
}

} // namespace

Links::Links(const Model& model, Stage& stage)
    : model_(model), stage_(stage), tethers_(model.tethers.size()), joints_(model.joints.size()) {
    for (std::size_t index = 0; index < tethers_.size(); ++index) {
        const Tether& tether = model.tethers[index];
        add(tethers_[index],
            std::make_unique<DistanceConstraint>(stage.body(tether.from.body), stage.body(tether.to.body),
                                                 tether),
            tether.isRope);
    }
    for (std::size_t index = 0; index < joints_.size(); ++index) {
        const Joint& joint = model.joints[index];
        add(joints_[index], constraintFor(joint, stage.body(joint.from.body), stage.body(joint.to.body)),
            false);
        joints_[index].constraint->setJointFeedback(&joints_[index].feedback);
        if (joint.isHinge && joint.motorTorque > 0) {
            motors_.push_back(index);
        }
    }
}

void Links::add(Link& link, std::unique_ptr<btTypedConstraint> constraint, bool endsCollide) {
    link.constraint = constraint.get();
    link.feedback.m_appliedForceBodyA.setZero();
    link.feedback.m_appliedTorqueBodyA.setZero();
    constraint->enableFeedback(true);
    constraint->setEnabled(!constraint->getRigidBodyA().isStaticObject() ||
                           !constraint->getRigidBodyB().isStaticObject());
    stage_.addConstraint(std::move(constraint), endsCollide);
}

btVector3 Links::axisOf(std::size_t joint) const {
    return joints_[joint].constraint->getRigidBodyA().getWorldTransform().getBasis() *
           toBullet(model_.joints[joint].fromAxis);
}

double Links::rateOf(std::size_t joint) const {
    const btTypedConstraint& hinge = *joints_[joint].constraint;
    return axisOf(joint).dot(hinge.getRigidBodyA().getAngularVelocity() -
                             hinge.getRigidBodyB().getAngularVelocity());
}

void Links::driveMotors(const Forces& forces, double time, double step) {
    for (const std::size_t joint : motors_) {
        auto& hinge = static_cast<btHingeConstraint&>(*joints_[joint].constraint);
        const double speed = forces.motorSpeed(joint, time);
        hinge.enableAngularMotor(true, speed, model_.joints[joint].motorTorque * step);
        if (speed != 0) {
            hinge.getRigidBodyA().activate();
            hinge.getRigidBodyB().activate();
        }
        joints_[joint].lastRate = rateOf(joint);
    }
}

double Links::motorWork(double step) const {
    double work = 0;
    for (const std::size_t joint : motors_) {
        work += motorTorque(joint) * (joints_[joint].lastRate + rateOf(joint)) / 2 * step;
    }
    return work;
}

double Links::tension(std::size_t tether) const {
    return tethers_[tether].constraint->getAppliedImpulse() / stage_.world().getSolverInfo().m_timeStep;
}

double Links::jointForce(std::size_t joint) const {
    return joints_[joint].feedback.m_appliedForceBodyA.length();
}

double Links::motorTorque(std::size_t joint) const {
    const double most = model_.joints[joint].motorTorque;
    // The motor is the hinge's last row, whose impulse is the one that Bullet keeps. At a limit that row
    // also holds the stop.
    const double torque =
        joints_[joint].constraint->getAppliedImpulse() / stage_.world().getSolverInfo().m_timeStep;
    return std::clamp(torque, -most, most);
}

} // namespace joule::bullet
