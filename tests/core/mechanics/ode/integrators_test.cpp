#include "tests/core/mechanics/ode/runs.h"

#include <fmt/format.h>

using namespace joule;
using namespace joule::test;

namespace {

Scene oscillator(double stiffness, double damping = 0, double origin = 0) {
    return sceneOf(fmt::format(R"({{"id": "bob", "type": "particle", "position": [{}, 0, 0]}},
        {{"id": "coil", "type": "spring", "from": "bob", "to_anchor": [{}, 0, 0], "rest_length": 1,
          "stiffness": {}, "damping": {}}})",
                               origin + 1.125, origin, stiffness, damping),
                   R"("duration": 2, "world": {"gravity": [0, 0, 0]})");
}

Scene with(const Scene& scene, const char* integrator, double dt = 1.0 / 60) {
    return withOverrides(scene, {{"solver.integrator", integrator}, {"dt", dt}});
}

double distanceBetween(const Scene& first, const Scene& second) {
    Simulation a(first);
    Simulation b(second);
    a.advanceTo(a.endTime());
    b.advanceTo(b.endTime());
    return glm::distance(a.states()[0].position, b.states()[0].position) +
           glm::distance(a.states()[0].velocity, b.states()[0].velocity) +
           glm::distance(a.states()[0].angularVelocity, b.states()[0].angularVelocity);
}

std::string divergenceOf(const Scene& scene) {
    try {
        endValue(scene, "energy.kinetic");
    } catch (const Divergence& divergence) {
        return divergence.what();
    }
    return {};
}

} // namespace

class IntegratorsTest : public QObject {
    Q_OBJECT
private slots:
    void eachHasItsOrderWithDampingTurningAndJoints() {
        const Scene tumbler =
            sceneOf(R"({"id": "b", "type": "box", "size": [1, 2, 3], "angular_velocity": [1, 2, 0.5]},
            {"id": "s", "type": "spring", "from": "b", "from_anchor": [0.5, 0, 1], "to_anchor": [0, 3, 0], "stiffness": 4})",
                    R"("duration": 1)");
        const Scene top = sceneOf(R"({"id": "b", "type": "box", "size": [1, 2, 3], "position": [1, 0, 0.5]},
            {"id": "p", "type": "pivot", "from": "b"})",
                                  R"("duration": 1)");
        const std::vector<std::pair<const char*, double>> orders{{"euler", 1},    {"symplectic_euler", 1},
                                                                 {"implicit", 1}, {"verlet", 2},
                                                                 {"rk4", 4},      {"yoshida4", 4}};
        for (const Scene& scene : {oscillator(4, 0.5), tumbler, top}) {
            for (const auto& [name, order] : orders) {
                const double coarse = distanceBetween(with(scene, name, 0.01), scene);
                const double fine = distanceBetween(with(scene, name, 0.005), scene);
                CHECK_NEAR(std::log2(coarse / fine), order, 0.15);
            }
        }
    }

    void symplecticOnesKeepAPendulumSwinging() {
        const Scene pendulum = sceneOf(R"({"id": "bob", "type": "particle", "position": [1, 0, 0]},
            {"id": "arm", "type": "rod", "from": "bob", "to_anchor": [0, 0, 0]})",
                                       R"("duration": 100)");
        for (const char* name : {"symplectic_euler", "verlet", "yoshida4"}) {
            const double early =
                largest(withOverrides(with(pendulum, name), {{"duration", 10}}), "energy.error");
            CHECK_NEAR(largest(with(pendulum, name), "energy.error") / early, 1, 0.02);
        }
    }

    void adaptiveReachesRoundOff() {
        const Scene scene = withOverrides(oscillator(1), {{"solver.tolerance", 1e-16}, {"dt", 0.5}});
        CHECK_NEAR(endValue(scene, "bob.position.x"), 1 + 0.125 * std::cos(2), 2e-15);
    }

    void adaptiveNeedsNoHintOfScale() {
        for (const double length : {1e-12, 1.0, 1e13}) {
            for (const double time : {1e-17, 1e9}) {
                // An ellipse with e = 0.75 and a = 4/7, in steps longer than its period.
                const double period = 2 * pi * std::pow(4.0 / 7, 1.5) * time;
                const Scene scene = sceneOf(
                    fmt::format(R"({{"id": "sun", "type": "particle", "fixed": true}},
                        {{"id": "p", "type": "particle", "position": [{}, 0, 0], "velocity": [0, {}, 0]}})",
                                length, 0.5 * length / time),
                    fmt::format(
                        R"("duration": {}, "dt": {}, "world": {{"gravity": [0, 0, 0], "mutual_gravity": true, "G": {}}})",
                        10 * period, 2.5 * period, std::pow(length, 3) / square(time)));
                CHECK_NEAR(endValue(scene, "p.position.y") / length, 0, 1e-9);
            }
        }
    }

    void adaptiveWorksFarFromTheOrigin() {
        for (const double origin : {1e3, 1e6, 1e9}) {
            CHECK_NEAR(endValue(oscillator(400, 0, origin), "bob.position.x") - origin,
                       1 + 0.125 * std::cos(40), 1e-11 + 1e-14 * origin);
        }
    }

    void adaptiveIsNotFooledByAForceThatIsZeroWhereItLooks() {
        const Scene scene = sceneOf(R"({"id": "p", "type": "particle"},
            {"id": "f", "type": "force", "body": "p", "magnitude": {"sine": {"amplitude": 1, "period": 0.5}}})",
                                    R"("dt": 1)");
        CHECK_NEAR(endValue(scene, "p.position.x"), 10 / (4 * pi), 1e-10);
    }

    void implicitSettlesAStiffCloth() {
        const Scene cloth = sceneOf(
            R"({"id": "c", "type": "cloth", "columns": 5, "rows": 5, "stiffness": 1e8, "pinned": "top",
            "linear_drag": 0.2, "rotation": {"axis": [1, 0, 0], "angle": 1}})",
            R"("duration": 6)");
        CHECK_NEAR(endValue(with(cloth, "implicit"), "c_3_1.position.y"), 0.5 * std::cos(1) - 1, 1e-5);
        CHECK_CONTAINS(divergenceOf(with(cloth, "rk4")), "substeps");
    }

    void hopelessRunsEndWithBodyAndCure() {
        CHECK_CONTAINS(divergenceOf(with(oscillator(1e6), "euler")), "bob");
        CHECK_CONTAINS(divergenceOf(oscillator(1e30)), "shorten dt");
        const Scene fall = sceneOf(
            R"({"id": "a", "type": "particle"}, {"id": "b", "type": "particle", "position": [1, 0, 0]})",
            R"("world": {"mutual_gravity": true, "G": 1})");
        CHECK_CONTAINS(divergenceOf(fall), "0.785398");
        CHECK_CONTAINS(divergenceOf(fall), "softening");
    }

    void tumblingKeepsEnergyAndAngularMomentum() {
        const Scene scene =
            sceneOf(R"({"id": "b", "type": "box", "size": [1, 2, 3], "angular_velocity": [0.05, 5, 0.05]})",
                    R"("duration": 30, "world": {"gravity": [0, 0, 0]})");
        CHECK_NEAR(largest(scene, "energy.error"), 0, 1e-10);
        CHECK_NEAR(endValue(scene, "world.angular_momentum.y"), 50.0 / 12, 1e-10);
        QVERIFY(largest(scene, "b.angular_velocity.x") > 0.5);
    }
};

QTEST_GUILESS_MAIN(IntegratorsTest)
#include "integrators_test.moc"
