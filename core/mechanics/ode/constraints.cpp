#include "core/mechanics/ode/constraints.h"

#include "core/mechanics/forces/attachment.h"
#include "core/mechanics/ode/turning.h"

#include <algorithm>

namespace joule::ode {
namespace {

using Kind = Linkage::Kind;

/// A stop or a motor counts as reached within this many skins.
constexpr double reach = 4;
constexpr int mostProjections = 60;

double rateOf(const Row& row, std::span<const Twist> velocities) {
    double sum = 0;
    for (const Row::Side& side : row.sides) {
        sum += side.body == noBody ? 0 : side.jacobian.dot(velocities[side.body]);
    }
    return sum;
}

} // namespace

Constraints::Constraints(World& world)
    : world_(world), dt_(world.model.scene->settings.number("dt")), linkage_(world.model),
      solver_(world.model, linkage_), modes_(linkage_.roles().size(), Mode::Held),
      bears_(modes_.size(), true), speeds_(modes_.size()) {
    canSwitch_ =
        std::ranges::any_of(linkage_.roles(), [](const auto& role) { return role.kind != Kind::Rigid; });
}

double Constraints::skin(std::size_t row, std::span<const BodyState> states) const {
    const Linkage::Role& role = linkage_.roles()[row];
    double size = role.isAngular ? 1 : 0;
    double distance = 0;
    for (const Anchor& anchor : {role.from, role.to}) {
        const Attachment at(anchor, states);
        if (!role.isAngular) {
            size += glm::length(at.arm) + glm::length(at.velocity) * dt_;
            distance += glm::length(at.position);
        } else if (anchor.body != noBody) {
            size += glm::length(states[anchor.body].angularVelocity) * dt_;
            // Projection turns the rounding of a position into one of the angle.
            const double lever = std::max(glm::length(at.arm), world_.model.bodies[anchor.body].radius);
            distance += lever > 0 ? 4 * glm::length(at.position) / lever : 0;
        }
    }
    size += row < world_.model.tethers.size() ? world_.model.tethers[row].length : 0;
    return role.kind == Kind::Motor ? 1e-11 * size / dt_ : 1e-13 * size + 4 * epsilon * distance + 1e-200;
}

/// The rate below which a stop counts as still. Ropes in a row jerk each other slack ever more gently and
/// without end; this ends it when their hops are some hundred skins high.
double Constraints::stillness(std::size_t row, std::span<const BodyState> states) const {
    const Linkage::Role& role = linkage_.roles()[row];
    double speed = 0;
    double lever = infinity;
    for (const Anchor& anchor : {role.from, role.to}) {
        if (canMove(world_.model, anchor.body)) {
            speed +=
                glm::length(role.isAngular ? states[anchor.body].angularVelocity : anchor.velocity(states));
            lever = std::min(lever, world_.model.bodies[anchor.body].radius);
        }
    }
    const double fall = glm::length(world_.model.environment.gravity) / (role.isAngular ? lever : 1);
    const double close = reach * skin(row, states);
    return close / dt_ + 1e-5 * speed + 20 * std::sqrt((fall < infinity ? fall : 0) * close);
}

void Constraints::aimMotors(double time, double step) {
    for (std::size_t i = 0; canSwitch_ && i < modes_.size(); ++i) {
        if (kindOf(i) == Kind::Motor) {
            speeds_[i] = MotorSpeed(world_.forces, linkage_.roles()[i].joint, time, step);
        }
    }
}

double Constraints::slip(std::size_t row, double time, std::span<const BodyState> states) const {
    return solver_.rows()[row].rate(states) - speeds_[row].at(time);
}

void Constraints::engage(double time) {
    if (!canSwitch_) {
        return;
    }
    const std::span<const BodyState> states = world_.states;
    linkage_.follow(states);
    solver_.linearize(states);
    for (std::size_t i = 0; i < modes_.size(); ++i) {
        const double close = reach * skin(i, states);
        const double off = slip(i, time, states);
        if (kindOf(i) == Kind::Stop) {
            const bool isTaut = solver_.rows()[i].error <= close && std::abs(off) <= stillness(i, states);
            modes_[i] = isTaut ? Mode::Held : Mode::Slack;
        } else if (kindOf(i) == Kind::Motor) {
            modes_[i] = std::abs(off) <= close ? Mode::Held : (off < 0 ? Mode::Forward : Mode::Backward);
        }
        bears_[i] = modes_[i] == Mode::Held;
    }
}

bool Constraints::canLetGo() const {
    for (std::size_t i = 0; canSwitch_ && i < modes_.size(); ++i) {
        if (kindOf(i) != Kind::Rigid && modes_[i] == Mode::Held) {
            return true;
        }
    }
    return false;
}

void Constraints::letGo() {
    for (std::size_t i = 0; i < modes_.size(); ++i) {
        if (modes_[i] != Mode::Held || bears_[i] || solver_.rows()[i].mobility() == 0) {
            continue;
        }
        if (kindOf(i) == Kind::Stop) {
            modes_[i] = Mode::Slack;
        } else if (kindOf(i) == Kind::Motor) {
            modes_[i] = solver_.multiplier(i) > 0 ? Mode::Forward : Mode::Backward;
        }
    }
}

void Constraints::listMargins(double time, std::span<const BodyState> states,
                              std::span<const BodyState> motion, std::vector<Margin>& margins) {
    margins.clear();
    if (std::ranges::all_of(modes_, [](Mode mode) { return mode == Mode::Held; })) {
        return;
    }
    linkage_.build(states, scratchRows_);
    for (std::size_t i = 0; i < modes_.size(); ++i) {
        const Row& row = scratchRows_[i];
        if (modes_[i] == Mode::Slack) {
            margins.push_back({.value = row.error, .rate = row.rate(motion), .skin = skin(i, states)});
        } else if (modes_[i] != Mode::Held) {
            const double behind = speeds_[i].at(time) - row.rate(states);
            margins.push_back(
                {.value = modes_[i] == Mode::Forward ? behind : -behind, .skin = skin(i, states)});
        }
    }
}

void Constraints::addMultipliers(std::span<Load> loads) const {
    for (std::size_t i = 0; i < modes_.size(); ++i) {
        for (const Row::Side& side : solver_.rows()[i].sides) {
            if (side.body != noBody) {
                loads[side.body].force += solver_.multiplier(i) * side.jacobian.linear;
                loads[side.body].torque += solver_.multiplier(i) * side.jacobian.angular;
            }
        }
    }
}

void Constraints::addReactions(double time, std::span<const BodyState> states, std::span<Load> loads) {
    const Model& model = world_.model;
    solver_.linearize(states);
    solver_.solve([&](std::size_t i) -> Demand {
        // The row's error must not accelerate: J·M⁻¹·(f − ω×L + Jᵀλ) + J·g + J̇·v = 0.
        const Row& row = solver_.rows()[i];
        double change = speeds_[i].slope(time) - row.bias;
        for (const Row::Side& side : row.sides) {
            if (side.body == noBody) {
                continue;
            }
            Twist load{.linear = loads[side.body].force, .angular = loads[side.body].torque};
            if (const Body& body = model.bodies[side.body]; body.shape == Shape::Box) {
                load.angular -=
                    glm::cross(states[side.body].angularVelocity, spinMomentum(body, states[side.body]));
            }
            change -= side.response.dot(load) + glm::dot(side.jacobian.linear, model.environment.gravity);
        }
        if (kindOf(i) != Kind::Motor) {
            return impactDemand(i, change);
        }
        const double most = model.joints[linkage_.roles()[i].joint].motorTorque;
        return {.change = change,
                .low = modes_[i] == Mode::Forward ? most : -most,
                .high = modes_[i] == Mode::Backward ? -most : most};
    });
    addMultipliers(loads);
    for (std::size_t i = 0; i < modes_.size(); ++i) {
        bears_[i] = solver_.holds(i);
        const Row& row = solver_.rows()[i];
        if (const BodyIndex body = std::min(row.sides[0].body, row.sides[1].body);
            kindOf(i) == Kind::Motor && body != noBody) {
            loads[body].supplied += solver_.multiplier(i) * row.rate(states);
        }
    }
}

/// A motor's finite torque passes on no impulse.
Demand Constraints::impactDemand(std::size_t row, double change) const {
    if (kindOf(row) == Kind::Motor || modes_[row] == Mode::Slack) {
        return {};
    }
    return {.change = change, .low = kindOf(row) == Kind::Stop ? 0 : -infinity, .high = infinity};
}

Demand Constraints::closingDemand(std::size_t row, double error) const {
    return bears_[row] && kindOf(row) != Kind::Motor ? Demand::exactly(-error) : Demand{};
}

double Constraints::worstError(std::span<const Row> rows, std::span<const BodyState> states,
                               std::size_t& worst) const {
    double largest = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double error =
            bears_[i] && rows[i].mobility() > 0 ? std::abs(rows[i].error) / skin(i, states) : 0;
        if (error > largest) {
            largest = error;
            worst = i;
        }
    }
    return largest;
}

