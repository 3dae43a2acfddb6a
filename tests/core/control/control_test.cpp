#include "core/control/step_response.h"
#include "core/math/random.h"
#include "core/scene/json.h"
#include "tests/support/testing.h"

#include <cmath>

using namespace joule;

namespace {

constexpr double hour = 3600;

Scene sceneWith(std::string_view objects,
                const std::vector<std::pair<const char*, const char*>>& changes = {}) {
    Scene scene = test::sceneOf(objects, R"("dt": 0.1)");
    for (const auto& [path, value] : changes) {
        setPath(scene, path, parseTypedValue(value));
    }
    return scene;
}

double valueAt(Simulation& run, double time, std::string_view channel) {
    run.advanceTo(time);
    return run.read(channel);
}

constexpr auto plant = R"({"id": "plant", "type": "process", "input": 1, "gain": 3})";
constexpr auto sensor = R"({"id": "sensor", "type": "sensor", "measures": {"points": [[0, 0], [100, 100]]}})";
constexpr auto warmingNode = R"({"id": "node", "type": "heat_node", "capacity": 1},
    {"id": "heater", "type": "heater", "into": "node", "power": 1},
    {"id": "sensor", "type": "sensor", "measures": {"channel": "node.temperature"}, "lag": 2, "delay": 3})";
constexpr auto loop = R"(
    {"id": "plant", "type": "process", "input": {"channel": "pid.output"}, "time_constants": [4, 1]},
    {"id": "sensor", "type": "sensor", "measures": {"channel": "plant.output"}},
    {"id": "pid", "type": "pid", "setpoint": 0.5, "measure": {"channel": "sensor.reading"}, "kp": 2, "ti": 4})";
constexpr auto masslessLoop = R"({"id": "out", "type": "outdoors"}, {"id": "air", "type": "heat_node"},
    {"id": "wall", "type": "heat_link", "from": "air", "to": "out", "conductance": 2},
    {"id": "heater", "type": "heater", "into": "air", "power": {"channel": "pid.output"}},
    {"id": "pid", "type": "pid", "setpoint": 21, "measure": {"channel": "sensor.reading"}, "ti": 1, "max": 100},
    {"id": "sensor", "type": "sensor", "measures": {"channel": "air.temperature"}})";
constexpr auto thermostat = R"({"id": "stat", "type": "thermostat", "setpoint": 5, "hysteresis": 2.1,
    "measure": {"points": [[0, 0], [10, 10], [20, 0]]}})";
constexpr auto pwm = R"({"id": "pwm", "type": "pwm", "input": 0.123, "period": 1},
    {"id": "heater", "type": "heater", "into": "node", "power": {"channel": "pwm.output"}},
    {"id": "node", "type": "heat_node", "capacity": 1})";
constexpr auto schedule =
    R"({"id": "plan", "type": "schedule", "first_day": "friday", "otherwise": 16, "periods": [
    {"from": "6 h", "to": "22 h", "value": 21, "days": "weekdays"},
    {"from": "20 h", "to": "2 h", "value": 23, "days": "thursday"}]})";
constexpr auto switchAtTen = R"({"steps": [[0, 1], [10, 0]]})";
constexpr auto onAtTen = R"({"steps": [[0, 0], [10, 1]]})";
constexpr auto ownOutput = R"({"channel": "pid.output"})";

} // namespace

class ControlTest : public QObject {
    Q_OBJECT

private slots:
    void aProcessIsExactAtAnyStep() {
        for (const char* dt : {"0.01", "0.7", "10"}) {
            const Scene scene = sceneWith(
                plant, {{"dt", dt}, {"plant.time_constants", "[2, 2, 1e-13]"}, {"plant.delay", "1.25"}});
            CHECK_NEAR(test::endValue(scene, "plant.output"), 3 * (1 - (1 + 8.75 / 2) * std::exp(-8.75 / 2)),
                       1e-10);
        }
    }

    void aSensorTrailsARampByLagAndDelay() {
        const double trailing = 7 - 2 * (1 - std::exp(-3.5));
        CHECK_NEAR(
            test::endValue(sceneWith(sensor, {{"sensor.lag", "2"}, {"sensor.delay", "3"}}), "sensor.reading"),
            trailing, 1e-10);
        CHECK_NEAR(test::endValue(sceneWith(warmingNode, {{"dt", "5"}}), "sensor.reading"), 20 + trailing,
                   1e-10);
    }

