#include "core/mechanics/exact/closed_form.h"
#include "core/mechanics/ode/turning.h"

#include <cmath>

namespace joule::exact {
namespace {

/// With z = γ·t: (1 − e⁻ᶻ)/z, (e⁻ᶻ − 1 + z)/z², and so on. A series keeps the digits for a small z.
double decayed(int order, double z) {
    if (z > 1) {
        double value = std::exp(-z);
        double factorial = 1;
        for (int k = 1; k <= order; ++k) {
            value = (1 / factorial - value) / z;
            factorial *= k;
        }
        return value;
    }
    double sum = 1;
    for (int k = order + 20; k > order; --k) {
        sum = 1 - z * sum / k;
    }
    return sum / std::tgamma(order + 1);
}

class Flight final : public ClosedForm {
public:
    Flight(const Model& model, BodyIndex body)
        : start_(model.start[body]), gravity_(model.environment.gravity), body_(body),
          drag_(model.bodies[body].linearDrag), rate_(drag_ / model.bodies[body].mass) {}

    double place(double t, std::span<BodyState> states) override {
        const double z = rate_ * t;
        const Vec3& v = start_.velocity;
        const Vec3 fall = gravity_ * t;
        const double first = decayed(1, z);
        BodyState& state = states[body_] = spunOn(start_, t);
        state.position += t * (v * first + fall * decayed(2, z));
        state.velocity = v * std::exp(-z) + fall * first;
        // c·∫v² dt
        return drag_ * t *
               (lengthSquared(v) * decayed(1, 2 * z) + glm::dot(v, fall) * square(first) +
                lengthSquared(fall) * (4 * decayed(3, 2 * z) - 2 * decayed(3, z)));
    }

    std::string name() const override {
        if (drag_ > 0) {
            return "linear drag";
        }
        return glm::cross(start_.velocity, gravity_) == Vec3(0) ? "free fall" : "projectile";
    }

private:
    BodyState start_;
    Vec3 gravity_;
    BodyIndex body_;
    double drag_;
    double rate_;
};

} // namespace

BodyState spunOn(BodyState state, double elapsed) {
    state.rotation = ode::turned(state.rotation, state.angularVelocity * elapsed);
    state.angle += state.angularVelocity.z * elapsed;
    return state;
}

std::unique_ptr<ClosedForm> makeFlight(const Model& model, BodyIndex body) {
    return std::make_unique<Flight>(model, body);
}

} // namespace joule::exact
