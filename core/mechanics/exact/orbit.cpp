#include "core/mechanics/exact/two_bodies.h"

#include <cmath>

namespace joule::exact {
namespace {

/// Stumpff's cₖ(z) = Σ (−z)ʲ/(2j + k)!, for k from 0 to 3.
std::array<double, 4> stumpff(double z) {
    if (std::abs(z) > 1) {
        const double x = std::sqrt(std::abs(z));
        const double c0 = z > 0 ? std::cos(x) : std::cosh(x);
        const double c1 = (z > 0 ? std::sin(x) : std::sinh(x)) / x;
        return {c0, c1, (1 - c0) / z, (1 - c1) / z};
    }
    double c2 = 1;
    double c3 = 1;
    for (int j = 10; j > 0; --j) {
        c2 = 1 - z * c2 / ((2 * j + 1) * (2 * j + 2));
        c3 = 1 - z * c3 / ((2 * j + 2) * (2 * j + 3));
    }
    return {1 - z * c2 / 2, 1 - z * c3 / 6, c2 / 2, c3 / 6};
}

/// r″ = −μ·r/|r|³ in the universal variable s, with dt = |r|·ds. One formula serves ellipses, parabolas and
/// hyperbolas, and repulsion too.
class Orbit final : public ClosedForm {
public:
    Orbit(const Model& model, BodyIndex first, BodyIndex second)
        : pair_(model, {.body = first}, {.body = second}), distance_(glm::length(pair_.start.position)),
          outward_(glm::dot(pair_.start.position, pair_.start.velocity)) {
        const Environment& environment = model.environment;
        const Body& a = model.bodies[first];
        const Body& b = model.bodies[second];
        if (environment.softening > 0) {
            refuse("the force between the bodies is softened");
        }
        if (pair_.gravity != Vec3(0) || a.linearDrag > 0 || b.linearDrag > 0) {
            refuse("uniform gravity or drag disturbs the orbit");
        }
        if (distance_ == 0) {
            refuse("the two bodies start in one place");
        }
        const double gravitation = environment.mutualGravity ? environment.gravitationalConstant : 0;
        strength_ =
            (gravitation * a.mass * b.mass - environment.coulombConstant * a.charge * b.charge) / pair_.mass;
        binding_ = 2 * strength_ / distance_ - lengthSquared(pair_.start.velocity);
    }

    double place(double t, std::span<BodyState> states) override {
        const double period = binding_ > 0 ? 2 * pi * strength_ / std::pow(binding_, 1.5) : infinity;
        const auto [g0, g1, g2, g3] = functionsAt(solveKepler(std::fmod(t, period)));
        const double distance = distance_ * g0 + outward_ * g1 + strength_ * g2;
        const auto& [r, v] = pair_.start;
        pair_.place(
            t,
            {.position = (1 - strength_ * g2 / distance_) * r + (distance_ * g1 + outward_ * g2) * v,
             .velocity = -strength_ * g1 / (distance * distance_) * r + (1 - strength_ * g2 / distance) * v},
            states);
        return 0;
    }

    std::string name() const override { return "two-body orbit"; }

private:
    std::array<double, 4> functionsAt(double s) const {
        const auto [c0, c1, c2, c3] = stumpff(binding_ * s * s);
        return {c0, s * c1, s * s * c2, s * s * s * c3};
    }

    /// Time rises with s, so bisection cannot fail.
    double solveKepler(double t) const {
        const auto isEarly = [&](double s) {
            const auto [g0, g1, g2, g3] = functionsAt(s);
            return distance_ * g1 + outward_ * g2 + strength_ * g3 < t;
        };
        double low = 0;
        double high = t / distance_;
        while (high > 0 && isEarly(high)) {
            high *= 2;
        }
        double middle = high / 2;
        while (middle > low && middle < high) {
            (isEarly(middle) ? low : high) = middle;
            middle = (low + high) / 2;
        }
        return high;
    }

    TwoBodies pair_;
    double distance_;
    double outward_;
    /// μ, and β = 2μ/r − v², which is positive for a closed orbit.
    double strength_ = 0;
    double binding_ = 0;
};

} // namespace

std::unique_ptr<ClosedForm> makeOrbit(const Model& model, BodyIndex first, BodyIndex second) {
    return std::make_unique<Orbit>(model, first, second);
}

} // namespace joule::exact
