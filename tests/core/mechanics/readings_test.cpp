#include "tests/core/mechanics/contact/scenes.h"

using namespace joule;
using namespace joule::test;

namespace {

/// What a channel reads after one step of a second.
double afterOneStep(Scene scene, const char* method, const char* channel) {
    setPath(scene, "solver.method", method);
    setPath(scene, "dt", 1.0);
    Simulation run(scene);
    const Probe probe = run.probe(channel);
    run.step();
    return probe();
}

} // namespace

/// Channels that mean the same whichever method runs.
class ReadingsTest : public QObject {
    Q_OBJECT

private slots:
    void supportCountsWhatPushesAgainstGravity() {
        // Within the step it bounces off the floor, and then off the ceiling.
        const auto ball =
            R"({"id": "b", "type": "particle", "position": [0, 0.5, 0], "velocity": [0, -2, 0]})";
        Scene scene = contactScene(ball, 1, R"("bounds": {"min": [-1, 0, -1], "max": [1, 1, 1]})");
        for (const char* method : {"events", "ode", "contact"}) {
            setPath(scene, "world.gravity.y", -0.01);
            CHECK_NEAR(afterOneStep(scene, method, "b.support_force"), 2 * std::sqrt(4.01), 1e-9);
            CHECK_NEAR(afterOneStep(scene, method, "b.contact_force.y"),
                       2 * (std::sqrt(4.01) - std::sqrt(3.99)), 1e-9);
            setPath(scene, "world.gravity.y", 0.0);
            QCOMPARE(afterOneStep(scene, method, "b.support_force"), 0.0);
        }
    }

    void wrappingAroundIsNoPassThroughATarget() {
        Finished run(sceneOf(
            R"({"id": "b", "type": "ball", "radius": 0.1, "position": [1, 0, 0], "velocity": [1, 0, 0]},
            {"id": "t", "type": "target", "radius": 0.4})",
            R"("duration": 4, "world": {"gravity": [0, 0, 0],
            "bounds": {"min": [-2, -2, -2], "max": [2, 2, 2], "periodic": true}})"));
        QCOMPARE(run.read("t.hits"), 1.0);
        CHECK_NEAR(run.read("t.time_inside"), 1, 1e-9);
    }

    void aPlanarTargetLiesInThePlane() {
        const Scene scene =
            sceneOf(R"({"id": "b", "type": "particle", "position": [-1, 0, 3], "velocity": [1, 0, 0]},
            {"id": "t", "type": "target", "radius": 0.5, "position": [0, 0, 3]})",
                    R"("duration": 2, "world": {"gravity": [0, 0, 0], "planar": true})");
        CHECK_NEAR(endValue(scene, "t.time_inside"), 1, 1e-9);
    }
};

QTEST_GUILESS_MAIN(ReadingsTest)
#include "readings_test.moc"
