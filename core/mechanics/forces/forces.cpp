#include "core/mechanics/forces/forces.h"

#include "core/mechanics/forces/spring.h"
#include "core/mechanics/forces/terms.h"

#include <algorithm>

namespace joule {
namespace {

void flatten(Vec3& force, Vec3& torque) { force.z = torque.x = torque.y = 0; }

} // namespace

struct Forces::State {
    const Model& model;
    Inputs& inputs;
    std::vector<std::unique_ptr<ForceTerm>> terms{};
    /// Two of the terms, or null.
    const ForceTerm* springs = nullptr;
    const ForceTerm* hand = nullptr;
    std::optional<Pull> pull{};
    /// For each joint; null without a motor.
    std::vector<const Signal*> motorSpeeds{};

    const ForceTerm* keep(std::unique_ptr<ForceTerm> term) {
        return term ? terms.emplace_back(std::move(term)).get() : nullptr;
    }
};

Forces::Forces(const Model& model, Inputs& inputs)
    : state_(std::make_unique<State>(State{.model = model, .inputs = inputs})) {
    add(driveTerm(model, *this));
    state_->springs = state_->keep(springTerm(model));
    add(mediaTerm(model));
    add(fieldTerm(model, *this));
    add(gravitationTerm(model));
    add(coulombTerm(model));
    for (const Joint& joint : model.joints) {
        state_->motorSpeeds.push_back(joint.motorTorque > 0 ? &signal(joint.object, "motor_speed") : nullptr);
    }
}

Forces::~Forces() = default;

void Forces::add(std::unique_ptr<ForceTerm> term) { state_->keep(std::move(term)); }

bool Forces::any() const { return state_->pull || !state_->terms.empty(); }

bool Forces::anyButSprings() const { return state_->terms.size() > (state_->springs != nullptr ? 1 : 0); }

void Forces::evaluate(double time, std::span<const BodyState> states, std::span<Load> loads,
                      bool withSprings) {
    std::ranges::fill(loads, Load{});
    for (const auto& term : state_->terms) {
        if (withSprings || term.get() != state_->springs) {
            term->add(time, states, loads);
        }
    }
    if (state_->model.environment.planar) {
        for (Load& load : loads) {
            flatten(load.force, load.torque);
        }
    }
}

Potentials Forces::potentials(std::span<const BodyState> states) {
    const Model& model = state_->model;
    Potentials sum;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (!model.bodies[i].fixed) {
            sum.gravity -= model.bodies[i].mass * glm::dot(model.environment.gravity, states[i].position);
        }
    }
    for (const auto& term : state_->terms) {
        term->addPotential(states, sum);
    }
    return sum;
}

std::vector<BodyForce> Forces::on(BodyIndex body, double time, std::span<const BodyState> states) {
    const Model& model = state_->model;
    std::vector<BodyForce> forces{{.kind = ForceKind::Weight,
                                   .point = states[body].position,
                                   .force = model.bodies[body].mass * model.environment.gravity}};
    for (const auto& term : state_->terms) {
        term->list(body, time, states, forces);
    }
    if (model.environment.planar) {
        for (BodyForce& one : forces) {
            flatten(one.force, one.couple);
        }
    }
    std::erase_if(forces, [](const BodyForce& one) { return one.force == Vec3(0) && one.couple == Vec3(0); });
    return forces;
}

double Forces::timeToEdge(std::span<const BodyState> states) const {
    double time = infinity;
    for (const auto& term : state_->terms) {
        time = std::min(time, term->timeToEdge(states));
    }
    return time;
}

double Forces::tension(const Spring& spring, std::span<const BodyState> states) {
    return Stretch(spring, states).tension;
}

const Signal& Forces::signal(ObjectIndex object, std::string_view property) const {
    return state_->inputs.of(state_->model.scene->objects[object], property);
}

double Forces::motorSpeed(std::size_t joint, double time) const {
    const Signal* speed = state_->motorSpeeds[joint];
    return speed ? speed->at(time) : 0;
}

void Forces::setPull(const std::optional<Pull>& pull) {
    State& s = *state_;
    std::erase_if(s.terms, [&s](const auto& term) { return term.get() == s.hand; });
    s.pull = pull;
    s.hand = pull ? s.keep(pullTerm(s.model, *pull)) : nullptr;
}

const std::optional<Pull>& Forces::pull() const { return state_->pull; }

} // namespace joule