double Constraints::addClosingImpulses(std::span<const BodyState> states, std::span<Load> impulses) {
    linkage_.build(states, scratchRows_);
    std::size_t worst = 0;
    const double error = worstError(scratchRows_, states, worst);
    if (error >= 1) {
        solver_.solve([&](std::size_t i) { return closingDemand(i, scratchRows_[i].error); });
        addMultipliers(impulses);
    }
    return error;
}

std::optional<ObjectIndex> Constraints::projectPositions(std::span<BodyState> states) {
    for (int round = 0;; ++round) {
        solver_.linearize(states);
        std::size_t worst = 0;
        const double error = worstError(solver_.rows(), states, worst);
        // One round is always made, so that errors below the skin do not add up.
        if ((error < 0.5 && round > 0) || round == mostProjections) {
            return error > 1e6 ? std::optional(linkage_.roles()[worst].object) : std::nullopt;
        }
        solver_.solve([&](std::size_t i) { return closingDemand(i, solver_.rows()[i].error); });
        for (const BodyIndex body : solver_.bodies()) {
            const Twist& move = solver_.response(body);
            states[body].position += move.linear;
            states[body].rotation = turned(states[body].rotation, move.angular);
            states[body].angle += move.angular.z;
        }
    }
}

void Constraints::addResponses(std::span<BodyState> states) const {
    for (const BodyIndex body : solver_.bodies()) {
        states[body].velocity += solver_.response(body).linear;
        states[body].angularVelocity += solver_.response(body).angular;
    }
}

