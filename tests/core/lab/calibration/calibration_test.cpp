#include "core/lab/calibration/calibration.h"
#include "core/lab/statistics/statistics.h"
#include "core/math/random.h"
#include "core/scene/json.h"
#include "core/scene/references.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

using namespace joule;

namespace {

/// A folder with a scene, and a log of some function of time.
struct Desk {
    Desk(std::string_view objects, std::string_view settings)
        : scene(loadScene(folder.write("scene.joule", writeScene(test::sceneOf(objects, settings))))) {}

    template <class Row>
    void log(std::string text, int rows, double spacing, const Row& row) const {
        for (int i = 0; i < rows; ++i) {
            text += fmt::format("\n{},{}", i * spacing, row(i * spacing));
        }
        folder.write("log.csv", text);
    }

    Calibration find(const std::vector<std::string>& free, const std::vector<std::string>& channels,
                     double holdBack = 0) const {
        CalibrationRequest request{.free = free, .holdBack = holdBack};
        for (const std::string& channel : channels) {
            request.matches.push_back(
                {channel, Value::Map{{"file", "log.csv"}, {"column", request.matches.size() + 2}}});
        }
        return calibrate(scene, request).value();
    }

    test::Folder folder;
    Scene scene;
};

struct Swing : Desk {
    /// 1 kg with 0.2 m of stretch, and 0.4 N·s/m in the log.
    explicit Swing(double stiffness)
        : Desk(R"({"id": "b", "type": "particle", "position": [1.2, 0, 0]},
                  {"id": "coil", "type": "spring", "from": "b", "to_anchor": [0, 0, 0], "rest_length": 1, "stiffness": 40, "damping": 0.1})",
               R"("duration": 5, "world": {"gravity": [0, 0, 0]})") {
        Random random(1);
        const double rate = std::sqrt(stiffness - 0.04);
        log("time,x (cm),v", 151, 1.0 / 30, [&](double t) {
            const double size = 0.2 * std::exp(-0.2 * t);
            const double x =
                1 + size * (std::cos(rate * t) + 0.2 / rate * std::sin(rate * t)) + random.normal(0, 0.002);
            return fmt::format("{},{}", 100 * x,
                               -size * stiffness / rate * std::sin(rate * t) + random.normal(0, 0.3));
        });
    }
};

struct Settling : Desk {
    Settling()
        : Desk(R"({"id": "p", "type": "process", "input": 1, "time_constants": [5]})",
               R"("duration": 20, "dt": 1)") {}
};

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

