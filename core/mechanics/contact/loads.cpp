#include "core/mechanics/contact/loads.h"

#include "core/mechanics/forces/spring.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// A spring is followed at this many radians a slice, in up to so many slices a step.
constexpr double springPhase = 0.1;
constexpr double fineSpringPhase = 0.02;
constexpr double mostSpringSlices = 32;

/// The most that the anchor can accelerate for a unit of force.
double giveOf(const Anchor& anchor, const Model& model) {
    if (anchor.body == noBody) {
        return 0;
    }
    const Body& body = model.bodies[anchor.body];
    const Vec3& turning = body.inverseInertia;
    return body.inverseMass + lengthSquared(anchor.point) * std::max({turning.x, turning.y, turning.z});
}

} // namespace

Loads::Loads(Stage& stage, World& world)
    : stage_(stage), world_(world), gravity_(stage.model.environment.gravity),
      loads_(stage.model.bodies.size()) {
    const Model& model = stage.model;
    for (const SolidIndex body : stage.awake) {
        stage.solids[body].acceleration.linear = stage.solids[body].expected = gravity_;
    }

    // Gershgorin's bound: no mode is faster than the sums over the springs at a spring's two ends allow.
    std::vector<Interval> sums(model.bodies.size() + 1); // stiffness and damping, over mass
    const auto sumAt = [&](const Anchor& end) -> Interval& {
        return sums[std::min<std::size_t>(end.body, model.bodies.size())];
    };
    for (const Spring& spring : model.springs) {
        for (const Anchor& end : {spring.from, spring.to}) {
            sumAt(end).low += spring.stiffness * giveOf(end, model);
            sumAt(end).high += spring.damping * giveOf(end, model);
        }
    }
    const double shortest = stage.settings.dt / std::max<double>(mostSpringSlices, stage.settings.substeps);
    for (const Spring& spring : model.springs) {
        const Interval& from = sumAt(spring.from);
        const Interval& to = sumAt(spring.to);
        const double rate = std::max(std::sqrt(from.low + to.low), from.high + to.high);
        if (rate * shortest > 1 && spring.stiffness + spring.damping > 0) {
            stiff_.push_back(&spring);
        } else {
            mild_.push_back(&spring);
            springSlice_ = std::min(
                springSlice_, std::max((stage.isSmall() ? fineSpringPhase : springPhase) / rate, shortest));
        }
    }
}

bool Loads::evaluate(double time) {
    bool motors = false;
    for (Link& link : stage_.links) {
        if (link.joint != nullptr && link.joint->motorTorque > 0) {
            const auto joint = static_cast<std::size_t>(link.joint - stage_.model.joints.data());
            link.motorSpeed = world_.forces.motorSpeed(joint, time);
            motors = true;
        }
    }
    if (!std::exchange(loaded_, any()) && !loaded_) {
        return motors;
    }
    world_.forces.evaluate(time, world_.states, loads_, stiff_.empty());
    if (!stiff_.empty()) {
        for (const Spring* spring : mild_) {
            addSpringLoad(stage_.model, *spring, world_.states, loads_);
        }
    }
    for (std::size_t body = 0; body < loads_.size(); ++body) {
        if (Solid& solid = stage_.solids[body]; solid.moves) {
            solid.acceleration = {gravity_ + solid.inverseMass * loads_[body].force,
                                  solid.inverseInertia * loads_[body].torque};
            solid.acceleration.linear.z *= stage_.planar ? 0 : 1;
            solid.expected = solid.held ? solid.expected : solid.acceleration.linear;
        }
    }
    return true;
}

void Loads::book(double time) {
    for (std::size_t body = 0; loaded_ && body < loads_.size(); ++body) {
        world_.ledger.supplied += loads_[body].supplied * time;
        if (loads_[body].dissipated != 0) {
            world_.dissipate(stage_.solids[body].pose.position, loads_[body].dissipated * time);
        }
    }
}

/// An upper estimate of how fast drag slows the body, or it bobs on a fluid, 1/s.
double Loads::dragRate(SolidIndex body) const {
    const Body& own = stage_.model.bodies[body];
    const Solid& solid = stage_.solids[body];
    const double area = pi * square(own.radius);
    double resistance = own.linearDrag;
    double bobbing = 0;
    const auto add = [&](const Medium& medium) {
        const double speed = glm::length(solid.velocity.linear - medium.velocity);
        resistance +=
            20 * pi * medium.viscosity * own.radius + medium.density * own.dragCoefficient * area * speed;
    };
    if (stage_.model.environment.air) {
        add(*stage_.model.environment.air);
    }
    const Vec3 reach = own.radius + magnitudes(solid.velocity.linear) * stage_.settings.dt;
    for (const Fluid& fluid : stage_.model.fluids) {
        if (Region{.min = fluid.region.min - reach, .max = fluid.region.max + reach}.contains(
                solid.pose.position)) {
            add(fluid.medium);
            bobbing = std::max(bobbing, fluid.medium.density * glm::length(gravity_) * area);
        }
    }
    return std::max(resistance * own.inverseMass, 2 * std::sqrt(bobbing * own.inverseMass));
}

double Loads::longestSlice() const {
    double rate = 0;
    if (loaded_) {
        for (const SolidIndex body : stage_.awake) {
            rate = std::max(rate, dragRate(body));
        }
    }
    return std::min(springSlice_, std::max(0.3 / rate, stage_.settings.dt / 10000));
}

} // namespace joule::contact
