#include "core/scene/json.h"
#include "core/scene/references.h"
#include "core/scene/text_file.h"
#include "core/scene/validate.h"
#include "tests/support/testing.h"

using namespace joule;
using test::refusal;
using test::sceneOf;

namespace {

constexpr const char* typedText =
    "// mine\r\n{\"joule\": 1, /* no title */ \"title\": \"a, ] // b\",\u00A0\"objects\": [\r\n"
    R"({"id": 7, "type": "Ball", "radius": "0,5", "fixed": "yes", "mass": null,},],})";

Scene pendulum() {
    return sceneOf(R"({"id": "hook", "type": "particle", "position": [0, 2], "fixed": true},
                      {"id": "bob", "type": "ball", "radius": 0.1, "mass": "500 g", "friction": 0.5},
                      {"id": "coil", "type": "spring", "from": "hook", "to": "bob", "stiffness": 20},
                      {"id": "push", "type": "force", "body": "hook", "magnitude": {"channel": "coil.force"}})",
                   R"("lanes": [{"name": "light"}, {"name": "heavy", "set": {"bob.mass": 2, "dt": 0.01}}],
                      "plots": [{"channels": ["bob.speed", "energy.kinetic"]}, {"channels": ["coil.length"]}])");
}

std::string problemsOf(const char* objects, const char* settings = "") {
    return refusal([&] { sceneOf(objects, settings); });
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void savesOneObjectALineWithoutDefaults() {
        const std::string text = writeScene(pendulum());
        const std::string line = R"({"id": "bob", "type": "ball", "radius": 0.1, "mass": "500 g"},)";
        CHECK_CONTAINS(text, "\n    " + line + "\n");
        QVERIFY(parseScene(text) == pendulum());
    }

    void readsWhatPeopleType() {
        const Scene typed = parseScene(typedText);
        QVERIFY(typed == sceneOf(R"({"id": "7", "type": "ball", "radius": 0.5, "fixed": true})",
                                 "\"title\": \"a, ] // b\""));
    }

    void givesAllProblemsAtOnceWithTheirLines() {
        const std::string message = refusal([] {
            parseScene(R"({"joule": 1, "dt": 0, "objects": [
                {"id": "a", "type": "ball", "radius": "1 kg", "velocty": [1, 0]},
                {"id": "b", "type": "bal"},
                {"id": "s", "type": "spring", "from": "b", "to": "ghost"}]})",
                       "my.joule");
        });
        CHECK_CONTAINS(message, "my.joule: dt: must be above 0");
        CHECK_CONTAINS(message, "my.joule, line 2: a.radius: \"1 kg\" has the wrong dimension");
        CHECK_CONTAINS(message, "did you mean \"velocity\"?");
        CHECK_CONTAINS(message, "line 3: b.type: there is no type \"bal\"; did you mean \"ball\"?");
        CHECK_CONTAINS(message, "line 4: s.stiffness: is missing");
        CHECK_CONTAINS(message, "line 4: s.to: there is no object \"ghost\"");
        QCOMPARE(std::ranges::count(message, '\n'), 5); // and none that only follows from these
    }

    void refusesWhatIsAmbiguousOrTooMuch() {
        CHECK_CONTAINS(problemsOf(R"({"id": "a", "type": "ball", "radius": 1, "mass": 1, "density": 2})"),
                       "not both");
        CHECK_CONTAINS(problemsOf(R"({"id": "a", "type": "particle", "mass": 1, "mass": 2})"), "given twice");
        CHECK_CONTAINS(problemsOf(R"({"id": "energy", "type": "particle"})"), "reserved");
        CHECK_CONTAINS(problemsOf(R"({"id": "a", "type": "particle", "position": [1e200, 0]})"),
                       "a.position");
        CHECK_CONTAINS(problemsOf("", R"("duration": 1e9, "dt": 1e-9)"), "limit");
        CHECK_CONTAINS(problemsOf("", R"("lanes": [{"name": "x", "set": {"solver.integrater": "rk4"}}])"),
                       "did you mean \"integrator\"? (in the lane \"x\")");
        CHECK_CONTAINS(refusal([] { parseScene(R"({"joule": 2})"); }), "newer Joule");
        CHECK_CONTAINS(refusal([] { parseScene(std::string(100000, '[')); }), "nested");
        CHECK_CONTAINS(refusal([] { parseScene("{“joule”: 1}"); }), "straight double quotes");
        CHECK_CONTAINS(refusal([] { parseScene("[NaN]"); }), "must be finite");
        CHECK_CONTAINS(refusal([] { loadScene("/dev/zero"); }), "not a regular file");
    }

    void aWallWithoutLayersIsNotTheDefaultWall() {
        const auto room = [](const std::string& layers) {
            return R"({"id": "r", "type": "room", "size": [4, 3, 4], "construction": {"layers": )" + layers +
                   "}}";
        };
        CHECK_CONTAINS(problemsOf(room("[]").c_str()), "r.construction.layers: must hold 1 to 100 entries");

        Scene scene = sceneOf(room(R"([{"thickness": 0.2, "material": "wood"}])"));
        setPath(scene, "r.construction.layers.0", {});
        QVERIFY(getPath(scene, "r.construction.layers").isNull());
    }

    void aSetpointTakesTheDimensionOfWhatIsMeasured() {
        const auto controller = [](const char* setpoint) {
            return std::string(
                       R"({"id": "p", "type": "particle"}, {"id": "s", "type": "sensor", "measures": {"channel": "p.speed"}},
                {"id": "c", "type": "pid", "kp": 1, "measure": {"channel": "s.reading"}, "setpoint": ")") +
                   setpoint + "\"}";
        };
        QCOMPARE(sceneOf(controller("36 km/h")).find("c")->number("setpoint"), 10.0);
        CHECK_CONTAINS(problemsOf(controller("20 °C").c_str()),
                       "c.setpoint: \"20 °C\" has the wrong dimension");
    }

    void limitsAndTypedVectorsTakeUnits() {
        Scene scene = sceneOf(
            R"({"id": "c", "type": "pid", "setpoint": 1, "measure": 0, "kp": "10 %/K", "max": "1.5 kW"})");
        QCOMPARE(scene.find("c")->number("kp"), 0.1);
        QCOMPARE(scene.find("c")->number("max"), 1500.0);
        setPath(scene, "c.position", parseTypedValue("[50 cm, 2]"));
        QVERIFY(scene.find("c")->vector("position") == Vec3(0.5, 2, 0));
    }

    void pathsReachIntoValues() {
        Scene scene = pendulum();
        setPath(scene, "world.gravity.x", "1 m/s²");
        setPath(scene, "bob.rotation.angle", "90 deg");
        setPath(scene, "bob.density", 100);
        setPath(scene, "push.magnitude.sine.period", 2);
        QVERIFY(scene.world().vector("gravity") == Vec3(1, -9.81, 0));
        CHECK_NEAR((scene.find("bob")->rotation("rotation") * Vec3(1, 0, 0)).y, 1, 1e-15);
        QVERIFY(!scene.find("bob")->has("mass"));
        QVERIFY(getPath(scene, "push.magnitude.channel").isNull());
        QCOMPARE(validate(scene).at(0).text(), "line 5: push.magnitude.sine.amplitude: is missing");
        QCOMPARE(getPath(scene, "solver.theta").number(), 0.5);
        QVERIFY(describePath(scene, "bob.velocity.y").dimension == dim::speed);

        const Scene before = scene;
        CHECK_CONTAINS(refusal([&] { setPath(scene, "bob.radius", -1); }), "bob.radius: must be above 0");
        CHECK_CONTAINS(refusal([&] { setPath(scene, "bbo.radius", 1); }), "did you mean \"bob\"");
        QVERIFY(scene == before);
        setPath(scene, "world.gravity.x", {});
        QVERIFY(!scene.settings.has("world"));
    }

    void renamingKeepsEveryReference() {
        Scene scene = pendulum();
        renameObject(scene, "bob", "weight");
        renameObject(scene, "coil", "spiral");
        QVERIFY(validate(scene).empty());
        QCOMPARE(test::inLane(scene, "heavy").find("weight")->number("mass"), 2.0);
        QCOMPARE(getPath(scene, "push.magnitude.channel").text(), "spiral.force");
        QCOMPARE(getPath(scene, "plots.0.channels.0").text(), "weight.speed");
        CHECK_CONTAINS(refusal([&] { renameObject(scene, "hook", "weight"); }), "another object");
    }

    void removingTakesDependentsAlong() {
        Scene scene = pendulum();
        removeObjects(scene, {"bob"});
        QVERIFY(validate(scene).empty());
        QCOMPARE(scene.objects.size(), 2U);
        QVERIFY(scene.find("push")->value("magnitude") == Value(0));
        QCOMPARE(scene.settings.records("plots").size(), 1U);
        QCOMPARE(lanesOf(scene).at(1).overrides.size(), 1U);
    }

    void randomFactorsFollowTheSeedAndNothingElse() {
        const char* ball =
            R"({"id": "b", "type": "ball", "radius": {"uniform": [1, 2]}, "position": [{"normal": [0, "1 cm"]}, 3]})";
        const Scene drawn = resolve(sceneOf(ball));
        const double radius = drawn.find("b")->number("radius");
        QVERIFY(radius >= 1 && radius < 2 && radius != 1.5);
        QVERIFY(drawn.find("b")->vector("position").x != 0);
        QVERIFY(*resolve(sceneOf(std::string(R"({"id": "p", "type": "particle"},)") + ball)).find("b") ==
                *drawn.find("b"));
        QVERIFY(resolve(sceneOf(ball, R"("seed": 2)")).find("b")->number("radius") != radius);
    }

    void savingElsewhereKeepsATablesPath() {
        const test::Folder folder;
        std::filesystem::create_directory(folder.path() / "copies");
        const auto file = folder.write(
            "a.joule",
            R"({"joule": 1, "objects": [{"id": "o", "type": "outdoors", "temperature": {"file": "w.csv"}}]})");
        saveScene(loadScene(file), folder.path() / "copies/b.joule");
        QCOMPARE(getPath(loadScene(folder.path() / "copies/b.joule"), "o.temperature.file").text(),
                 "../w.csv");
    }

    void aFailedSaveSaysWhy() {
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writeAtomically("/dev/full", "scene"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 saveScene(pendulum(), test::Folder().path() / "gone/a.joule"));
    }
};

QTEST_GUILESS_MAIN(SceneFileTest)
#include "scene_file_test.moc"
