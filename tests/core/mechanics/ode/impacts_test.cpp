#include "core/math/random.h"
#include "core/scene/json.h"
#include "tests/core/mechanics/ode/runs.h"

#include <fmt/format.h>

using namespace joule;
using namespace joule::test;

namespace {

const std::string adrift = R"("solver": {"method": "ode"}, "world": {"gravity": [0, 0, 0]})";

std::string elastic(const std::string& id, double radius, const Vec3& position,
                    const Vec3& velocity = Vec3(0)) {
    return fmt::format(
        R"({{"id": "{}", "type": "ball", "radius": {}, "position": {}, "velocity": {}, "restitution": 1, "friction": 0}})",
        id, radius, writeJson(position), writeJson(velocity));
}

EngineReport reportAfter(const Scene& scene) {
    Simulation simulation(scene);
    simulation.advanceTo(simulation.endTime());
    return simulation.report();
}

Scene onFloor(const char* objects, const char* settings = R"("duration": 3)") {
    return sceneOf(fmt::format(R"({{"id": "floor", "type": "ground"}}, {})", objects), settings);
}

} // namespace

class ImpactsTest : public QObject {
    Q_OBJECT
private slots:
    void bounceAddsNoErrorToTheIntegrators() {
        const Scene drop = onFloor(
            R"({"id": "b", "type": "ball", "radius": 0.1, "position": [0, 1.1, 0], "restitution": 1})",
            R"("duration": 20, "dt": 0.3)");
        const double fall = std::sqrt(2 / gravity);
        for (const char* name : {"verlet", "rk4", "yoshida4", "adaptive"}) {
            CHECK_NEAR(endValue(withOverrides(drop, {{"solver.integrator", name}}), "b.position.y"),
                       1.1 - gravity / 2 * square(std::remainder(20, 2 * fall)), 1e-9);
        }
    }

