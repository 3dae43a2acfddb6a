#include "core/lab/tuning/tuning.h"
#include "core/scene/json.h"
#include "tests/support/testing.h"

#include <cmath>

using namespace joule;

namespace {

constexpr auto textbookLoop = R"(
    {"id": "plant", "type": "process", "input": {"channel": "pid.output"}, "time_constants": [4], "delay": 1},
    {"id": "sensor", "type": "sensor", "measures": {"channel": "plant.output"}},
    {"id": "pid", "type": "pid", "setpoint": 1, "measure": {"channel": "sensor.reading"}, "ki": 0.1,
     "min": -10, "max": 10})";

/// exp(−s)/(4s + 1), which oscillates at a gain of 6.93 with a period of 3.66 s.
Scene textbook() { return test::sceneOf(textbookLoop, R"("duration": 40, "dt": 0.01)"); }

std::string refusalOf(const Scene& scene, const TuningRequest& request = {}) {
    return test::refusal([&] { tune(scene, request); });
}

} // namespace

class PidTuningTest : public QObject {
    Q_OBJECT

private slots:
    void aStepTestFindsThePlantThroughNoise() {
        Scene scene = textbook();
        setPath(scene, "sensor.noise", 0.5);
        setPath(scene, "plant.gain", -2);
        const TuningResult result = tune(scene, {}).value();
        CHECK_NEAR(result.plant.gain(), -2, 0.005);
        CHECK_NEAR(result.plant.timeConstant, 4, 0.02);
        CHECK_NEAR(result.plant.delay, 1, 0.01);
        QCOMPARE(result.trials[2].tuning.name, "SIMC");
        CHECK_NEAR(result.trials[2].tuning.kp, -1, 0.01);
    }

    void aRelayTestFindsTheUltimatePoint() {
        const TuningResult result = tune(textbook(), {.test = TuningTest::Relay}).value();
        CHECK_NEAR(result.plant.ultimate->gain, 6.93, 0.1);
        CHECK_NEAR(result.plant.ultimate->period, 3.66, 0.05);
        CHECK_NEAR(result.plant.timeConstant, 4, 0.05);
        CHECK_NEAR(result.plant.delay, 1, 0.02);
        CHECK_NEAR(result.trials[2].response->overshoot, 0.041, 0.003);
    }

    void theRulesGiveTheirTables() {
        const PlantModel plant{.slope = 0.25, .timeConstant = 4, .delay = 1};
        const std::vector<std::array<double, 3>> expected{
            {3.6, 3.33, 0}, {2, 4, 0}, {0.91, 3.28, 0}, {4.8, 2, 0.5}, {2.89, 4.33, 0.308}, {2, 2.57, 0.465}};
        for (std::size_t row = 0; row < expected.size(); ++row) {
            const Tuning tuning = tuningsFor(plant, row >= 3)[row % 3];
            QCOMPARE((std::array{tuning.kp, tuning.ti, tuning.td}), expected[row]);
        }
    }

    void aPlantMayIntegrate() {
        Scene scene = textbook();
        setPath(scene, "plant.time_constants", Value::List{1e8});
        setPath(scene, "plant.gain", 1e8);
        const TuningResult result = tune(scene, {}).value();
        QVERIFY(std::isinf(result.plant.timeConstant));
        CHECK_NEAR(result.trials[2].tuning.kp, 0.5, 0.005);
        CHECK_NEAR(result.trials[2].tuning.ti, 8, 0.1);
    }

    void weatherDoesNotDisturbTheTest() {
        const TuningResult result = tune(test::example("room-with-a-radiator"), {}).value();
        CHECK_NEAR(result.plant.gain(), 1500 / (42.5 + 0.9 * 1.6 * 1.2), 0.1);
        for (const Trial& trial : result.trials) {
            CHECK_NEAR(trial.measurement.back(), 21, 0.5);
        }
    }

    void saysWhyNot() {
        CHECK_CONTAINS(refusalOf(test::example("kettle")), "no pid");
        CHECK_CONTAINS(refusalOf(test::example("house-in-winter")), "4 controllers");
        CHECK_CONTAINS(refusalOf(textbook(), {.controller = "pdi"}), "\"pid\"");
        CHECK_CONTAINS(refusalOf(textbook(), {.amplitude = 11}), "no more than 10");
        CHECK_CONTAINS(refusalOf(textbook(), {.test = TuningTest::Relay, .timeLimit = 10}),
                       "no steady oscillation");
        Scene scene = textbook();
        setPath(scene, "plant.input", 1);
        CHECK_CONTAINS(refusalOf(scene), "did not answer");
        scene = textbook();
        setPath(scene, "plant.time_constants", Value::List{1e5, 1e5});
        CHECK_CONTAINS(refusalOf(scene), "ever faster");
    }

    void canBeCancelled() {
        QVERIFY(!tune(textbook(), {}, {}, [](double share) { return share < 0.7; }));
    }

    void theCommandWritesLanesOrAdoptsOne() {
        const test::Folder folder;
        folder.write("loop.joule", writeScene(textbook()));
        const test::CliResult offered =
            test::runCli(folder, {"tune", "loop.joule", "--json", "--out", "lanes.joule"});
        QCOMPARE(offered.status, 0);
        CHECK_NEAR(parseJson(offered.out)["plant"]["time_constant"].number(), 4, 0.02);
        const Scene lanes = loadScene(folder.path() / "lanes.joule");
        QCOMPARE(lanesOf(lanes).size(), 4U);
        CHECK_NEAR(getPath(test::inLane(lanes, "SIMC"), "pid.kp").number(), 2, 0.02);

        const test::CliResult adopted =
            test::runCli(folder, {"tune", "lanes.joule", "--adopt", "AMIGO", "--out", "tuned.joule"});
        CHECK_CONTAINS(adopted.out, "Ziegler-Nichols");
        const Scene tuned = loadScene(folder.path() / "tuned.joule");
        QVERIFY(!tuned.settings.has("lanes") && !tuned.find("pid")->has("ki"));
        CHECK_NEAR(getPath(tuned, "pid.kp").number(), 0.91, 0.01);
        QCOMPARE(test::runCli(folder, {"tune", "loop.joule", "--test", "ramp"}).status, 2);
    }
};

QTEST_MAIN(PidTuningTest)
#include "tuning_test.moc"
