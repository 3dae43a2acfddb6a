#include "tests/support/testing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace joule;

namespace {

constexpr double hour = 3600;

Scene lane(std::string_view example, std::string_view name) {
    return test::inLane(test::example(example), name);
}

double valueAt(Scene scene, double time, std::string_view channel) {
    scene.settings.set("duration", time);
    return test::endValue(scene, channel);
}

/// A channel at every step from a time to the end.
struct Trace {
    Trace(const Scene& scene, std::string_view channel, double from = 0) {
        Simulation run(scene);
        const Probe probe = run.probe(channel);
        for (run.advanceTo(from); !run.finished(); run.step()) {
            values.push_back(probe());
        }
    }

    double lowest() const { return std::ranges::min(values); }
    double highest() const { return std::ranges::max(values); }
    double furthestFrom(double target) const { return std::max(highest() - target, target - lowest()); }
    double deviation() const {
        const auto count = static_cast<double>(values.size());
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
        return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count -
                         mean * mean);
    }

    std::vector<double> values;
};

} // namespace

/// What the notes of each heat and control example claim.
class HeatExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void kettle() {
        const Scene gas = lane("kettle", "Gas hob");
        QVERIFY(valueAt(gas, 240, "water.temperature") < 100);
        CHECK_NEAR(valueAt(gas, 260, "water.temperature"), 100, 0.2);
        CHECK_NEAR(test::endValue(gas, "hob.energy") / 3.6e6, 0.14, 0.005);
        QVERIFY(test::endValue(gas, "hob.fuel_kwh") >
                2 * test::endValue(lane("kettle", "Electric kettle"), "hob.fuel_kwh"));
    }

    void oneRoom() {
        CHECK_NEAR(valueAt(lane("one-room", "Massless walls"), 24 * 60, "room.temperature"), 20 / std::exp(1),
                   0.15);
        QVERIFY(test::endValue(lane("one-room", "Brick walls"), "room.temperature") > 15);
    }

    void roomWithARadiator() {
        QVERIFY(Trace(test::example("room-with-a-radiator"), "room.temperature", 2 * hour).furthestFrom(21) <
                0.3);
    }

    void roomWithFurniture() {
        const Scene empty = lane("room-with-furniture", "Empty");
        CHECK_NEAR(valueAt(empty, 6 * hour, "room.temperature"), 23.5, 0.05);
        QVERIFY(valueAt(empty, 8 * hour, "room.temperature") < 0.5);
        QVERIFY(valueAt(lane("room-with-furniture", "Furnished"), 8 * hour, "room.temperature") > 10);
    }

    void twoRooms() {
        const Scene scene = test::example("two-rooms");
        const auto gap = [&](double time) {
            return valueAt(scene, time, "study.temperature") - valueAt(scene, time, "bedroom.temperature");
        };
        QVERIFY(gap(6 * hour) > 20);
        CHECK_NEAR(gap(12 * hour), 3, 0.3);
    }

    void windowOpened() {
        const Scene wide = lane("window-opened", "Wide, 10 minutes");
        const Scene tilted = lane("window-opened", "Tilted, 4 hours");
        QVERIFY(Trace(wide, "room.temperature").lowest() < 15);
        QVERIFY(valueAt(wide, 135 * 60, "room.temperature") > 20);
        QVERIFY(Trace(tilted, "room.temperature").lowest() > 19.5);
        const double shut = test::endValue(withOverrides(wide, {{"window.open", 0}}), "radiator.energy");
        QVERIFY(test::endValue(tilted, "radiator.energy") - shut >
                2 * (test::endValue(wide, "radiator.energy") - shut));
    }

    void houseInWinter() {
        Simulation setback(lane("house-in-winter", "Night setback"));
        setback.advanceTo(setback.endTime());
        const double share = setback.read("boiler.fuel_kwh") /
                             test::endValue(lane("house-in-winter", "Always 21 °C"), "boiler.fuel_kwh");
        QVERIFY(share > 0.9 && share < 0.99);
        CHECK_NEAR(setback.read("energy.error"), 0, 1e-11 * setback.read("energy.supplied"));
    }

    void fallingWeight() {
        const double work = (11340 - 1000) * 4 * pi / 3 * std::pow(0.06, 3) * 9.81 * (1.85 - 0.06);
        CHECK_NEAR(work, 164, 0.5);
        const Scene water = test::example("falling-weight");
        const Scene syrup = withOverrides(water, {{"water.viscosity", 200}, {"duration", 8}});
        for (const Scene& scene : {water, syrup}) {
            CHECK_NEAR((test::endValue(scene, "water.temperature") - 20) * 80 * 4182, work, 0.002 * work);
        }
    }

    void pidAgainstThermostat() {
        const Scene pid = lane("pid-against-thermostat", "PID");
        const Scene thermostat = lane("pid-against-thermostat", "Thermostat");
        QVERIFY(Trace(pid, "room.temperature", 4 * hour).furthestFrom(21) < 0.3);
        const Trace swings(thermostat, "room.temperature", 4 * hour);
        QVERIFY(swings.highest() - swings.lowest() > 2);
        CHECK_NEAR(test::endValue(thermostat, "radiator.energy") / test::endValue(pid, "radiator.energy"), 1,
                   0.02);
    }

    void pPiPid() {
        CHECK_NEAR(21 - test::endValue(lane("p-pi-pid", "P"), "room.temperature"),
                   21 / (1 + 0.15 * 1500 / 42.5), 0.01);
        CHECK_NEAR(test::endValue(lane("p-pi-pid", "PI"), "room.temperature"), 21, 0.1);
        QVERIFY(Trace(lane("p-pi-pid", "PI"), "room.temperature", 1.25 * hour).furthestFrom(21) > 0.5);
        QVERIFY(Trace(lane("p-pi-pid", "PID"), "room.temperature", 1.25 * hour).furthestFrom(21) < 0.1);
    }

    void windup() {
        QCOMPARE(valueAt(lane("windup", "None"), 10 * hour, "pid.output"), 1.0);
        for (const char* guard : {"Back-calculation", "Clamp"}) {
            QVERIFY(Trace(lane("windup", guard), "room.temperature", 8 * hour).furthestFrom(21) < 1);
        }
    }

    void noisySensor() {
        const Scene calm = lane("noisy-sensor", "PI");
        CHECK_NEAR(Trace(calm, "sensor.reading").deviation(), 0.2, 0.01);
        QVERIFY(Trace(calm, "room.temperature").deviation() < 0.04);
        CHECK_NEAR(Trace(calm, "pid.output").deviation(), 0.15 * 0.2, 0.003);
        const Trace jittery(lane("noisy-sensor", "PID"), "pid.output");
        QVERIFY(jittery.lowest() == 0 && jittery.highest() == 1);
    }

    void cartHeldByAPid() {
        const Scene held = lane("cart-held-by-a-pid", "PID");
        CHECK_NEAR(test::endValue(held, "cart.position.x"), 0, 1e-3);
        CHECK_NEAR(test::endValue(held, "pid.i"), -10, 0.01);
        CHECK_NEAR(test::endValue(lane("cart-held-by-a-pid", "PD"), "cart.position.x"), 0.25, 1e-4);
    }
};

QTEST_MAIN(HeatExamplesTest)
#include "heat_examples_test.moc"
