#include "core/math/random.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

#include <cmath>

using namespace joule;

namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;

Scene withStep(Scene scene, double duration, double dt) {
    scene.settings.set("duration", duration).set("dt", dt);
    return scene;
}

/// Nodes of any capacity, a third of them massless, joined by conductances of any size.
Scene randomNetwork(std::uint64_t seed) {
    Random random(seed);
    const auto decades = [&](double low, double high) { return std::pow(10, random.uniform(low, high)); };
    std::string objects =
        R"({"id": "n0", "type": "outdoors", "temperature": {"points": [[0, -10], [50000, 30]]}})";
    const std::uint64_t count = 2 + random.below(20);
    for (std::uint64_t n = 1; n < count; ++n) {
        objects += fmt::format(R"(, {{"id": "n{}", "type": "heat_node", "capacity": {}, "temperature": {}}})",
                               n, random.below(3) == 0 ? 0 : decades(-2, 8), random.uniform(-10, 30));
        for (const char* kind : {"a", "b"}) {
            objects += fmt::format(
                R"(, {{"id": "{}{}", "type": "heat_link", "from": "n{}", "to": "n{}", "conductance": {}}})",
                kind, n, n, random.below(n), decades(-1, 6));
        }
    }
    return test::sceneOf(objects + R"(, {"id": "heater", "type": "heater", "into": "n1", "power": 10})");
}

constexpr auto sineOnNode = R"(
    {"id": "out", "type": "outdoors", "temperature": {"sine": {"amplitude": 10, "period": "24 h"}}},
    {"id": "mass", "type": "heat_node", "capacity": 1e6, "temperature": 20},
    {"id": "link", "type": "heat_link", "from": "mass", "to": "out", "conductance": 50})";

constexpr auto masslessBetween = R"(
    {"id": "out", "type": "outdoors", "temperature": 0},
    {"id": "skin", "type": "heat_node", "temperature": 99},
    {"id": "mass", "type": "heat_node", "capacity": 1e5, "temperature": 20},
    {"id": "in", "type": "heat_link", "from": "mass", "to": "skin", "conductance": 30},
    {"id": "off", "type": "heat_link", "from": "skin", "to": "out", "conductance": 10},
    {"id": "lamp", "type": "heater", "into": "skin", "power": {"steps": [[0, 0], [100, 400]]}})";

constexpr auto potOnStove = R"(
    {"id": "pot", "type": "heat_node", "mass": "5 kg"},
    {"id": "stove", "type": "stove", "into": "pot", "power": 1000, "fuel": "lpg", "efficiency": 0.5,
     "tank": "20 g", "price": 0.2})";

constexpr auto loneNode = R"({"id": "ghost", "type": "heat_node"})";

constexpr auto bouncingInRoom = R"(
    {"id": "room", "type": "room", "size": [4, 4, 4], "construction": {"u_value": 0}},
    {"id": "puck", "type": "particle", "mass": 2, "velocity": [3, 0], "linear_drag": 6})";

} // namespace

class HeatNetworkTest : public QObject {
    Q_OBJECT

private slots:
    void followsASineAtAnyStep() {
        const double lag = 1e6 / 50;
        const double turn = 2 * pi / day * lag;
        const double wave = -10 * turn / (1 + turn * turn);
        const double exact = wave + (20 - wave) * std::exp(-day / lag);
        for (const double dt : {1.0, 60.0, hour, day}) {
            CHECK_NEAR(test::endValue(withStep(test::sceneOf(sineOnNode), day, dt), "mass.temperature"),
                       exact, 1e-4);
        }
    }

    void isOfThirdOrder() {
        Scene scene = test::sceneOf(sineOnNode);
        setPath(scene, "out.temperature", 0);
        const auto error = [&](double dt) {
            return test::endValue(withStep(scene, 2e4, dt), "mass.temperature") - 20 * std::exp(-1);
        };
        CHECK_NEAR(error(400) / error(200), 8, 0.2);
    }

    void masslessNodesJumpWithTheirInputs() {
        Simulation run(test::sceneOf(masslessBetween, R"("dt": 7)"));
        CHECK_NEAR(run.read("skin.temperature"), 15, 1e-12);
        run.advanceTo(100);
        const double mass = 20 * std::exp(-100 * 7.5 / 1e5);
        CHECK_NEAR(run.read("skin.temperature"), (30 * mass + 400) / 40, 1e-9);
        CHECK_NEAR(run.read("in.power") + 400, run.read("off.power"), 1e-9);
    }

    void refusesANodeThatNothingDecides() {
        CHECK_CONTAINS(test::refusal([] { Simulation run(test::sceneOf(loneNode)); }), "ghost.capacity");
    }

    void randomNetworksKeepTheirLedgerAndIgnoreTheStep() {
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            Simulation coarse(withStep(randomNetwork(seed), day, day));
            Simulation fine(withStep(randomNetwork(seed), day, 60));
            coarse.advanceTo(day);
            fine.advanceTo(day);
            CHECK_NEAR(coarse.read("n1.temperature"), fine.read("n1.temperature"), 3e-4);
            for (Simulation* run : {&coarse, &fine}) {
                const double turnover = run->read("energy.supplied") + std::abs(run->read("energy.lost"));
                CHECK_NEAR(run->read("energy.error"), 0, 1e-8 * turnover);
            }
        }
    }

    void aTankRunsDryAtAnyStep() {
        const double heat = 0.02 * 46e6 * 0.5;
        for (const double dt : {1.0, 77.0, day}) {
            Simulation run(withStep(test::sceneOf(potOnStove), day, dt));
            run.advanceTo(459.9);
            QCOMPARE(run.read("stove.power"), 1000.0);
            run.advanceTo(460.1);
            QCOMPARE(run.read("stove.power"), 0.0);
            run.advanceTo(2000);
            CHECK_NEAR(run.read("pot.temperature"), 20 + heat / (5 * 4182), 1e-9);
            QCOMPARE(run.read("stove.tank"), 0.0);
            CHECK_NEAR(run.read("stove.fuel_mass"), 0.02, 1e-12);
            CHECK_NEAR(run.read("stove.fuel_litres"), 0.02 / 0.51, 1e-12);
            CHECK_NEAR(run.read("stove.cost"), 0.2 * 2 * heat / 3.6e6, 1e-12);
            CHECK_NEAR(run.read("energy.supplied"), 2 * heat, 1e-5);
            CHECK_NEAR(run.read("energy.lost"), heat, 1e-5);
        }
    }

    void dragWarmsTheRoom() {
        Simulation run(test::sceneOf(bouncingInRoom, R"("world": {"gravity": [0, 0]})"));
        run.advanceTo(10);
        CHECK_NEAR((run.read("room.temperature") - 20) * 64 * 1206, 9, 1e-6);
        CHECK_NEAR(run.read("energy.error"), 0, 1e-7);
    }
};

QTEST_MAIN(HeatNetworkTest)
#include "heat_network_test.moc"
