#include "core/math/random.h"

#undef slots // Qt's keyword, and the name of a member in the solver
#include "core/mechanics/contact/solver/patches.h"
#include "tests/core/mechanics/contact/scenes.h"

#include <fmt/ranges.h>

using namespace joule;
using namespace joule::test;

namespace {

/// Ten boxes on hinges with limits, along x or along z.
std::string hingedRow(char id, int along, double height, double speed) {
    const auto at = [&](double way) {
        return along == 0 ? fmt::format("[{}, {}, 0.1]", way, height)
                          : fmt::format("[0.2, {}, {}]", height, way);
    };
    std::string objects;
    for (int i = 0; i < 10; ++i) {
        objects += fmt::format(R"({}{{"id": "{}{}", "type": "box", "size": [0.3, 0.3, 0.3], "position": {},
            "velocity": [0, {}, 0]}})",
                               i == 0 ? "" : ",", id, i, at(0.5 * i - 2), speed);
        if (i > 0) {
            objects +=
                fmt::format(R"(, {{"id": "{0}_hinge{1}", "type": "hinge", "from": "{0}{1}", "to": "{0}{2}",
                "position": {3}, "axis": [{4}, 0, {5}], "limits": [-0.4, 0.4]}})",
                            id, i, i - 1, at(0.5 * i - 2.25), along / 2, 1 - along / 2);
        }
    }
    return objects;
}

/// A square of balls that is released level and hangs from its first row.
std::string netOfPivots(int side) {
    std::vector<std::string> objects;
    for (int cell = 0; cell < side * side; ++cell) {
        const auto [x, z] = std::div(cell, side);
        objects.push_back(
            fmt::format(R"({{"id": "b{}_{}", "type": "ball", "radius": 0.2, "position": [{}, 0, {}],
            "fixed": {}}})",
                        x, z, 0.6 * x, 0.6 * z, z == 0));
        for (const glm::ivec2 other : {glm::ivec2(x - 1, z), glm::ivec2(x, z - 1)}) {
            if (z > 0 && other.x >= 0) {
                objects.push_back(fmt::format(
                    R"({{"id": "p{}", "type": "pivot", "from": "b{}_{}", "to": "b{}_{}",
                    "position": [{}, 0, {}]}})",
                    objects.size(), x, z, other.x, other.y, 0.3 * (x + other.x), 0.3 * (z + other.y)));
            }
        }
    }
    return fmt::format("{}", fmt::join(objects, ", "));
}

/// The velocities of a row of spinning balls that run into each other, after sweeps in batches of one kind.
std::vector<Twist> solveRow(contact::Kind kind) {
    constexpr contact::Slot count = 40;
    Random random(3);
    const auto anywhere = [&] { return Vec3(random.normal(), random.normal(), random.normal()); };
    contact::Bodies bodies;
    bodies.inverseMasses.resize(count + 1);
    bodies.velocities.resize(count + 1);
    std::vector<contact::PatchEnds> ends;
    for (contact::Slot slot = 1; slot <= count; ++slot) {
        bodies.inverseMasses[slot].set(Vec3(random.uniform(1, 2)), Mat3(random.uniform(5, 10)));
        bodies.velocities[slot].set({anywhere(), anywhere()});
        ends.push_back({{slot - 1, slot}, kind});
    }
    contact::Patches patches(bodies);
    patches.layOut(ends, false);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const Vec3 normal = glm::normalize(anywhere());
        patches.put(i, ends[i], [&](std::size_t /*most*/) {
            return contact::Patch{.normal = normal,
                                  .arms = {0.4 * normal, -0.6 * normal},
                                  .biases = {0, infinity, infinity, infinity},
                                  .friction = {.coefficient = 0.5}};
        });
    }
    patches.warmStart();
    for (int sweep = 0; sweep < 20; ++sweep) {
        patches.sweep(0);
    }
    std::vector<Twist> velocities;
    std::ranges::transform(bodies.velocities, std::back_inserter(velocities), &Six::twist);
    return velocities;
}

} // namespace

class ContactCrowdsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfBatchSolvesBallsAlike() {
        const std::vector<Twist> general = solveRow(contact::Kind::Patch);
        for (const contact::Kind kind : {contact::Kind::Point, contact::Kind::Round}) {
            const std::vector<Twist> own = solveRow(kind);
            for (std::size_t i = 0; i < own.size(); ++i) {
                CHECK_NEAR(std::sqrt((own[i] - general[i]).dot(own[i] - general[i])), 0, 1e-12);
            }
        }
    }

    void linksThatCarryContactsKeepMomentumAndHold() {
        Simulation run(
            contactScene(hingedRow('a', 0, 0, 0) + "," + hingedRow('b', 2, 0.5, -3), 2, weightless));
        CHECK_NEAR(worstOf(run, "world.link_gap"), 0, 1e-3);
        QVERIFY(run.read("energy.dissipated") > 1);
        CHECK_NEAR(run.read("world.momentum.y"), -30, 1e-10);
        CHECK_NEAR(run.read("world.momentum.x"), 0, 1e-10);
        CHECK_NEAR(run.read("energy.error"), 0, 0.01 * 45);
    }

    void netOfPivotsSwingsAsOneSheet() {
        Simulation run(contactScene(netOfPivots(6), 2));
        CHECK_NEAR(worstOf(run, "energy.error"), 0, 1);
        CHECK_NEAR(run.read("b0_5.position.y"), run.read("b5_5.position.y"), 1e-8);
    }

    void softBodiesCloseTheirLedgers_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("cloth")
            << R"({"id": "c", "type": "cloth", "columns": 13, "rows": 13, "width": 2, "height": 2,
            "pinned": "none", "position": [0, 1.3, 0], "rotation": {"axis": [1, 0, 0], "angle": "90 deg"}},
            {"id": "ball", "type": "ball", "radius": 0.5, "position": [0, 0.5, 0], "fixed": true, "restitution": 0})";
        QTest::newRow("jelly") << R"({"id": "j", "type": "jelly", "columns": 6, "rows": 6, "layers": 6,
            "position": [0, 1.5, 0], "rotation": {"axis": [1, 0, 1], "angle": 0.3}})";
    }
    void softBodiesCloseTheirLedgers() {
        QFETCH(const QString, body);
        Simulation run(contactScene(onFloor(body.toStdString()), 3));
        const double error = worstOf(run, "energy.error");
        QVERIFY(run.read("energy.dissipated") > 5);
        CHECK_NEAR(error / run.read("energy.dissipated"), 0, 0.008);
    }
};

QTEST_MAIN(ContactCrowdsTest)
#include "contact_crowds_test.moc"
