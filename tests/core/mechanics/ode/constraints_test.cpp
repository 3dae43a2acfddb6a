#include "core/math/random.h"
#include "tests/core/mechanics/ode/runs.h"

#include <fmt/format.h>
#include <glm/vec4.hpp>

using namespace joule;
using namespace joule::test;

namespace {

/// Lagrange's equations in the two angles from the vertical, by RK4 in very small steps.
struct DoublePendulum {
    double m1, m2, l1, l2;

    /// Of the two angles and their rates.
    glm::dvec4 rate(const glm::dvec4& y) const {
        const double c = std::cos(y.x - y.y);
        const double s = std::sin(y.x - y.y);
        const double first = -m2 * l2 * square(y.w) * s - (m1 + m2) * gravity * std::sin(y.x);
        const double second = l1 * square(y.z) * s - gravity * std::sin(y.y);
        const double determinant = m1 + m2 * square(s);
        return {y.z, y.w, (first - m2 * c * second) / (l1 * determinant),
                ((m1 + m2) * second - c * first) / (l2 * determinant)};
    }

    glm::dvec4 after(glm::dvec4 y, double time) const {
        constexpr int steps = 40'000;
        const double h = time / steps;
        for (int i = 0; i < steps; ++i) {
            const glm::dvec4 k1 = rate(y);
            const glm::dvec4 k2 = rate(y + h / 2 * k1);
            const glm::dvec4 k3 = rate(y + h / 2 * k2);
            y += h / 6 * (k1 + 2.0 * (k2 + k3) + rate(y + h * k3));
        }
        return y;
    }

    Vec3 upper(const glm::dvec4& y) const { return l1 * Vec3(std::sin(y.x), -std::cos(y.x), 0); }
    Vec3 lower(const glm::dvec4& y) const { return upper(y) + l2 * Vec3(std::sin(y.y), -std::cos(y.y), 0); }
};

/// 1 m long and level, with its left end at the origin.
Scene plank(const char* hinge, const char* settings) {
    return sceneOf(
        fmt::format(R"({{"id": "b", "type": "box", "size": [1, 0.1, 0.1], "position": [0.5, 0, 0]}},
        {{"id": "h", "type": "hinge", "from": "b", {}}})",
                    hinge),
        settings);
}
constexpr double plankInertia = 1.01 / 12 + 0.25;

} // namespace

class ConstraintsTest : public QObject {
    Q_OBJECT
private slots:
    void doublePendulumFollowsItsTwoAngleEquations() {
        Random random(7);
        for (int trial = 0; trial < 6; ++trial) {
            const DoublePendulum pendulum{random.uniform(0.5, 3), random.uniform(0.5, 3),
                                          random.uniform(0.5, 2), random.uniform(0.5, 2)};
            const glm::dvec4 start{random.uniform(-3, 3), random.uniform(-3, 3), 0, 0};
            Simulation simulation(withOverrides(
                sceneOf(
                    R"({"id": "a", "type": "particle", "position": [1, 0]}, {"id": "b", "type": "particle", "position": [2, 0]},
                    {"id": "r", "type": "rod", "from": "a", "to_anchor": [0, 0, 0]}, {"id": "s", "type": "rod", "from": "a", "to": "b"})"),
                {{"a.mass", pendulum.m1},
                 {"b.mass", pendulum.m2},
                 {"a.position", pendulum.upper(start)},
                 {"b.position", pendulum.lower(start)},
                 {"world.planar", trial % 2 == 0}}));
            simulation.advanceTo(4);
            CHECK_NEAR(
                glm::distance(simulation.states()[1].position, pendulum.lower(pendulum.after(start, 4))), 0,
                1e-8);
            CHECK_NEAR(simulation.read("s.length"), pendulum.l2, 1e-13);
        }
    }

    void tensionAndAccelerationAreOfTheInstant() {
        Simulation simulation(sceneOf(R"({"id": "bob", "type": "particle", "position": [2, 0, 0], "mass": 3},
            {"id": "arm", "type": "rod", "from": "bob", "to_anchor": [0, 0, 0]})"));
        for (const double time : {0.0, 0.3, 0.8}) {
            simulation.advanceTo(time);
            const double sine = -simulation.read("bob.position.y") / 2;
            CHECK_NEAR(simulation.read("arm.force"), 3 * 3 * gravity * sine, 1e-9);
            CHECK_NEAR(simulation.read("bob.acceleration.y"), gravity * (3 * square(sine) - 1), 1e-9);
        }
    }

    void ropeLetsGoAndJerks() {
        // With v² = 3.5·g·L at the bottom it goes slack 30° above the level, and lands at the bottom again.
        const Scene scene =
            withOverrides(sceneOf(R"({"id": "bob", "type": "particle", "position": [0, -1, 0]},
            {"id": "line", "type": "rope", "from": "bob", "to_anchor": [0, 0, 0]})",
                                  R"("duration": 3)"),
                          {{"bob.velocity.x", std::sqrt(3.5 * gravity)}});
        CHECK_NEAR(endValue(scene, "energy.dissipated"), (3.5 - 0.125) * gravity / 2, 1e-7);
        CHECK_NEAR(rangeOf(scene, "line.force").low, 0, 1e-12);
        CHECK_NEAR(rangeOf(scene, "line.length").high, 1, 1e-12);
        CHECK_NEAR(largest(scene, "energy.error"), 0, 1e-9);
    }