    void aSensorRoundsAndHolds() {
        Simulation run(sceneWith(sensor, {{"sensor.resolution", "0.5"}, {"sensor.sample_time", "1.33"}}));
        QCOMPARE(valueAt(run, 3.9, "sensor.reading"), 2.5);
        QCOMPARE(valueAt(run, 4, "sensor.reading"), 4.0);
    }

    void bothFormsOfTheGainsAgree() {
        const Scene standard = sceneWith(loop, {{"pid.td", "0.5"}, {"duration", "3"}});
        const Scene parallel = sceneWith(loop, {{"pid.ki", "0.5"}, {"pid.kd", "1"}, {"duration", "3"}});
        CHECK_NEAR(test::endValue(parallel, "pid.output"), test::endValue(standard, "pid.output"), 1e-12);
        Simulation run(standard);
        run.advanceTo(3);
        QVERIFY(run.read("pid.d") < 0);
        CHECK_NEAR(run.read("pid.p") + run.read("pid.i") + run.read("pid.d"), run.read("pid.output"), 1e-12);
    }

    void returnsFromManualWithoutABump() {
        Simulation run(sceneWith(loop, {{"pid.manual", switchAtTen}, {"pid.manual_output", "0.2"}}));
        QCOMPARE(valueAt(run, 9.9, "pid.output"), 0.2);
        CHECK_NEAR(valueAt(run, 10, "pid.output"), 0.2, 0.002);
        CHECK_NEAR(valueAt(run, 100, "plant.output"), 0.5, 1e-6);
    }

    void doesNotWindUpWhileOff() {
        Simulation late(sceneWith(loop, {{"pid.enabled", onAtTen}, {"pid.anti_windup", "none"}}));
        Simulation prompt(sceneWith(loop, {{"pid.anti_windup", "none"}}));
        QCOMPARE(valueAt(late, 9.9, "pid.output"), 0.0);
        CHECK_NEAR(valueAt(late, 15, "plant.output"), valueAt(prompt, 5, "plant.output"), 1e-9);
    }

    void aNewGainTakesOverSmoothly() {
        Simulation run(sceneWith(loop));
        const double before = valueAt(run, 2, "pid.output");
        const double error = run.read("pid.error");
        QVERIFY(run.adjust("pid.kp", 3));
        run.advanceTo(2.1);
        CHECK_NEAR(run.read("pid.output") - before, 3 * (run.read("pid.error") - error) + 0.05 * error,
                   1e-12);
        CHECK_NEAR(run.read("pid.p"), 3 * run.read("pid.error"), 1e-12);
    }

    void aLoopNeedsSomethingToDelayIt() {
        const auto refusalOf = [](const Scene& scene) {
            return test::refusal([&] { Simulation run(scene); });
        };
        CHECK_CONTAINS(refusalOf(sceneWith(loop, {{"plant.time_constants", "[]"}})),
                       "plant.input reads pid.output");
        CHECK_CONTAINS(refusalOf(sceneWith(masslessLoop)), "heater.power reads pid.output");
        CHECK_CONTAINS(refusalOf(sceneWith(loop, {{"pid.setpoint", ownOutput}, {"sensor.lag", "1"}})),
                       "loop of wires");

        Simulation run(sceneWith(masslessLoop, {{"sensor.lag", "1"}}));
        QCOMPARE(run.read("sensor.reading"), 20.0);
        CHECK_NEAR(valueAt(run, 60, "air.temperature"), 21, 1e-6);
    }

    void anUnstableLoopDiverges() {
        const Scene scene = sceneWith(
            loop, {{"pid.kp", "-1e6"}, {"pid.min", "-1e100"}, {"pid.max", "1e100"}, {"plant.gain", "10"}});
        QVERIFY_THROWS_EXCEPTION(Divergence, test::endValue(scene, "plant.output"));
    }

    void aThermostatSwitchesAtTheEdgesOfItsBand() {
        Simulation run(sceneWith(thermostat));
        QCOMPARE(valueAt(run, 6, "stat.output"), 1.0);
        QCOMPARE(valueAt(run, 6.1, "stat.output"), 0.0);
        QCOMPARE(valueAt(run, 16, "stat.output"), 0.0);
        QCOMPARE(valueAt(run, 16.1, "stat.output"), 1.0);
        QCOMPARE(run.read("stat.switches"), 3.0);

        Simulation patient(sceneWith(thermostat, {{"stat.min_on", "8"}}));
        QCOMPARE(valueAt(patient, 7.9, "stat.output"), 1.0);
        QCOMPARE(valueAt(patient, 8, "stat.output"), 0.0);
        QCOMPARE(test::endValue(sceneWith(thermostat, {{"stat.action", "cool"}}), "stat.output"), 1.0);
    }

