#include "core/mechanics/exact/two_bodies.h"

#include <cmath>

namespace joule::exact {
namespace {

/// u″ + 2γ·u′ + ω²·u = 0, with u measured from where the spring balances gravity.
class Oscillator final : public ClosedForm {
public:
    Oscillator(const Model& model, const Spring& spring)
        : pair_(model, spring.from, spring.to), stiffness_(spring.stiffness),
          frequencySquared_(spring.stiffness / pair_.mass) {
        const std::string& id = model.idOf(spring.object);
        double drag = 0;
        for (const Anchor& end : {spring.from, spring.to}) {
            if (canMove(model, end.body)) {
                drag += model.bodies[end.body].linearDrag;
                if (end.point != Vec3(0)) {
                    refuse(id + " holds a body off its centre");
                }
            }
        }
        if (stiffness_ == 0 || (drag > 0 && pair_.bothMove())) {
            refuse(id + (stiffness_ == 0 ? " has no stiffness" : " joins two moving bodies with drag"));
        }
        const double length = glm::length(pair_.start.position);
        const Vec3 axis = length > 0 ? pair_.start.position / length : Vec3(0);
        const auto isAlong = [&](const Vec3& v) {
            return glm::length(v - glm::dot(v, axis) * axis) <= 1e-12 * glm::length(v);
        };
        // Only a spring of no length and no damper is linear in every direction.
        if ((spring.restLength > 0 || spring.damping > 0) &&
            !(isAlong(pair_.start.velocity) && isAlong(pair_.gravity))) {
            refuse(id + " swings as well as stretches");
        }
        decay_ = (spring.damping + drag) / (2 * pair_.mass);
        balance_ = spring.restLength * axis + pair_.gravity / frequencySquared_;
        constexpr int samples = 1000;
        for (int i = 0; spring.restLength > 0 && i <= samples; ++i) {
            const double t = 2 * pi / std::sqrt(frequencySquared_) * i / samples;
            if (glm::dot(balance_ + swing(t).position, axis) <= 0) {
                refuse("the ends of " + id + " pass through each other");
            }
        }
    }

    double place(double t, std::span<BodyState> states) override {
        const Relative now = swing(t);
        pair_.place(t, {.position = balance_ + now.position, .velocity = now.velocity}, states);
        return decay_ > 0 ? energy(swing(0)) - energy(now) : 0; // which is what c·∫u′² dt comes to
    }

    std::string name() const override { return decay_ > 0 ? "damped oscillator" : "oscillator"; }

private:
    double energy(const Relative& u) const {
        return (pair_.mass * lengthSquared(u.velocity) + stiffness_ * lengthSquared(u.position)) / 2;
    }

    /// e^(−γt)·cos βt and e^(−γt)·sin βt / β with β² = ω² − γ², which turn hyperbolic when overdamped.
    std::pair<double, double> waves(double t) const {
        const double excess = frequencySquared_ - square(decay_);
        const double beta = std::sqrt(std::abs(excess));
        if (excess >= 0) {
            const double envelope = std::exp(-decay_ * t);
            return {envelope * std::cos(beta * t), envelope * (beta > 0 ? std::sin(beta * t) / beta : t)};
        }
        const double slow = std::exp(-frequencySquared_ / (beta + decay_) * t);
        const double gone = -std::expm1(-2 * beta * t);
        return {slow * (1 - gone / 2), slow * gone / (2 * beta)};
    }

    Relative swing(double t) const {
        const auto [cosine, sine] = waves(t);
        const Vec3 u = pair_.start.position - balance_;
        const Vec3& v = pair_.start.velocity;
        return {.position = u * cosine + (v + decay_ * u) * sine,
                .velocity = v * cosine - (decay_ * v + frequencySquared_ * u) * sine};
    }

    TwoBodies pair_;
    double stiffness_;
    double frequencySquared_;
    double decay_ = 0;
    Vec3 balance_{0};
};

} // namespace

std::unique_ptr<ClosedForm> makeOscillator(const Model& model, const Spring& spring) {
    return std::make_unique<Oscillator>(model, spring);
}

} // namespace joule::exact