    void ropesInARowDoNotChatterForEver() {
        const Scene scene = sceneOf(R"({"id": "c", "type": "chain", "link": "rope", "count": 20})",
                                    R"("duration": 3, "solver": {"method": "ode"})");
        CHECK_NEAR(endValue(scene, "energy.error"), 0, 1e-8);
    }

    void redundantRopesShareTheLoad() {
        std::string objects =
            R"({"id": "seat", "type": "box", "size": [2, 0.1, 2], "position": [0, -2, 0], "mass": 8})";
        for (int corner = 0; corner < 4; ++corner) {
            objects += fmt::format(
                R"(, {{"id": "r{0}", "type": "rope", "from": "seat", "from_anchor": [{1}, 0, {2}], "to_anchor": [{1}, 0, {2}]}})",
                corner, corner % 2 * 2 - 1, corner / 2 * 2 - 1);
        }
        CHECK_NEAR(endValue(sceneOf(objects), "r2.force"), 2 * gravity, 1e-3);
        CHECK_NEAR(
            largest(withOverrides(sceneOf(objects), {{"seat.velocity", Vec3(2, 0, 1)}}), "energy.error"), 0,
            1e-9);
    }

    void rodOfAnotherLengthSnapsAndIsBooked() {
        const Scene scene =
            sceneOf(R"({"id": "b", "type": "particle", "position": [0, -3, 0], "velocity": [0, 2, 0]},
            {"id": "r", "type": "rod", "from": "b", "to_anchor": [0, 0, 0], "length": 1})");
        CHECK_NEAR(endValue(scene, "b.position.y"), -1, 1e-14);
        CHECK_NEAR(endValue(scene, "energy.supplied"), 2 * gravity, 1e-12);
        CHECK_NEAR(endValue(scene, "energy.dissipated"), 2, 1e-12);
    }

    void hingeStopsAtItsLimit() {
        const Scene scene = plank(R"("limits": [-1, 1])", R"("duration": 2)");
        CHECK_NEAR(valueAt(scene, "h.force", 1e-9), gravity * (1 - 0.25 / plankInertia), 1e-9);
        CHECK_NEAR(rangeOf(scene, "h.angle").low, -1, 1e-11);
        CHECK_NEAR(endValue(scene, "energy.dissipated"), gravity * 0.5 * std::sin(1), 1e-9);
        CHECK_NEAR(endValue(scene, "h.force"), gravity, 1e-9);
    }

    void motorSpinsUpAtItsTorqueAndThenHoldsItsSpeed() {
        const Scene scene =
            plank(R"("motor_speed": 6, "motor_torque": 2, "axis": [0, 1, 0])", R"("duration": 3)");
        CHECK_NEAR(valueAt(scene, "h.rate", 0.5), 1 / plankInertia, 1e-10);
        CHECK_NEAR(valueAt(scene, "h.torque", 0.5), 2, 1e-12);
        CHECK_NEAR(endValue(scene, "h.angle"), 6 * (3 - 1.5 * plankInertia), 1e-8);
        CHECK_NEAR(endValue(scene, "energy.supplied"), 18 * plankInertia, 1e-8);
    }

    void motorFollowsASignalUntilItIsTooWeak() {
        const char* const sine =
            R"("motor_speed": {"sine": {"amplitude": 5, "period": 2}}, "motor_torque": 20)";
        const Scene strong = plank(sine, R"("duration": 2.5)");
        CHECK_NEAR(endValue(strong, "h.angle"), 5 / pi, 1e-7);
        const Scene weak = withOverrides(strong, {{"h.motor_torque", 6}});
        CHECK_NEAR(largest(weak, "h.torque"), 6, 1e-9);
        CHECK_NEAR(largest(weak, "energy.error"), 0, 1e-7);
    }

    void brakedHingeAtItsLimitStaysQuietFarFromTheOrigin() {
        const Scene scene = sceneOf(
            R"({"id": "a", "type": "ball", "radius": 0.2, "position": [1e4, 0], "velocity": [-2, 2.5], "angular_velocity": [0, 0, -2]},
            {"id": "b", "type": "ball", "radius": 0.3, "position": [10001.2, 0.1], "velocity": [1, -1.6], "angular_velocity": [0, 0, -4]},
            {"id": "h", "type": "hinge", "from": "b", "to": "a", "position": [10001.7, 0.7], "limits": [-0.02, 0], "motor_torque": 200})",
            R"("solver": {"method": "ode"}, "world": {"planar": true, "gravity": [0, 0]})");
        CHECK_NEAR(endValue(scene, "h.rate"), 0, 1e-9);
        CHECK_NEAR(endValue(scene, "energy.error"), 0, 1e-8);
    }

    void topKeepsWhatItShould() {
        const Scene scene =
            sceneOf(R"({"id": "b", "type": "box", "size": [0.4, 0.1, 0.3], "position": [0, 0.3, 0],
            "angular_velocity": [1, 30, 0], "velocity": [0, 0, 0.3]}, {"id": "tip", "type": "pivot", "from": "b"})",
                    R"("duration": 5)");
        const Interval momentum = rangeOf(scene, "world.angular_momentum.y");
        CHECK_NEAR(momentum.low, momentum.high, 1e-11);
        CHECK_NEAR(largest(scene, "energy.error"), 0, 1e-10);
    }
};

QTEST_GUILESS_MAIN(ConstraintsTest)
#include "constraints_test.moc"
