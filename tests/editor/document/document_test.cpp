#include "editor/document/document.h"

#include "core/scene/references.h"
#include "tests/support/testing.h"

#include <QSignalSpy>

#include <random>

using namespace joule;
using namespace joule::editor;

namespace {

constexpr auto pendulum = R"(
    {"id": "hook", "type": "particle", "position": [0, 2], "fixed": true},
    {"id": "bob", "type": "ball", "radius": 0.1, "mass": "500 g", "position": [0, 1]},
    {"id": "coil", "type": "spring", "from": "hook", "to": "bob", "stiffness": 20},
    {"id": "floor", "type": "ground"})";
constexpr auto plotOfBob = R"("plots": [{"channels": ["bob.position.y"]}])";
constexpr auto gasInBox =
    R"({"id": "air", "type": "gas", "count": 20, "radius": 0.05, "speed": [1, 2], "density": 50})";
constexpr auto box =
    R"("duration": 1, "world": {"gravity": [0, 0], "bounds": {"min": [0, 0, 0], "max": [1, 1, 1]}})";

constexpr auto weatherScene = R"({"joule": 1, "objects": [
    {"id": "out", "type": "outdoors", "temperature": {"file": "weather.csv", "column": "outside"}}]})";

void editAtRandom(Document& document, std::mt19937& random) {
    const auto any = [&] {
        const std::vector<Object>& objects = document.scene().objects;
        return objects.empty() ? std::string("nothing") : objects[random() % objects.size()].id;
    };
    const double number = static_cast<double>(random() % 200) / 10 - 2;
    const std::string first = any();
    const std::string second = any();
    const auto add = [&](const char* type, const Value::Map& values) {
        document.edit("Add",
                      [&](Scene& scene) { scene.objects.emplace_back(type, unusedId(scene, type), values); });
    };
    switch (random() % 11) {
    case 0:
        add("ball", {{"radius", 0.2}, {"position", Vec3(number, 1, 0)}});
        break;
    case 1:
        add("spring", {{"from", first}, {"to", second}, {"stiffness", 5}});
        break;
    case 2:
        document.remove({first});
        break;
    case 3:
        document.rename(first, random() % 4 == 0 ? second : unusedId(document.scene(), "thing"));
        break;
    case 4:
        document.duplicate({first, second});
        break;
    case 5:
        document.set(first + ".mass", formatNumber(number) + " g");
        break;
    case 6:
        for (int move = 0; move < 3; ++move) {
            document.set(first + ".position.x", number + move, "drag");
        }
        random() % 2 == 0 ? document.finishMerging() : document.cancelMerging();
        break;
    case 7:
        document.set("world.gravity.y", -number);
        break;
    case 8:
        document.edit("Shuffle", [&](Scene& scene) { std::ranges::shuffle(scene.objects, random); });
        break;
    case 9:
        add("stack", {{"count", 3}});
        break;
    default:
        document.breakApart(first);
    }
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWhatWouldBeInvalid() {
        Document document(test::sceneOf(pendulum));
        const Scene before = document.scene();
        QSignalSpy refused(&document, &Document::refused);
        QVERIFY(!document.set("bob.mass", "3 m"));
        QVERIFY(!document.set("coil.to", "nobody"));
        CHECK_CONTAINS(document.refusal().front().text(), "coil.to");
        QVERIFY(!document.rename("bob", "hook"));
        QVERIFY(!document.paste("Dear diary"));
        QCOMPARE(refused.count(), 4);
        QVERIFY(document.scene() == before);
        QVERIFY(!document.isModified());
    }

    void dragIsOneStep() {
        Document document(test::sceneOf(pendulum));
        for (const double end : {1.0, 2.0}) {
            for (int i = 1; i <= 10; ++i) {
                document.set("bob.position.x", end * i / 10, "drag");
            }
            document.finishMerging();
        }
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().undo();
        QCOMPARE(document.find("bob")->vector("position").x, 1.0);
    }

    void cancelledDragLeavesNoTrace() {
        Document document(test::sceneOf(pendulum));
        document.set("bob.position.x", 3, "drag");
        document.set("bob.position.x", 4, "drag");
        document.cancelMerging();
        QCOMPARE(document.find("bob")->vector("position").x, 0.0);
        QCOMPARE(document.undoStack().count(), 0);
        QVERIFY(!document.isModified());
    }

    void saysWhatHasChanged() {
        Document document(test::sceneOf(pendulum));
        Changes last;
        connect(&document, &Document::changed, this, [&](const Changes& changes) { last = changes; });
        document.set("notes", "Watch the bob.");
        QVERIFY(last.text && !last.run);
        document.set("view.trails", true);
        QVERIFY(last.view && !last.run);
        document.set("bob.mass", 2);
        QVERIFY(last.run && !last.objectList);
        document.remove({"floor"});
        QVERIFY(last.run && last.objectList);
    }

    void keepsReferencesAndSelectionRight() {
        Document document(test::sceneOf(pendulum, plotOfBob));
        document.select({"bob"});
        QVERIFY(document.rename("bob", "weight"));
        QCOMPARE(document.find("coil")->text("to"), "weight");
        QCOMPARE(document.selection(), Document::Ids{"weight"});
        QVERIFY(document.remove({"weight"}));
        QVERIFY(document.find("coil") == nullptr && document.selection().empty());
        document.undoStack().undo();
        QCOMPARE(document.selection(), Document::Ids{"weight"});
        CHECK_CONTAINS(writeScene(document.scene()), "weight.position.y");
    }

    void copiesKeepTheirLinks() {
        Document source(test::sceneOf(pendulum));
        Document other;
        QVERIFY(other.paste(source.copy({"hook", "bob"})));
        QVERIFY(*other.find("bob") == *source.find("bob"));
        QVERIFY(*other.find("coil") == *source.find("coil"));

        QVERIFY(source.duplicate({"hook", "bob"}));
        QCOMPARE(source.selection(), (Document::Ids{"hook1", "bob1", "coil1"}));
        QCOMPARE(source.find("coil1")->text("from"), "hook1");
        QCOMPARE(source.find("coil1")->text("to"), "bob1");
        QVERIFY(source.find("bob1")->vector("position").x > 0.2);
    }

    void tablesAreFoundAfterSavingElsewhere() {
        const test::Folder folder;
        folder.write("weather.csv", "time,outside\n0,7\n100,7\n");
        Document document(loadScene(folder.write("scene.joule", weatherScene)));
        std::filesystem::create_directory(folder.path() / "other");
        document.save(folder.path() / "other" / "scene.joule");
        QVERIFY(!document.isModified());
        QCOMPARE(document.find("out")->value("temperature")["file"].text(), "../weather.csv");
        QCOMPARE(test::endValue(document.scene(), "out.temperature"), 7.0);
        document.undoStack().undo();
        QCOMPARE(test::endValue(document.scene(), "out.temperature"), 7.0);
    }

    void brokenGasMovesAsBefore() {
        Document document(test::sceneOf(gasInBox, box));
        const double before = test::endValue(document.scene(), "world.momentum.x");
        QVERIFY(document.breakApart("air"));
        QCOMPARE(document.scene().objects.size(), 20U);
        CHECK_NEAR(test::endValue(document.scene(), "world.momentum.x"), before, 1e-12);
    }

    void randomEditsUndoToTheIdenticalFile() {
        for (unsigned seed = 1; seed <= 10; ++seed) {
            std::mt19937 random(seed);
            Document document(test::sceneOf(pendulum, plotOfBob));
            QUndoStack& history = document.undoStack();
            std::vector<std::string> files{writeScene(document.scene())};
            for (int edit = 0; edit < 150; ++edit) {
                editAtRandom(document, random);
                if (history.index() == std::ssize(files)) {
                    files.push_back(writeScene(document.scene()));
                }
                QCOMPARE(writeScene(document.scene()), files.back());
            }
            QVERIFY(history.count() > 50);
            for (int visit = 0; visit < 20; ++visit) {
                history.setIndex(static_cast<int>(random() % files.size()));
                QCOMPARE(writeScene(document.scene()), files[static_cast<std::size_t>(history.index())]);
            }
            history.setIndex(0);
            QCOMPARE(writeScene(document.scene()), files.front());
        }
    }
};

QTEST_MAIN(DocumentTest)
#include "document_test.moc"
