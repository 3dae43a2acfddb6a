#include "core/math/parabola.h"
#include "core/mechanics/exact/closed_form.h"

#include <cmath>

namespace joule::exact {
namespace {

constexpr int mostBounces = 10'000'000;

/// A parabola from each bounce to the next. Bounces that shrink add up to a finite time, and then it rests.
class Bouncing final : public ClosedForm {
public:
    Bouncing(const Model& model, const ode::Colliders& colliders, BodyIndex index)
        : model_(model), colliders_(colliders), index_(index), body_(model.bodies[index]),
          arc_{.start = model.start[index]} {}

    double place(double elapsed, std::span<BodyState> states) override {
        if (elapsed < arc_.time) {
            arc_ = {.start = model_.start[index_]};
        }
        for (int bounces = 0;; ++bounces) {
            const auto [flight, plane] = nextBounce();
            if (arc_.time + flight > elapsed) {
                break;
            }
            if (bounces == mostBounces) {
                refuse(colliders_.describe({.a = index_, .plane = plane}, "is wedged against"));
            }
            arc_.start = along(flight);
            arc_.time += flight;
            bounce(plane);
        }
        states[index_] = along(elapsed - arc_.time);
        return arc_.dissipated;
    }

    std::string name() const override { return "bouncing ball"; }
    Vec3 borne() const override { return arc_.borne; }

private:
    struct Arc {
        BodyState start{};
        double time = 0;
        double dissipated = 0;
        Vec3 borne{0};
        std::optional<std::size_t> restsOn{};
    };

    Vec3 acceleration() const { return model_.environment.gravity - arc_.borne; }

    BodyState along(double t) const {
        BodyState state = spunOn(arc_.start, t);
        state.position += t * (state.velocity + acceleration() * (t / 2));
        state.velocity += acceleration() * t;
        return state;
    }

    /// How long until it comes down on a plane, and which.
    std::pair<double, std::size_t> nextBounce() const {
        std::pair<double, std::size_t> next{infinity, 0};
        for (std::size_t i = 0; i < colliders_.planes().size(); ++i) {
            const Ground& plane = colliders_.planes()[i];
            const double height =
                std::max(0.0, glm::dot(arc_.start.position - plane.point, plane.normal) - body_.radius);
            if (i != arc_.restsOn) {
                const double rate = glm::dot(arc_.start.velocity, plane.normal);
                next = std::min(next, {timeToClose(height, rate, glm::dot(acceleration(), plane.normal)), i});
            }
        }
        return next;
    }

    Vec3 slipOn(const Vec3& normal) const {
        const Vec3 velocity =
            arc_.start.velocity - glm::cross(arc_.start.angularVelocity, body_.radius * normal);
        return velocity - glm::dot(velocity, normal) * normal;
    }

    void bounce(std::size_t plane) {
        const ode::Pair pair{.a = index_, .plane = plane};
        const Surface surface = colliders_.surface(pair);
        const Ground& ground = colliders_.planes()[plane];
        const Vec3& normal = ground.normal;
        BodyState& state = arc_.start;
        state.position -= (glm::dot(state.position - ground.point, normal) - body_.radius) * normal;
        const double approach = -glm::dot(state.velocity, normal);
        const double kick = (1 + surface.restitution) * approach;
        state.velocity += kick * normal;
        arc_.dissipated += body_.mass * (1 - square(surface.restitution)) * square(approach) / 2;
        // Friction changes the slip of a solid ball 7/2 times as much as the velocity of its centre.
        const double lever = body_.mass * body_.radius * body_.inverseInertia.z;
        const double gain = 1 + lever * body_.radius;
        const Vec3 slip = slipOn(normal);
        if (const double speed = glm::length(slip); speed > 0) {
            const double change = std::min(surface.friction * kick, speed / gain);
            state.velocity -= slip * (change / speed);
            state.angularVelocity += glm::cross(normal, slip) * (lever * change / speed);
            arc_.dissipated += body_.mass * change * (speed - gain * change / 2);
        }
        const Vec3& gravity = model_.environment.gravity;
        const double weight = -glm::dot(gravity, normal);
        arc_.borne = Vec3(0);
        arc_.restsOn.reset();
        if (weight > 0 && surface.restitution * approach <= 1e-14 * weight * arc_.time) {
            arc_.borne = -weight * normal;
            arc_.restsOn = plane;
            const double speed = glm::length(state.velocity) + weight * arc_.time;
            const bool rubs =
                glm::length(slipOn(normal)) > 1e-9 * speed || glm::length(acceleration()) > 1e-12 * weight;
            const bool isBraked = body_.surface.rollingResistance + ground.surface.rollingResistance > 0 &&
                                  state.angularVelocity != Vec3(0);
            if ((rubs && surface.friction > 0) || isBraked) {
                refuse(colliders_.describe(pair, "ends up rubbing on"));
            }
        }
    }

    const Model& model_;
    const ode::Colliders& colliders_;
    BodyIndex index_;
    const Body& body_;
    Arc arc_;
};

} // namespace

std::unique_ptr<ClosedForm> makeBouncing(const Model& model, const ode::Colliders& colliders,
                                         BodyIndex body) {
    return std::make_unique<Bouncing>(model, colliders, body);
}

} // namespace joule::exact