private slots:
    void aSpringIsFoundFromFarAway() {
        for (const double stiffness : {8.0, 46.0, 300.0}) {
            const Calibration found =
                Swing(stiffness).find({"coil.stiffness", "coil.damping"}, {"b.position.x"});
            CHECK_NEAR(found.estimates[0].value, stiffness, 4 * found.estimates[0].deviation);
            CHECK_NEAR(found.estimates[1].value, 0.4, 0.01);
            CHECK_NEAR(found.rms, 0.002, 0.0003);
            QVERIFY(found.converged && found.notes.empty());
        }
    }

    void aParameterIsFoundThroughItsFormulas() {
        Swing desk(46);
        setPath(desk.scene, "parameters", Value::Map{{"period", "1.5 s"}});
        setPath(desk.scene, "coil.stiffness", "=(2 * pi / period)^2");
        adoptCalibration(desk.scene, desk.find({"parameters.period", "coil.damping"}, {"b.position.x"}));
        CHECK_NEAR(getPath(desk.scene, "parameters.period").number(), 2 * pi / std::sqrt(46), 0.001);
        CHECK_NEAR(getPath(desk.scene, "coil.stiffness").number(), 46, 0.1);
    }

    void standardErrorsMatchTheScatter_data() {
        QTest::addColumn<double>("memory");
        QTest::newRow("white noise") << 0.0;
        QTest::newRow("noise that lasts") << 0.8;
    }

    void standardErrorsMatchTheScatter() {
        QFETCH(double, memory);
        const Settling desk;
        Random random(2);
        std::vector<double> misses;
        for (int trial = 0; trial < 60; ++trial) {
            double noise = 0;
            desk.log("time,y", 400, 0.05, [&](double t) {
                noise = memory * noise + random.normal(0, 0.02);
                return 3 * -std::expm1(-t / 2) + noise;
            });
            const Calibration::Estimate lag =
                desk.find({"p.gain", "p.time_constants.0"}, {"p.output"}).estimates[1];
            misses.push_back((lag.value - 2) / lag.deviation);
        }
        CHECK_NEAR(summarize(misses).deviation, 1.05, 0.3);
    }

    void aNoisyChannelDoesNotSpoilAClearOne() {
        const Swing desk(46);
        const Calibration alone = desk.find({"coil.stiffness", "coil.damping"}, {"b.position.x"});
        const Calibration both =
            desk.find({"coil.stiffness", "coil.damping"}, {"b.position.x", "b.velocity.x"});
        CHECK_NEAR(both.estimates[0].deviation / alone.estimates[0].deviation, 1, 0.15);
        CHECK_NEAR(both.comparisons[1].rms, 0.3, 0.05);
    }

    void namesWhatTheLogCannotTellApart() {
        const Calibration found =
            Swing(46).find({"coil.stiffness", "b.mass", "coil.damping", "b.charge"}, {"b.position.x"});
        QVERIFY((found.inseparable ==
                 std::vector<std::vector<std::string>>{{"coil.stiffness", "b.mass", "coil.damping"}}));
        CHECK_NEAR(found.estimates[0].value / found.estimates[1].value, 46, 0.1);
        QVERIFY(std::isinf(found.estimates[3].deviation));
        CHECK_CONTAINS(found.notes.front(), "b.charge has no effect");
    }

    void theEndThatIsHeldBackTestsTheFit() {
        const Settling desk;
        desk.log("time,y", 201, 0.1,
                 [](double t) { return 3 * -std::expm1(-t / 2) + (t > 15.05 ? 0.2 : 0); });
        const Calibration found = desk.find({"p.gain", "p.time_constants.0"}, {"p.output"}, 0.25);
        CHECK_NEAR(found.estimates[0].value, 3, 1e-5);
        CHECK_NEAR(*found.comparisons[0].rmsHeldBack, 0.2, 1e-4);
        CHECK_CONTAINS(found.notes.front(), "held back");
    }

    void theExampleHouseIsFound() {
        const Scene house = test::example("a-house-calibrated-to-a-log");
        CalibrationRequest request = calibrationOf(house);
        const Calibration found = calibrate(house, request).value();
        CHECK_NEAR(found.estimates[0].value, 0.45, 0.005);
        CHECK_NEAR(found.estimates[1].value, 6000, 30);
        CHECK_NEAR(found.estimates[2].value, 300, 20);
        CHECK_NEAR(*found.comparisons[0].rmsHeldBack, 0.058, 0.005);
        request.free.emplace_back("house.air_changes");
        QVERIFY((calibrate(house, request)->inseparable ==
                 std::vector<std::vector<std::string>>{{request.free[0], request.free[3]}}));
    }

    void saysWhyNot() {
        const Swing desk(46);
        const auto refusalOf = [&](const std::vector<std::string>& free,
                                   const std::string& channel = "b.position.x") {
            return test::refusal([&] { desk.find(free, {channel}); });
        };
        CHECK_CONTAINS(refusalOf({"coil.stifness"}), "\"stiffness\"");
        CHECK_CONTAINS(refusalOf({"b.position"}), "not one number");
        CHECK_CONTAINS(refusalOf({"b.mass", "b.mass"}), "twice");
        CHECK_CONTAINS(refusalOf({"b.mass"}, "b.kinetic_energy"), "cm");
        const CalibrationRequest request{
            .free = {"b.mass"},
            .matches = {{"b.position.x", Value::Map{{"file", "log.csv"}, {"column", "x"}}}}};
        QVERIFY(!calibrate(desk.scene, request, {}, [](double share) { return share < 0.2; }));
    }

    void theCommandWritesASceneThatRemembersItsCalibration() {
        const Swing desk(46);
        std::filesystem::create_directory(desk.folder.path() / "out");
        const test::CliResult first = test::runCli(
            desk.folder, {"calibrate", "scene.joule", "--free", "coil.stiffness", "--free", "coil.damping",
                          "--match", "b.position.x=log.csv:x", "--out", "out/found.joule"});
        QCOMPARE(first.err, "");
        Scene found = loadScene(desk.folder.path() / "out/found.joule");
        CHECK_NEAR(getPath(found, "coil.stiffness").number(), 46, 0.1);
        const Value again =
            parseJson(test::runCli(desk.folder, {"calibrate", "out/found.joule", "--json"}).out);
        CHECK_NEAR(again["values"]["coil.damping"].number(), 0.4, 0.01);
        renameObject(found, "coil", "spiral");
        QCOMPARE(calibrationOf(found).free.front(), "spiral.stiffness");
        CHECK_CONTAINS(test::runCli(desk.folder, {"calibrate", "out/found.joule", "--data", "log.csv"}).err,
                       "overwrite");
    }

    void aMatchWithAnUnreadablePathIsBadInput() {
        const Swing desk(46);
        const test::CliResult result =
            test::runCli(desk.folder, {"calibrate", "scene.joule", "--free", "b.mass", "--match",
                                       "b.speed=" + QString(300, 'a')});
        QCOMPARE(result.status, 2);
        CHECK_CONTAINS(result.err, "cannot be read");
    }
};

QTEST_GUILESS_MAIN(CalibrationTest)
#include "calibration_test.moc"