    void pulsesKeepTheirMean() {
        CHECK_NEAR(test::endValue(sceneWith(pwm), "heater.energy"), 1.23, 1e-12);
        QCOMPARE(test::endValue(sceneWith(pwm, {{"pwm.input", "1"}}), "pwm.switches"), 1.0);
        const Scene sparing = sceneWith(pwm, {{"pwm.min_on", "0.3"}, {"duration", "299.9"}});
        CHECK_NEAR(test::endValue(sparing, "heater.energy"), 36.9, 1e-9);
        QCOMPARE(test::endValue(sparing, "pwm.switches"), 200.0);
    }

    void aScheduleKnowsTheWeek() {
        Simulation run(sceneWith(schedule, {{"dt", "1 h"}}));
        const std::vector<std::pair<double, double>> expected{
            {1, 23}, {2, 16}, {6, 21}, {22, 16}, {36, 16}, {84, 21}, {164, 23}, {169, 23}, {174, 21}};
        for (const auto& [hours, value] : expected) {
            QCOMPARE(valueAt(run, hours * hour, "plan.output"), value);
        }
    }

    void aSavedLoopCarriesOn() {
        Simulation whole(sceneWith(loop, {{"plant.delay", "0.73"},
                                          {"sensor.lag", "0.4"},
                                          {"sensor.delay", "0.25"},
                                          {"sensor.noise", "0.01"},
                                          {"pid.td", "0.3"},
                                          {"pid.sample_time", "0.35"}}));
        whole.advanceTo(3);
        Simulation continued(parseScene(writeScene(whole.saveState())));
        for (const double time : {3.0, 3.5, 9.0}) {
            CHECK_NEAR(valueAt(continued, time, "pid.output"), valueAt(whole, time, "pid.output"), 1e-10);
        }
    }

    void figuresOfASecondOrderResponse() {
        // From 18 down to 15 at t = 5, with a damping ratio of 0.5.
        std::vector<double> times;
        std::vector<double> values;
        std::vector<double> setpoint;
        const double ringing = std::sqrt(0.75);
        for (int n = 0; n <= 4000; ++n) {
            const double t = std::max(0.01 * n - 5, 0.0);
            times.push_back(0.01 * n);
            values.push_back(15 + 3 * std::exp(-t / 2) *
                                      (std::cos(ringing * t) + std::sin(ringing * t) / 2 / ringing));
            setpoint.push_back(n < 500 ? 18 : 15);
        }
        const StepResponse response = stepResponse({times, values, setpoint});
        CHECK_NEAR(response.stepTime, 5, 1e-12);
        CHECK_NEAR(response.overshoot, std::exp(-pi / 2 / ringing), 1e-5);
        CHECK_NEAR(response.peakTime, pi / ringing, 0.01);
        CHECK_NEAR(response.riseTime.value(), 1.6376, 1e-3);
        CHECK_NEAR(response.settlingTime.value(), 8.0763, 1e-3);
        CHECK_NEAR(response.steadyError, 0, 1e-6);
        CHECK_NEAR(response.integralAbsoluteError, 3 * 1.7131, 1e-3);

        const auto early = [](const std::vector<double>& series) { return std::span(series).first(1100); };
        QVERIFY(!stepResponse({early(times), early(values), early(setpoint)}).settlingTime);
    }

    void noiseIsNoStepAndSwitchesAreCounted() {
        Random random(1);
        std::vector<double> times;
        std::vector<double> values;
        std::vector<double> output;
        for (int n = 0; n <= 100; ++n) {
            times.push_back(n);
            values.push_back(random.normal(21, 0.2));
            output.push_back(n / 10 % 2);
        }
        const StepResponse response = stepResponse({times, values, std::vector<double>(101, 21), output});
        QVERIFY(!response.hasStep);
        QCOMPARE(response.switches, 10U);
        QCOMPARE(response.effort, 50.0);
    }
};

QTEST_MAIN(ControlTest)
#include "control_test.moc"
