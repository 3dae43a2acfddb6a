#include "core/lab/tuning/optimise.h"
#include "core/lab/tuning/shaping.h"
#include "core/lab/tuning/take_home.h"
#include "core/lab/tuning/tuning_text.h"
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

/// A water radiator so large that its valve is nearly shut.
Scene oversized() {
    return test::sceneOf(R"(
        {"id": "outside", "type": "outdoors", "temperature": 10},
        {"id": "room", "type": "room", "size": [4, 2.5, 5], "position": [0, 1.25, 0], "construction": {"u_value": 0.5}},
        {"id": "radiator", "type": "radiator", "room": "room", "kind": "water", "power": 3000,
         "level": {"channel": "pid.output"}},
        {"id": "sensor", "type": "sensor", "measures": {"channel": "room.temperature"}, "lag": 120},
        {"id": "pid", "type": "pid", "setpoint": 21, "measure": {"channel": "sensor.reading"}, "kp": 0.02, "ti": 3000})",
                         R"("duration": "1 d", "dt": 60)");
}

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
        CHECK_NEAR(result.plant.model->gain(), -2, 0.005);
        CHECK_NEAR(result.plant.model->timeConstant, 4, 0.02);
        CHECK_NEAR(result.plant.model->delay, 1, 0.01);
        QCOMPARE(result.trials[2].tuning.name, "SIMC");
        CHECK_NEAR(result.trials[2].tuning.kp, -1, 0.01);
    }

    void aRelayTestFindsTheUltimatePoint() {
        const TuningResult result = tune(textbook(), {.test = TuningTest::Relay}).value();
        CHECK_NEAR(result.plant.model->ultimate->gain, 6.93, 0.1);
        CHECK_NEAR(result.plant.model->ultimate->period, 3.66, 0.05);
        CHECK_NEAR(result.plant.model->timeConstant, 4, 0.05);
        CHECK_NEAR(result.plant.model->delay, 1, 0.02);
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
        QVERIFY(std::isinf(result.plant.model->timeConstant));
        CHECK_NEAR(result.trials[2].tuning.kp, 0.5, 0.005);
        CHECK_NEAR(result.trials[2].tuning.ti, 8, 0.1);
    }

    void weatherDoesNotDisturbTheTest() {
        const TuningResult result = tune(test::example("room-with-a-radiator"), {}).value();
        CHECK_NEAR(result.plant.model->gain(), 1500 / (42.5 + 0.9 * 1.6 * 1.2), 0.1);
        for (const Trial& trial : result.trials) {
            CHECK_NEAR(trial.measurement.back(), 21, 0.5);
        }
    }

    void aValveIsTestedWhereItWorks() {
        const Scene scene = oversized();
        const double level = test::endValue(scene, "pid.output");
        const auto settled = [&](double share) {
            return test::endValue(
                withOverrides(scene, {{"radiator.level", share * level}, {"duration", "3 d"}}),
                "room.temperature");
        };
        const TuningResult result = tune(scene, {}).value();
        CHECK_NEAR(result.plant.output / level, 1, 0.01);
        CHECK_NEAR(result.plant.model->gain() * 0.1 * level / (settled(1.1) - settled(1)), 1, 0.02);
        CHECK_CONTAINS(result.notes.back(), "gain changes much");

        const std::optional<PlantModel> wideOpen = tune(scene, {.output = 0.35}).value().plant.model;
        QVERIFY(wideOpen.has_value());
        QVERIFY(wideOpen->gain() < result.plant.model->gain() / 5);
        CHECK_NEAR(wideOpen->gain() * 0.035 / (settled(0.385 / level) - settled(0.35 / level)), 1, 0.02);
    }

    void onlyABetterTuningIsRecommended() {
        const TuningResult sluggish = tune(textbook(), {}).value();
        QCOMPARE(sluggish.trials[bestTrial(sluggish)].tuning.name, "SIMC");
        CHECK_NEAR(*sluggish.trials[2].margins->sensitivityPeak, 1.59, 0.02);
        QVERIFY(*sluggish.trials[1].margins->sensitivityPeak > 2);
        const TuningResult tuned =
            tune(withOverrides(textbook(), {{"pid.kp", 2.1}, {"pid.ti", 4.2}}), {}).value();
        QCOMPARE(bestTrial(tuned), 0U);
        CHECK_CONTAINS(recommendation(tuned), "present tuning is best");
    }

    void shapingMeetsItsSpeedAndItsMargin() {
        const FrequencyResponse response = *analyseLoop(textbook())->response;
        for (const bool withDerivative : {false, true}) {
            for (const LoopShape shape : {LoopShape{0.3, 1.2}, LoopShape{0.5, 0.8}, LoopShape{0.7, 0.9}}) {
                const Margins margins =
                    marginsOf(response, shapeLoop(response, shape, withDerivative).gains());
                CHECK_NEAR(*margins.crossover / shape.crossover, 1, 0.01);
                CHECK_NEAR(*margins.phaseMargin, shape.phaseMargin, 0.01);
            }
        }
    }

    void theOptimumLiesOnItsLimitAndBeatsAGrid() {
        const TuningResult result = tune(withOverrides(textbook(), {{"dt", 0.05}}), {}).value();
        const Trial best = optimise(result, false, 1.4).value();
        CHECK_NEAR(*best.margins->sensitivityPeak, 1.39, 0.01);
        const ExperimentProgress unwatched;
        for (int point = 0; point < 64; ++point) {
            const int row = point / 8;
            const Trial other = tryTuning(result, {.kp = 1.1 + 0.1 * (point % 8), .ti = 2.5 + 0.4 * row}, {},
                                          Stage(unwatched));
            QVERIFY(*other.margins->sensitivityPeak > 1.4 ||
                    other.response->integralAbsoluteError > 0.995 * best.response->integralAbsoluteError);
        }
    }

    void aFreeMassIsShapedWhereTheRulesFail() {
        const TuningResult result =
            tune(withOverrides(test::example("cart-held-by-a-pid"), {{"dt", 0.02}, {"duration", 5}}), {})
                .value();
        QVERIFY(!result.plant.model);
        QCOMPARE(result.trials.back().tuning.name, shapedName);
        QVERIFY(*result.trials.back().margins->sensitivityPeak < 1.6);
        CHECK_NEAR(result.trials.back().measurement.back(), 0, 0.25);
        CHECK_CONTAINS(test::refusal([&] { optimise(result, false, 1.2); }), "try PID");
    }

    void gainsGoHomeInTheirOwnUnits() {
        const LoopAnalysis heater{
            .measured = dim::temperature, .pid = {.sampleTime = 10}, .limits = {.low = 0, .high = 100}};
        const Gains gains = Gains::ideal(20, 4000, 300);
        CHECK_CONTAINS(gainsText(GainsForm::Ideal, heater, gains, 100), "Ti = 4000 s = 66.67 min");
        CHECK_CONTAINS(gainsText(GainsForm::Parallel, heater, gains, 100),
                       "Ki = 0.005 per K and second\nKd = 6000 s per K");
        CHECK_CONTAINS(gainsText(GainsForm::EspHome, heater, gains, 100),
                       "kp: 0.2\n  ki: 0.00005\n  kd: 60.0\n  min_integral: 0\n  max_integral: 1\n  "
                       "derivative_averaging_samples: 7");
        CHECK_CONTAINS(gainsText(GainsForm::EspHome, heater, gains.times(-1), 100), "For cool_output");
        const std::string sketch = gainsText(GainsForm::Arduino, heater, gains.times(-1), 100);
        CHECK_CONTAINS(sketch, "51.0, 0.01275, 15300.0, P_ON_E, REVERSE");
        CHECK_CONTAINS(sketch, "SetSampleTime(10000)");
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
        setPath(scene, "dt", 0.1);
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
        CHECK_CONTAINS(
            test::runCli(folder, {"tune", "tuned.joule", "--adopt", "current", "--export", "esphome"}).out,
            "kp: 0.09");
    }
};

QTEST_MAIN(PidTuningTest)
#include "tuning_test.moc"