void Constraints::projectVelocities(double time, std::span<BodyState> states) {
    solver_.solve(
        [&](std::size_t i) { return bears_[i] ? Demand::exactly(-slip(i, time, states)) : Demand{}; });
    addResponses(states);
}

void Constraints::holdWhatIsReached() {
    const std::span<const BodyState> states = world_.states;
    solver_.linearize(states);
    const std::vector<Row>& rows = solver_.rows();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (kindOf(i) == Kind::Stop) {
            modes_[i] = rows[i].error <= reach * skin(i, states) ? Mode::Held : Mode::Slack;
            bears_[i] = modes_[i] == Mode::Held;
        }
    }
}

void Constraints::arrest() {
    holdWhatIsReached();
    const std::span<BodyState> states = world_.states;
    const std::vector<Row>& rows = solver_.rows();
    solver_.solve([&](std::size_t i) { return impactDemand(i, -rows[i].rate(states)); });
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const double rate = rows[i].rate(states); std::abs(rate) * dt_ > skin(i, states)) {
            world_.dissipate(linkage_.roles()[i].from.position(states), -solver_.multiplier(i) * rate / 2);
        }
    }
    addResponses(states);
}

void Constraints::brace(std::span<const Twist> changes) {
    const std::vector<Row>& rows = solver_.rows();
    solver_.solve([&](std::size_t i) {
        const bool isParting =
            kindOf(i) == Kind::Stop && rows[i].rate(world_.states) > stillness(i, world_.states);
        return isParting ? Demand{} : impactDemand(i, -rateOf(rows[i], changes));
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
        bears_[i] = solver_.holds(i);
    }
}

void Constraints::yield(std::span<Twist> changes) {
    solver_.solve([&](std::size_t i) { return closingDemand(i, rateOf(solver_.rows()[i], changes)); });
    for (const BodyIndex body : solver_.bodies()) {
        changes[body].add(solver_.response(body), 1);
    }
}

} // namespace joule::ode