    void frictionTurnsSlipIntoSpin() {
        const Scene gripping = sceneOf(R"({"id": "floor", "type": "ground"},
            {"id": "b", "type": "ball", "radius": 0.5, "position": [0, 1, 0], "velocity": [7, -10, 0]})",
                                       adrift);
        CHECK_NEAR(endValue(gripping, "b.velocity.x"), 5, 1e-12);
        CHECK_NEAR(endValue(gripping, "b.angular_velocity.z"), -10, 1e-12);
        CHECK_NEAR(endValue(gripping, "energy.dissipated"), 18 + 7, 1e-11);
        const Scene sliding = withOverrides(gripping, {{"b.friction", 0.005}});
        CHECK_NEAR(endValue(sliding, "b.velocity.x"), 7 - 0.05 * 18, 1e-12);
    }

    void ballSetsABoxSpinning() {
        const Scene scene = sceneOf(elastic("b", 0.1, {-2, 0.25, 0}, {1, 0, 0}) +
                                        R"(, {"id": "x", "type": "box", "size": [1, 1, 1]})",
                                    adrift + R"(, "duration": 1.41)");
        const double impulse = 2 / (2 + 6 * square(0.25));
        CHECK_NEAR(endValue(scene, "x.velocity.x"), impulse, 1e-12);
        CHECK_NEAR(endValue(scene, "x.angular_velocity.z"), -6 * 0.25 * impulse, 1e-12);
    }

    void nothingTunnelsAtAnyScale() {
        for (const double size : {1e-9, 1.0, 1e6}) {
            const Scene scene = sceneOf(
                fmt::format(
                    R"({{"id": "p", "type": "particle", "position": [{}, 0, 0], "velocity": [{}, 0, 0]}},
                {{"id": "sheet", "type": "box", "size": {}, "fixed": true}})",
                    -size, 1e4 * size, writeJson(size * Vec3(2e-6, 1, 1))),
                adrift + R"(, "duration": 0.01)");
            CHECK_NEAR(endValue(scene, "p.position.x") / size, -99 - 2e-6, 1e-9);
        }
    }

    void grazeWithinOneStepIsFound() {
        // Both ends of the step lie far below the ceiling, which the top of the parabola passes by 0.1 mm.
        const Scene scene =
            sceneOf(R"({"id": "ceiling", "type": "ground", "position": [0, 4.9049, 0], "normal": [0, -1, 0]},
            {"id": "p", "type": "particle", "velocity": [0, 9.81, 0], "restitution": 0.5})",
                    R"("duration": 2, "dt": 2, "solver": {"method": "ode"})");
        CHECK_NEAR(endValue(scene, "energy.dissipated"), 0.75 * gravity * 1e-4, 1e-10);
    }

    void symmetricImpactStaysSymmetric() {
        const Scene scene = sceneOf(fmt::format("{}, {}, {}", elastic("cue", 1, {-5, 0, 0}, {1, 0, 0}),
                                                elastic("a", 1, {0, 1, 0}), elastic("b", 1, {0, -1, 0})),
                                    adrift);
        CHECK_NEAR(endValue(scene, "cue.velocity.x"), -0.2, 1e-12);
        CHECK_NEAR(endValue(scene, "cue.velocity.y"), 0, 1e-12);
        CHECK_NEAR(endValue(scene, "world.collisions"), 2, 0);
    }

    void cradlePassesTheBlowAlong() {
        for (const char* link : {"rod", "rope"}) {
            std::string objects;
            for (int i = 0; i < 5; ++i) {
                objects += fmt::format(
                    R"({0}{1}, {{"id": "l{2}", "type": "{3}", "from": "b{2}", "to_anchor": [{4}, 0, 0]}})",
                    i == 0 ? "" : ",",
                    elastic(fmt::format("b{}", i), 0.1, i == 0 ? Vec3(-0.6, -0.8, 0) : Vec3(0.2 * i, -1, 0)),
                    i, link, 0.2 * i);
            }
            const Scene scene = sceneOf(objects, R"("solver": {"method": "ode"})");
            CHECK_NEAR(largest(scene, "b2.speed"), 0, 1e-9);
            CHECK_NEAR(rangeOf(scene, "b4.position.y", 5).high, -0.8, 1e-4);
            CHECK_NEAR(largest(scene, "energy.error"), 0, 1e-10);
        }
    }

    void paddleInARoomLosesNoBallAndNoJoule() {
        Random random(5);
        for (int trial = 0; trial < 4; ++trial) {
            std::string objects =
                R"({"id": "paddle", "type": "box", "size": [2.4, 0.05, 3], "mass": 50, "angular_velocity": [0, 0, 25]},
                {"id": "axle", "type": "hinge", "from": "paddle"})";
            for (int i = 0; i < 8; ++i) {
                objects +=
                    "," + elastic(fmt::format("b{}", i), 0.1, {1.7, 1.7, 0.4 * i - 1.5},
                                  {random.uniform(-40, 40), random.uniform(-40, 40), random.uniform(-9, 9)});
            }
            Scene scene = sceneOf(
                objects,
                R"("duration": 2, "solver": {"method": "ode"}, "world": {"bounds": {"min": [-2, -2, -2], "max": [2, 2, 2]}})");
            setPath(scene, "b0.friction", 0.7);
            QVERIFY(endValue(scene, "world.collisions") > 20);
            CHECK_NEAR(largest(scene, "world.overlap"), 0, 1e-11);
            CHECK_NEAR(largest(scene, "energy.error"), 0, 1e-8);
        }
    }

    void handsOverWhatLasts() {
        const Scene ball = onFloor(
            R"({"id": "b", "type": "ball", "radius": 0.1, "position": [0, 1.1, 0], "restitution": 0.5})");
        CHECK_CONTAINS(reportAfter(ball).reason, "t = 1.354");
        CHECK_CONTAINS(reportAfter(ball).reason, "b comes to rest on floor");
        CHECK_NEAR(endValue(ball, "energy.dissipated"), gravity, 1e-3);
        CHECK_CONTAINS(reportAfter(withOverrides(ball, {{"b.position.y", 0.1}})).reason, "b rests on floor");
        CHECK_CONTAINS(reportAfter(withOverrides(ball, {{"b.position.y", 0.05}})).reason, "b overlaps floor");
        const Scene box = onFloor(
            R"({"id": "x", "type": "box", "size": [1, 1, 1], "position": [0, 3, 0], "angular_velocity": [1, 2, 3]})");
        CHECK_CONTAINS(reportAfter(box).reason, "x is about to touch floor");
    }

    void clothAndSpringLandWithoutStalling() {
        const Scene cloth = onFloor(
            R"({"id": "c", "type": "cloth", "columns": 6, "rows": 6, "pinned": "none", "position": [0, 1, 0],
            "restitution": 1, "rotation": {"axis": [1, 0, 0], "angle": 1.4}})");
        QVERIFY(rangeOf(cloth, "c_1_1.position.y").low > -1e-3);
        const Scene bob = onFloor(R"({"id": "p", "type": "particle", "position": [0, 0.5, 0]},
            {"id": "s", "type": "spring", "from": "p", "to_anchor": [0, 1.5, 0], "stiffness": 5, "damping": 3})",
                                  R"("duration": 20)");
        CHECK_NEAR(endValue(bob, "p.position.y"), 0, 1e-3);
    }
};

QTEST_GUILESS_MAIN(ImpactsTest)
#include "impacts_test.moc"
