#include "core/mechanics/forces/forces.h"

#include "core/mechanics/forces/media.h"
#include "core/mechanics/forces/pair_force.h"
#include "core/mechanics/forces/spring.h"

#include <algorithm>

namespace joule {
namespace {

/// `addSpringLoad` for the springs of a cloth, which are many and turn nothing.
void addCentralSpring(const Spring& spring, std::span<const BodyState> states, std::span<Load> loads) {
    const BodyState& from = states[spring.from.body];
    const BodyState& to = states[spring.to.body];
    const Vec3 offset = to.position - from.position;
    const double length = glm::length(offset);
    const double inverse = length > 0 ? 1 / length : 0;
    const double rate = glm::dot(to.velocity - from.velocity, offset) * inverse;
    const Vec3 force =
        offset * ((spring.stiffness * (length - spring.restLength) + spring.damping * rate) * inverse);
    const double heat = spring.damping * square(rate) / 2;
    loads[spring.from.body].force += force;
    loads[spring.from.body].dissipated += heat;
    loads[spring.to.body].force -= force;
    loads[spring.to.body].dissipated += heat;
}

void addDrive(const Drive& drive, double magnitude, std::span<const BodyState> states, Load& load) {
    const BodyState& state = states[drive.at.body];
    const Vec3 effort =
        magnitude * (drive.turnsWithBody ? state.rotation * drive.direction : drive.direction);
    if (drive.isTorque) {
        load.torque += effort;
        load.supplied += glm::dot(effort, state.angularVelocity);
    } else {
        const Attachment at(drive.at, states);
        at.push(load, effort);
        load.supplied += glm::dot(effort, at.velocity);
    }
}

/// A critically damped spring, scaled to the mass that the held point shows.
void addPull(const Pull& pull, double frequency, const Body& body, std::span<const BodyState> states,
             Load& load) {
    const Attachment at(pull.at, states);
    const Vec3 wanted = square(frequency) * (pull.target - at.position) - 2 * frequency * at.velocity;
    const Quat& rotation = states[pull.at.body].rotation;
    Mat3 mobility(body.inverseMass);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 torque = glm::conjugate(rotation) * glm::cross(at.arm, Mat3(1)[axis]);
        mobility[axis] += glm::cross(rotation * (body.inverseInertia * torque), at.arm);
    }
    const Vec3 force = glm::inverse(mobility * body.mass) * wanted * body.mass;
    at.push(load, force);
    load.supplied += glm::dot(force, at.velocity);
}

} // namespace

struct Forces::State {
    const Model& model;
    PairForce gravitation;
    PairForce electric;
    /// A signal for each drive, and for each joint that has a motor.
    std::vector<const Signal*> magnitudes{};
    std::vector<const Signal*> motorSpeeds{};
    /// Springs between the centres of two moving bodies, and the rest.
    std::vector<const Spring*> centralSprings{};
    std::vector<const Spring*> otherSprings{};
    /// The moving bodies that feel drag or buoyancy.
    std::vector<BodyIndex> dragged{};
    std::optional<Pull> pull{};
    /// Slow enough for an engine that applies the pull once a step, rad/s.
    double pullFrequency = 0;
};

Forces::Forces(const Model& model, Inputs& inputs)
    : state_(std::make_unique<State>(State{.model = model,
                                           .gravitation = PairForce::gravitation(model),
                                           .electric = PairForce::electric(model),
                                           .pullFrequency = 0.2 / model.scene->settings.number("dt")})) {
    const std::vector<Object>& objects = model.scene->objects;
    for (const Drive& drive : model.drives) {
        state_->magnitudes.push_back(&inputs.of(objects[drive.object], "magnitude"));
    }
    for (const Joint& joint : model.joints) {
        state_->motorSpeeds.push_back(joint.motorTorque > 0 ? &inputs.of(objects[joint.object], "motor_speed")
                                                            : nullptr);
    }
    const auto isCentral = [&](const Anchor& end) {
        return canMove(model, end.body) && end.point == Vec3(0);
    };
    for (const Spring& spring : model.springs) {
        (isCentral(spring.from) && isCentral(spring.to) ? state_->centralSprings : state_->otherSprings)
            .push_back(&spring);
    }
    const bool hasMedium = model.environment.air || !model.fluids.empty();
    for (BodyIndex i = 0; i < model.bodies.size(); ++i) {
        const Body& body = model.bodies[i];
        if (!body.fixed && (body.linearDrag > 0 || (hasMedium && body.shape != Shape::Particle))) {
            state_->dragged.push_back(i);
        }
    }
}

Forces::~Forces() = default;

bool Forces::any() const {
    const State& s = *state_;
    return s.pull || !s.model.springs.empty() || !s.model.drives.empty() || !s.dragged.empty() ||
           s.gravitation.acts() || s.electric.acts();
}

void Forces::evaluate(double time, std::span<const BodyState> states, std::span<Load> loads,
                      bool withSprings) {
    State& s = *state_;
    const Model& model = s.model;
    std::ranges::fill(loads, Load{});
    for (std::size_t i = 0; i < model.drives.size(); ++i) {
        const Drive& drive = model.drives[i];
        if (canMove(model, drive.at.body)) {
            addDrive(drive, s.magnitudes[i]->at(time), states, loads[drive.at.body]);
        }
    }
    if (withSprings) {
        for (const Spring* spring : s.centralSprings) {
            addCentralSpring(*spring, states, loads);
        }
        for (const Spring* spring : s.otherSprings) {
            addSpringLoad(model, *spring, states, loads);
        }
    }
    for (const BodyIndex i : s.dragged) {
        const Body& body = model.bodies[i];
        loads[i].force -= body.linearDrag * states[i].velocity;
        loads[i].dissipated += body.linearDrag * lengthSquared(states[i].velocity);
        addMediaLoad(model, body, states[i], loads[i]);
    }
    s.gravitation.add(states, loads);
    s.electric.add(states, loads);
    if (s.pull && canMove(model, s.pull->at.body)) {
        addPull(*s.pull, s.pullFrequency, model.bodies[s.pull->at.body], states, loads[s.pull->at.body]);
    }
    if (model.environment.planar) {
        for (Load& load : loads) {
            load.force.z = load.torque.x = load.torque.y = 0;
        }
    }
}

Potentials Forces::potentials(std::span<const BodyState> states) {
    State& s = *state_;
    const Model& model = s.model;
    Potentials sum{.gravitation = s.gravitation.potential(states), .electric = s.electric.potential(states)};
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (!model.bodies[i].fixed) {
            sum.gravity -= model.bodies[i].mass * glm::dot(model.environment.gravity, states[i].position);
        }
    }
    for (const Spring& spring : model.springs) {
        sum.springs += spring.stiffness * square(Stretch(spring, states).length - spring.restLength) / 2;
    }
    for (const BodyIndex i : s.dragged) {
        sum.buoyancy += buoyancyPotential(model, model.bodies[i], states[i]);
    }
    return sum;
}

double Forces::tension(const Spring& spring, std::span<const BodyState> states) {
    return Stretch(spring, states).tension;
}

double Forces::motorSpeed(std::size_t joint, double time) const {
    const Signal* speed = state_->motorSpeeds[joint];
    return speed ? speed->at(time) : 0;
}

void Forces::setPull(const std::optional<Pull>& pull) { state_->pull = pull; }

const std::optional<Pull>& Forces::pull() const { return state_->pull; }

} // namespace joule
