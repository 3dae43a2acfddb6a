#include "core/scene/formula/parameters.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/references.h"
#include "core/scene/validate.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

using namespace joule;
using test::refusal;
using test::sceneOf;

namespace {

Scene pendulum() {
    return sceneOf(
        R"j({"id": "bob", "type": "particle", "mass": "=load", "position": ["=length * sin(swing)", "=-drop", 0]},
            {"id": "rod", "type": "rod", "from": "bob", "to_anchor": [0, 0, 0]},
            {"id": "height", "type": "formula", "expression": "bob.position.y + length", "unit": "cm"})j",
        R"j("parameters": {"drop": "=length * cos(swing)", "swing": "30 deg", "length": "200 cm", "load": 1},
            "duration": "=length / 2",
            "lanes": [{"name": "a"}, {"name": "b", "set": {"parameters.length": 4, "bob.mass": "=length"}}],
            "sweep": {"vary": [{"path": "parameters.length", "values": [1, 2]}]})j");
}

Scene heated(const std::string& power, const std::string& more = {}) {
    return sceneOf(fmt::format(R"({{"id": "n", "type": "heat_node", "capacity": 1, "temperature": 0}},
                                  {{"id": "h", "type": "heater", "into": "n", "power": {}}}{})",
                               power, more),
                   R"("duration": 2, "dt": 0.25)");
}

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void arithmeticIsTheUsual() {
        const std::vector<std::pair<const char*, double>> cases{{"2 * sin(30 deg)", 1},
                                                                {"=2*sin(30°)", 1},
                                                                {"-2^2", -4},
                                                                {"2^3^2", 512},
                                                                {"2 ** -1", 0.5},
                                                                {"3² − 2 × 4", 1},
                                                                {"1 - -1", 2},
                                                                {"4 – 1", 3},
                                                                {"36 km/h * 2 min", 1200},
                                                                {"9.81 m/s^2 / 2", 4.905},
                                                                {"6 m/2", 3},
                                                                {"50 % * 1e2", 50},
                                                                {"hypot(2, 3, 6)", 7},
                                                                {"min(3, 1, 2) + max(.5, 0)", 1.5},
                                                                {"mod(-1, 3)", 2},
                                                                {"1 < 2 && 0.5 ? 7 : 8", 7},
                                                                {"if(1 == 2, 1, ln(exp(3)))", 3},
                                                                {"cos(π)", -1}};
        for (const auto& [text, expected] : cases) {
            CHECK_NEAR(evaluateFormula(text, {}), expected, 1e-12);
        }
    }

    void mistakesAreNamedWithTheirPlace() {
        const std::vector<std::pair<std::string, const char*>> cases{
            {"2 * (load", "parenthesis is not closed, at character 5"},
            {"2 load", "operator such as * is missing, at character 3"},
            {"2 * * 3", "value is missing, at character 5"},
            {"2 +", "value is missing, at the end"},
            {"load = 3", "compare with =="},
            {"1,5", "decimals take a point"},
            {"(1,5)", "decimals take a point"},
            {"\"a\"", "has no meaning"},
            {"sine(1)", "did you mean \"sin\""},
            {"atan2(1)", "takes 2 arguments, but has 1"},
            {"max()", "but has 0"},
            {"1 ? 2", "condition ? a : b"},
            {"3 * lengt", "character 5 of \"3 * lengt\"; did you mean \"length\""},
            {"bob.speed", "is no parameter"},
            {"2 g", "a parameter as well as a unit"},
            {"300 K", "temperature or a difference"},
            {"sqrt(-1)", "has no value"},
            {"1 / 0", "infinite"},
            {std::string(40, '(') + "1" + std::string(40, ')'), "more than 32 parentheses"},
            {std::string(1001, '1'), "1000 characters"}};
        Scene scene = pendulum();
        setParameter(scene, "g", 9.81);
        for (const auto& mistake : cases) {
            CHECK_CONTAINS(refusal([&] { evaluateFormula(mistake.first, scene); }), mistake.second);
        }
    }

    void numbersFollowTheirParameters() {
        Scene scene = pendulum();
        CHECK_NEAR(scene.find("bob")->vector("position").y, -std::sqrt(3), 1e-15);
        QCOMPARE(parseScene(writeScene(scene)), scene);
        QCOMPARE(scene.find("bob")->value("mass").text(), "=load"); // although it comes to the default
        QCOMPARE(describePath(scene, "parameters.swing").dimension, dim::angle);

        const Scene longer = test::inLane(scene, "b");
        CHECK_NEAR(longer.find("bob")->vector("position").x, 2, 1e-15);
        QCOMPARE(longer.find("bob")->number("mass"), 4.0);
        QCOMPARE(longer.settings.number("duration"), 2.0);

        setPath(scene, "parameters.swing", pi / 3);
        QCOMPARE(getPath(scene, "parameters.swing").text(), "60 deg");
        CHECK_NEAR(Simulation(scene).read("height.value"), 1, 1e-12);
        QCOMPARE(findChannel(scene, "height.value").dimension, dim::length);
        CHECK_CONTAINS(refusal([&] { setPath(scene, "parameters.swng", 1); }), "did you mean \"swing\"");
        setPath(scene, "parameters.load", -1);
        CHECK_CONTAINS(refusal([&] { resolve(scene); }), "bob.mass: must be above 0, but \"=load\" is -1");
    }

    void aTemperatureFromKelvinsIsInCelsius() {
        const auto sceneWith = [](const std::string& formula) {
            return sceneOf(
                fmt::format(R"({{"id": "n", "type": "heat_node", "capacity": 1, "temperature": "={0}"}},
                {{"id": "wired", "type": "outdoors", "temperature": {{"formula": "{0}"}}}},
                {{"id": "stepped", "type": "outdoors", "temperature": {{"steps": [[0, "={0}"]]}}}},
                {{"id": "shown", "type": "formula", "expression": "{0}", "unit": "K"}})",
                            formula),
                R"("parameters": {"hot": "300 K", "rise": "5 K", "warm": "68 °F", "base": 0,
                                             "twice": "=2 * hot", "more": "=hot + 10"})");
        };
        const std::vector<std::pair<const char*, double>> cases{
            {"hot", 26.85},      {"hot - rise", 21.85}, {"twice", 326.85},       {"20 - rise", 15},
            {"warm + rise", 25}, {"base + rise", 5},    {"hot - 273.15", 26.85}, {"warm * twice / hot", 40}};
        for (const auto& [formula, expected] : cases) {
            Simulation simulation(sceneWith(formula));
            for (const char* channel :
                 {"n.temperature", "wired.temperature", "stepped.temperature", "shown.value"}) {
                CHECK_NEAR(simulation.read(channel), expected, 1e-12);
            }
        }
        for (const char* formula : {"hot + 10", "more"}) {
            CHECK_CONTAINS(refusal([&] { sceneWith(formula); }), "can be in K or in °C");
        }

        Scene scene = sceneWith("hot");
        setPath(scene, "parameters.hot", 310);
        CHECK_NEAR(scene.find("n")->number("temperature"), 36.85, 1e-12);
        setPath(scene, "wired.temperature.noise", "=rise");
        QCOMPARE(getPath(scene, "wired.temperature.noise").number(), 5.0);
        CHECK_CONTAINS(refusal([&] { removeParameter(scene, "hot"); }), "is in kelvins");
    }

    void renamingKeepsFormulasRight() {
        Scene scene = pendulum();
        const double height = test::endValue(test::inLane(scene, "b"), "height.value");
        renameParameter(scene, "length", "l");
        renameObject(scene, "bob", "bob [2]");
        QCOMPARE(scene.find("height")->text("expression"), "[bob [2]]].position.y + l");
        QVERIFY(writeScene(scene).find("parameters.length") == std::string::npos);
        QCOMPARE(test::endValue(test::inLane(parseScene(writeScene(scene)), "b"), "height.value"), height);

        removeParameter(scene, "l");
        QVERIFY(validate(scene).empty());
        QCOMPARE(scene.find("bob [2]")->value("position").list()[0].text(), "=2 * sin(swing)");
        removeObjects(scene, {"bob [2]"});
        QVERIFY(scene.objects.empty());
    }

    void aSignalFollowsTheTimeWithinAStep() {
        CHECK_NEAR(test::endValue(heated(R"({"formula": "3 * time^2"})"), "energy.supplied"), 8, 1e-6);
        const auto speedAfter = [](const char* force) {
            return test::endValue(sceneOf(fmt::format(R"({{"id": "b", "type": "particle"}},
                {{"id": "f", "type": "force", "body": "b", "magnitude": {{"formula": "{}"}}}})",
                                                      force),
                                          R"("duration": 2, "world": {"gravity": [0, 0]})"),
                                  "b.speed");
        };
        CHECK_NEAR(speedAfter("sin(time)"), 1 - std::cos(2), 1e-8);
        CHECK_NEAR(speedAfter("time < 1 ? 5 : 0"), 5, 1e-10);
    }

    void aSignalReadsChannelsAsAWireDoes() {
        QCOMPARE(test::endValue(heated(R"({"formula": "2 * n.temperature + 1"})"), "n.temperature"),
                 test::endValue(heated(R"({"channel": "n.temperature", "gain": 2, "offset": 1})"),
                                "n.temperature"));
        CHECK_CONTAINS(
            refusal([] { test::endValue(heated(R"j({"formula": "sqrt(1 - time)"})j"), "h.power"); }),
            "h.power: \"sqrt(1 - time)\" has no value at t = 1.");
    }

    void loopsAreRefused() {
        CHECK_CONTAINS(refusal([] {
                           Simulation run(
                               heated(R"({"formula": "f.value"})",
                                      R"(, {"id": "f", "type": "formula", "expression": "h.power"})"));
                       }),
                       "loop");
        CHECK_CONTAINS(
            refusal([] {
                sceneOf(
                    R"({"id": "a", "type": "formula", "expression": "b.value"}, {"id": "b", "type": "formula", "expression": "a.value"})");
            }),
            "a reads b reads a");
        CHECK_CONTAINS(
            refusal([] { sceneOf("", R"("parameters": {"x": "=hen", "hen": "=egg", "egg": "=hen"})"); }),
            "hen needs egg needs hen");
    }

    void anObjectMayBeCalledParameters() {
        Scene scene = sceneOf(R"({"id": "parameters", "type": "particle", "mass": "=2 * m0"})",
                              R"("parameters": {"m0": 1})");
        setPath(scene, "parameters.m0", 3);
        setPath(scene, "parameters.velocity.x", 1);
        QCOMPARE(Simulation(scene).read("parameters.kinetic_energy"), 3.0);
    }
};

QTEST_GUILESS_MAIN(FormulaTest)
#include "formula_test.moc"
