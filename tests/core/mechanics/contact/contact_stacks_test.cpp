#include "tests/core/mechanics/contact/scenes.h"
#include "tests/support/allocation_counter.h"

#include <tbb/global_control.h>

using namespace joule;
using namespace joule::test;

namespace {

constexpr auto cube = R"({"id": "box", "type": "box", "size": [1, 1, 1], "position": [0, 0.5, 0]})";
constexpr auto slab = R"({"id": "box", "type": "box", "size": [1, 0.2, 1], "position": [0, 0.1, 0]})";
constexpr auto shot = R"({"id": "shot", "type": "ball", "radius": 0.4, "mass": 20, "position": [-8, 0.4, 0],
    "velocity": [4, 0, 0], "friction": 0, "restitution": 0})";
constexpr auto wrecker = R"({"id": "shot", "type": "ball", "radius": 2, "mass": 40, "position": [0, 5, -3],
    "velocity": [0, 0, 15]})";

std::string column(int count, double size = 1, double far = 0) {
    return fmt::format(R"({{"id": "floor", "type": "ground", "position": [0, {3}, 0]}},
        {{"id": "b", "type": "stack", "count": {0}, "size": [{1}, {1}, {1}], "stagger": {2},
          "position": [{3}, {4}, {3}]}})",
                       count, size, 0.02 * size, far, far + count * size / 2);
}

std::string pyramid(int rows) {
    return onFloor(fmt::format(R"({{"id": "b", "type": "pyramid", "rows": {}, "position": [0, {}, 0]}})",
                               rows, rows / 2.0));
}

Scene sleepy(Scene scene) {
    setPath(scene, "solver.sleep", true);
    return scene;
}

} // namespace

class ContactStacksTest : public QObject {
    Q_OBJECT

private slots:
    void columnStandsAtAnySizeAndPlace() {
        for (const auto& [size, far] : {std::pair(1.0, 0.0), {1e-3, 0}, {100, 0}, {0.1, 1e6}}) {
            Finished run(contactScene(column(50, size, far), 3));
            CHECK_NEAR(run.read("world.drift"), 0, 1e-6 * size);
            CHECK_NEAR(run.read("b_1.support_force"), 50 * g, 1e-4);
        }
    }

    void forcesAreTrueFromTheFirstInstant() {
        Simulation run(contactScene(column(6), 1));
        CHECK_NEAR(run.read("b_1.support_force"), 6 * g, 1e-3);
        run.advanceTo(0.5);
        CHECK_NEAR(run.read("b_4.support_force"), 3 * g, 1e-6);
        CHECK_NEAR(run.read("b_4.contact_force.y"), g, 1e-6);
        QCOMPARE(run.read("world.contacts"), 24.0);
    }

    void firstForcesCountDrivesAndMotors() {
        const auto supportUnder = [](std::string_view magnitude) {
            const auto press =
                R"({}, {{"id": "press", "type": "force", "body": "box", "direction": [0, -1, 0],
                "magnitude": {}}}, {{"id": "scale", "type": "sensor", "measures": {{"channel": "box.support_force"}}}})";
            Simulation run(contactScene(fmt::format(fmt::runtime(press), onFloor(cube), magnitude), 1));
            return run.read("box.support_force");
        };
        CHECK_NEAR(supportUnder("5"), g + 5, 1e-3);
        CHECK_NEAR(supportUnder(R"({"channel": "box.position.y", "gain": 4})"), g + 2, 1e-3);
        // A force that is fed back has no step before it to come from, and is no loop either.
        CHECK_NEAR(supportUnder(R"({"channel": "scale.reading", "gain": 0.5, "offset": 3})"), g + 3, 1e-3);

        Simulation arm(contactScene(onFloor(cube) + R"(, {"id": "arm", "type": "box", "size": [1, 0.1, 0.1],
            "position": [0.5, 3, 0]}, {"id": "motor", "type": "hinge", "from": "arm", "position": [0, 3, 0], "motor_torque": 20})",
                                    1));
        CHECK_NEAR(arm.read("box.support_force"), g, 1e-3);
        CHECK_NEAR(arm.read("motor.torque"), g / 2, 1e-3);
    }

    void cornersShareALoadEvenly() {
        Finished run(contactScene(onFloor(cube), 0.5));
        const Frame frame = run.frame();
        QCOMPARE(frame.contacts.size(), 4U);
        for (const ContactPoint& point : frame.contacts) {
            CHECK_NEAR(point.force.y, g / 4, 1e-6);
        }
    }

    void stepsOfAnyLengthDisturbNothing() {
        for (const auto& [objects, drift] : {std::pair(column(20), 1e-7), {pyramid(16), 0.01}}) {
            Simulation run(contactScene(objects, 2));
            for (int i = 1; i < 60; ++i) {
                run.advanceTo(i / 60.0 + std::pow(10.0, -2 - i % 10));
            }
            CHECK_NEAR(run.read("world.drift"), 0, drift);
            CHECK_NEAR(run.read("energy.kinetic"), 0, square(drift) * 10);
        }
    }

    void redundantContactsCarryAHeavyLoad() {
        const auto load =
            R"(, {"id": "load", "type": "box", "size": [1, 1, 1], "mass": 1e4, "position": [0, 10.5, 0]})";
        CHECK_NEAR(endValue(contactScene(pyramid(10) + load, 2), "world.drift"), 0, 1e-6);
    }

    void largePyramidStandsAndPressesWithItsWeight() {
        Finished run(contactScene(pyramid(30), 4));
        CHECK_NEAR(run.read("world.drift"), 0, 0.03);
        double weight = 0;
        for (int i = 1; i <= 30; ++i) {
            weight += run.read(fmt::format("b_{}_1.support_force", i));
        }
        CHECK_NEAR(weight, 465 * g, 0.005 * 465 * g);
    }

    void cubeTopplesOnTime() {
        const double arm = std::sqrt(0.5);
        double lean = 0.02;
        Scene scene = contactScene(onFloor(cube), 1);
        setPath(scene, "box.friction", 2.0);
        setPath(scene, "box.position", Vec3(std::sin(lean), std::cos(lean), 0) * arm);
        scene.find("box")->set("rotation", glm::angleAxis(pi / 4 - lean, Vec3(0, 0, 1)));
        double rate = 0;
        for (int i = 0; i < 100'000; ++i) {
            rate += 1e-5 * 1.5 * g * arm * std::sin(lean);
            lean += 1e-5 * rate;
        }
        CHECK_NEAR(endValue(scene, "box.position.x"), arm * std::sin(lean), 0.003 * arm * std::sin(lean));
    }

    void frictionIsTheSameInEveryDirection() {
        for (const double heading : {0.0, 0.35, pi / 4}) {
            for (const double tilt : {0.45, 0.6}) {
                Scene scene = contactScene(onFloor(slab), 2);
                const Vec3 downhill(std::cos(heading), 0, std::sin(heading));
                setPath(scene, "world.gravity", g * (std::sin(tilt) * downhill - Vec3(0, std::cos(tilt), 0)));
                const double acceleration = std::max(g * (std::sin(tilt) - 0.5 * std::cos(tilt)), 0.0);
                Finished run(scene);
                CHECK_NEAR(glm::length(run.states()[0].velocity - 2 * acceleration * downhill), 0, 1e-6);
                CHECK_NEAR(run.read("energy.dissipated"), 0.5 * g * std::cos(tilt) * 2 * acceleration, 1e-5);
            }
        }
    }

    void sleepersWakeWhenHit() {
        Simulation run(sleepy(contactScene(column(6) + ", " + shot, 4)));
        run.advanceTo(1.5);
        QCOMPARE(run.read("world.awake"), 1.0);
        CHECK_NEAR(run.read("b_1.support_force"), 6 * g, 1e-6);
        run.advanceTo(2.5);
        QCOMPARE(run.read("world.awake"), 7.0);
        QVERIFY(run.read("b_1.position.x") > 0.5);
    }

    void sleepersWakeWhenAForceChanges() {
        const auto push = R"(, {"id": "push", "type": "force", "body": "box", "direction": [1, 0, 0],
            "magnitude": {"steps": [[0, 1], [2, 6]]}})";
        Simulation run(sleepy(contactScene(onFloor(slab) + push, 4)));
        run.advanceTo(1.9);
        QCOMPARE(run.read("world.awake"), 0.0);
        run.advanceTo(4);
        CHECK_NEAR(run.read("box.velocity.x"), 2 * (6 - g / 2), 1e-6);
        CHECK_NEAR(run.read("energy.error"), 0, 1e-6);
    }

    void nothingSleepsInFreeFlight() {
        Scene scene = sleepy(contactScene(cube, 20, weightless));
        setPath(scene, "box.velocity.x", 1e-9);
        CHECK_NEAR(endValue(scene, "box.position.x"), 2e-8, 1e-15);
    }

    void threadsChangeNoBit() {
        const auto statesWith = [](std::size_t threads) {
            const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
            Finished run(contactScene(pyramid(36) + ", " + wrecker, 0.4));
            return std::vector(run.states().begin(), run.states().end());
        };
        QVERIFY(std::ranges::equal(statesWith(1), statesWith(4), [](const BodyState& a, const BodyState& b) {
            return a.position == b.position && a.rotation == b.rotation && a.velocity == b.velocity;
        }));
    }

    void steadyStepAllocatesNothing() {
        for (const std::string& objects : {column(10), pyramid(16)}) {
            Simulation run(contactScene(objects, 3));
            run.advanceTo(2);
            const std::size_t before = test::allocations.load();
            run.advanceTo(3);
            QCOMPARE(test::allocations.load() - before, 0U);
        }
    }

    void periodicBoundsAreRefused() {
        const auto bounds = R"("bounds": {"min": [-2, 0, -2], "max": [2, 2, 2], "periodic": true})";
        CHECK_CONTAINS(refusal([&] { Simulation{contactScene(cube, 1, bounds)}; }), "periodic");
    }
};

QTEST_MAIN(ContactStacksTest)
#include "contact_stacks_test.moc"
