#include "core/scene/controls.h"
#include "core/scene/json.h"
#include "core/scene/text_file.h"
#include "editor/charts/chart_view.h"
#include "editor/lesson/readings.h"
#include "editor/window/examples.h"
#include "editor/window/theme.h"
#include "tests/editor/window/user.h"

using namespace joule;
using namespace joule::editor;
using test::User;

namespace {

/// 1 m long, and let go 0.02 rad from the vertical.
constexpr auto pendulum = R"({"id": "hook", "type": "particle", "position": [0, 1], "fixed": true},
    {"id": "bob", "type": "ball", "radius": 0.05, "position": [0.02, 0.0002]},
    {"id": "rod", "type": "rod", "from": "hook", "to": "bob"})";
constexpr auto stone =
    R"({"id": "stone", "type": "ball", "radius": 0.3, "position": [0, 5], "color": "#ff0000"})";
constexpr auto pushedCart = R"({"id": "cart", "type": "particle"},
    {"id": "push", "type": "force", "body": "cart", "direction": [1, 0, 0], "magnitude": 1})";
constexpr auto cartLesson = R"("lesson": true, "duration": 2, "dt": 0.01, "world": {"gravity": [0, 0, 0]},
    "controls": [{"path": "push.magnitude", "min": 0, "max": 5}, {"path": "cart.mass", "min": "500 g", "max": "4000 g"},
        {"path": "cart.fixed"}, {"path": "world.gravity.y", "options": [{"label": "=none", "value": 0}, {"value": -1.62}]}],
    "meters": [{"channel": "cart.velocity.x", "label": "=Speed", "unit": "km/h"}])";

void trigger(const User& user, const char* action) { user.window->findChild<QAction*>(action)->trigger(); }

void runTo(const User& user, double time) {
    QTest::qWait(300); // a control that has restarted the run lets it play by then
    user.playback().seek(time);
    user.settle();
}

QString reading(const User& user, const QString& channel) {
    return user.find("meter:" + channel)->accessibleDescription();
}

QSize sizeOfDock(const QWidget& window, const char* name) {
    return window.findChild<QDockWidget*>(name)->size();
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void aPendulumBecomesALessonThatRecordsThreeRows() {
        const test::Folder folder;
        const std::filesystem::path file = folder.path() / "swing.joule";
        {
            User teacher(test::sceneOf(pendulum, R"("world": {"planar": true})"));
            teacher.clickTab("World");
            teacher.pick("world.gravity.y", "add_control:world.gravity.y");
            teacher.select("bob");
            teacher.pick("mass", "add_control:bob.mass");
            teacher.clickTab("Values");
            teacher.pick("value:bob.position.x", "add_meter:period");
            teacher.willAnswer(file);
            trigger(teacher, "file.save_lesson");
        }
        const std::string saved = readBytes(file);
        User student;
        QVERIFY(student.window->files().open(file));
        QVERIFY(student.document().isLocked() && !student.seek("dock.inspector") &&
                !student.seek("dock.palette"));

        const std::vector<std::pair<double, double>> trials{{9.81, 1}, {1.62, 1}, {9.81, 4}};
        for (const auto& [gravity, mass] : trials) {
            student.type("control:world.gravity.y:value", QString::number(-gravity));
            student.type("control:bob.mass:value", QString::number(mass));
            runTo(student, 10);
            student.click("controls:record");
        }
        QCOMPARE(reading(student, "bob.position.x"), "2.006 s");
        QCOMPARE(student.find<QTableWidget>("table:rows")->rowCount(), 3);
        const Chart& chart = student.find<ChartView>("table:chart")->chart();
        QCOMPARE(chart.curves.front().x, (std::vector{-9.81, -1.62})); // those of 1 kg

        student.willAnswer(folder.path() / "rows.csv");
        trigger(student, "table.export");
        const QStringList lines = toText(readBytes(folder.path() / "rows.csv")).split('\n');
        QCOMPARE(lines.front(), "Gravity y (m/s²),Mass of bob (kg),Period: Position x of bob (s)");
        for (qsizetype row = 1; const auto& [gravity, mass] : trials) {
            const QStringList cells = lines.at(row++).split(',');
            QCOMPARE(cells.at(1).toDouble(), mass);
            CHECK_NEAR(cells.at(2).toDouble(), 2 * pi / std::sqrt(gravity), 1e-3);
        }
        QVERIFY(student.window->close()); // without a question
        QCOMPARE(readBytes(file), saved);
    }

    void nothingEditsALesson() {
        const Scene lesson = test::sceneOf(stone, R"("lesson": true, "world": {"planar": true},
            "controls": [{"path": "stone.mass", "min": 1, "max": 5}])");
        User user(lesson);
        user.drag(Vec3(0, 5, 0), Vec3(0.5, 5, 0));
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Delete}) {
            user.press(key);
        }
        for (const Qt::Key key : {Qt::Key_D, Qt::Key_X, Qt::Key_B}) {
            user.press(key, Qt::ControlModifier);
        }
        QVERIFY(user.document().refusal().empty()); // none of that was even tried
        QVERIFY(!user.document().set("stone.radius", 1));
        QVERIFY(user.scene() == lesson);

        QTest::keyClick(user.find("control:stone.mass"), Qt::Key_End);
        QCOMPARE(user.at("stone.mass").number(), 5.0);
        QVERIFY(!user.document().isModified());
        user.press(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(user.scene() == lesson && user.seek("dock.palette") != nullptr);
    }

    void aSignalChangesTheRunAndAMassRestartsIt() {
        User user(test::sceneOf(pushedCart, cartLesson));
        runTo(user, 1);
        user.type("control:push.magnitude:value", "3");
        QCOMPARE(user.playback().time(), 1.0);
        runTo(user, 1.5);
        QCOMPARE(reading(user, "cart.velocity.x"), "9.000 km/h"); // 1 N for 1 s and 3 N for 0.5 s

        user.type("control:cart.mass:value", "2 kg");
        QTRY_VERIFY(user.playback().isPlaying() || user.playback().time() == 2);
        runTo(user, 2);
        QCOMPARE(reading(user, "cart.velocity.x"), "10.80 km/h"); // 3 N all along
        QCOMPARE(user.find<QLineEdit>("control:cart.mass:value")->text(), "2000 g");

        user.type("control:cart.mass:value", "9 kg");
        CHECK_CONTAINS(user.text("controls:problem"), "from 500 g to 4000 g");
        user.choose("control:world.gravity.y", "-1.62");
        user.click(user.find("control:cart.fixed"), {8, 8});
        QVERIFY(user.at("cart.fixed").flag() && user.at("world.gravity.y").number() == -1.62);
        user.click("controls:reset");
        QVERIFY(user.scene() == test::sceneOf(pushedCart, cartLesson));
    }

    void aResetLeavesTheSlidersWhereTheyAre() {
        User user(test::sceneOf(pushedCart, cartLesson));
        runTo(user, 1);
        user.type("control:push.magnitude:value", "2");
        user.press(Qt::Key_R, Qt::ControlModifier);
        runTo(user, 1);
        QCOMPARE(reading(user, "cart.velocity.x"), "7.200 km/h");

        user.press(Qt::Key_T, Qt::ControlModifier);
        trigger(user, "table.copy");
        CHECK_CONTAINS(QApplication::clipboard()->text().toStdString(),
                       "\t'=Speed (km/h)\n2\t1000\toff\t0\t1");
        user.willAnswer(QMessageBox::Cancel);
        QVERIFY(!user.window->close());
    }

    void controlsFollowTheirObjectsAndTheirSettings() {
        User user(test::sceneOf(stone, R"("controls": [{"path": "stone.mass", "min": 1, "max": 5}],
            "meters": [{"channel": "stone.speed"}])"));
        user.document().rename("stone", "rock");
        user.pick("control:rock.mass", "item:settings");
        user.type("setting:max", "2 m");
        CHECK_CONTAINS(user.text("setting:problem"), "max: ");
        user.type("setting:max", "20 lb");
        QCOMPARE(user.find<QLineEdit>("control:rock.mass:value")->text(), "2.20462 lb");
        user.document().remove({"rock"});
        QVERIFY(!user.scene().settings.has("controls") && !user.scene().settings.has("meters"));
    }

    void aWrongControlOrMeterIsNamed_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("message");
        const auto control = [](const char* entries, const char* message) {
            QTest::newRow(entries) << QString(R"("controls": [{%1}])").arg(entries)
                                   << QString("controls.0.") + message;
        };
        control(R"("path": "stone.mas")", "path: ");
        control(R"("path": "stone.velocity")", "path: is a vector");
        control(R"("path": "stone.mass", "max": 2)", "min: is missing");
        control(R"("path": "stone.mass", "min": 0, "max": 2)", "min: must be above 0");
        control(R"("path": "stone.mass", "min": 3, "max": 2)", "max: must be above min");
        control(R"("path": "stone.mass", "min": 1, "max": 2, "step": 1e-30)", "step: gives more");
        control(R"("path": "stone.position.x", "min": 0, "max": 2, "logarithmic": true)", "min: ");
        control(R"("path": "stone.mass", "options": [{"value": "2 s"}])", "options.0.value: ");
        QTest::newRow("unit") << R"("meters": [{"channel": "stone.speed", "unit": "kg"}])"
                              << "meters.0.unit: ";
    }

    void aWrongControlOrMeterIsNamed() {
        QFETCH(QString, setting);
        QFETCH(QString, message);
        CHECK_CONTAINS(test::refusal([&] { test::sceneOf(stone, setting.toStdString()); }),
                       message.toStdString());
    }

    void everyNumberOfEveryTypeGetsAControlThatHolds() {
        const Scene scene =
            loadScene(toPath(QCoreApplication::applicationDirPath()) / "formats/format-1.joule");
        int count = 0;
        for (const Object& object : scene.objects) {
            for (const Property& property : object.declared()) {
                if (takesControl(property.kind)) {
                    Scene with = scene;
                    const std::string path = object.id + '.' + property.name;
                    const std::string refusal = test::refusal([&] {
                        setPath(with, "controls", Value::List{suggestedControl(with, path)});
                        controlsOf(with);
                    });
                    QVERIFY2(refusal.empty(), (path + ": ").append(refusal).c_str());
                    ++count;
                }
            }
        }
        QVERIFY(count > 200);
    }

    void aSliderStopsAtRoundValuesAndAMeterHidesNoise() {
        const Control slider =
            controlsOf(
                test::sceneOf(stone, R"("controls": [{"path": "stone.mass", "min": 0.13, "max": 4.99}])"))
                .at(0);
        QCOMPARE(slider.numberAt(0), 0.13);
        QVERIFY(slider.numberAt(1) == 0.14 && slider.numberAt(slider.positionNear(3.001)) == 3);
        QCOMPARE(slider.numberAt(slider.lastPosition()), 4.99);
        QCOMPARE(readingText(-3e-16, 12), "0.00");
        QCOMPARE(readingText(2.5e-9, 0), "2.500×10⁻⁹");
    }

    void presentingEnlargesAndComesBack() {
        User user(test::sceneOf(stone, R"("notes": "Watch.")"));
        const int usual = user.find("notes:page")->fontMetrics().height();
        const QSize notes = sizeOfDock(*user.window, "dock.notes");
        user.press(Qt::Key_F11);
        QVERIFY(user.document().isLocked());
        QVERIFY(user.find("notes:page")->fontMetrics().height() > 1.2 * usual);
        user.click(&user.view(), (user.view().camera().toScreen(Vec3(0, 5, 0)) * textScale()).toPoint());
        QCOMPARE(user.document().selection(), Document::Ids{"stone"});
        user.press(Qt::Key_F11);
        QVERIFY(!user.document().isLocked() && user.find("notes:page")->fontMetrics().height() == usual);
        QTRY_COMPARE(sizeOfDock(*user.window, "dock.notes").width(), notes.width());
        // The status bar measures itself anew when it comes back.
        CHECK_NEAR(sizeOfDock(*user.window, "dock.notes").height(), notes.height(), 4);

        trigger(user, "text.150");
        CHECK_NEAR(textScale(), 1.5, 1e-9);
        applyTextScale(1);
        const MainWindow next(user.plugins);
        CHECK_NEAR(textScale(), 1.5, 1e-9);
        applyTextScale(1);
    }

    void theSceneHasRoomAndPanelsKeepTheirSizes() {
        User user(loadScene(welcomeScene()));
        QVERIFY(user.view().width() * user.view().height() >= 2 * 725 * 290);
        user.window->resize(790, 560); // the offscreen screen is small, and a window is fitted into it
        user.clickTab("Inspector");
        auto* inspector = user.find<QDockWidget>("dock.inspector");
        user.window->workspace().resizeDocks({inspector}, {350}, Qt::Horizontal);
        QTRY_COMPARE(inspector->width(), 350);
        user.settle();
        QVERIFY(user.window->close());
        for (int restart = 0; restart < 3; ++restart) {
            MainWindow next(user.plugins);
            next.show();
            next.files().adopt({});
            QVERIFY(QTest::qWaitForWindowExposed(&next));
            QTRY_COMPARE(sizeOfDock(next, "dock.inspector"), inspector->size());
            QCOMPARE(sizeOfDock(next, "dock.charts"), sizeOfDock(*user.window, "dock.charts"));
            QVERIFY(next.close());
        }
    }

    void savingKeepsTheView() {
        const test::Folder folder;
        const auto file = folder.write("stone.joule", writeScene(test::sceneOf(stone)));
        User user;
        user.window->files().open(file);
        user.settle();
        user.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!loadScene(file).settings.has("view")); // it goes on framing itself

        for (const char* action : {"view.side", "view.zoom_out", "view.trails"}) {
            trigger(user, action);
        }
        const Camera left = user.view().camera();
        user.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!user.document().isModified() && !user.document().undoStack().canUndo());
        user.window->files().adopt({});
        user.window->files().open(file);
        QCOMPARE(user.view().camera().projection(), Projection::Side);
        CHECK_NEAR(user.view().camera().scale(), left.scale(), 2e-3 * left.scale());
        QVERIFY(user.window->findChild<QAction*>("view.trails")->isChecked());
    }

    void searchesFindExamplesGamesCommandsAndPages() {
        User user;
        QTest::keyClicks(user.find("start:search"), "PENDULUM");
        QVERIFY(user.seek("game:Daily pendulum") && !user.seek("example:01-kettle"));
        user.type("start:search", "cradle newton");
        QCOMPARE(user.at("title").text(), "Newton's cradle");
        QVERIFY(lanesOf(user.scene()).size() == 1 && controlsOf(user.scene()).size() >= 2);

        user.press(Qt::Key_K, Qt::ControlModifier);
        user.type("commands:search", "spring");
        QTRY_COMPARE(user.view().tool(), "spring");
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.type("commands:search", "tutorial");
        auto* page = user.find<QTextBrowser>("manual:text");
        QVERIFY(page->toPlainText().startsWith("Tutorial"));
        emit page->anchorClicked(QUrl("lessons.md#video"));
        QCOMPARE(page->textCursor().block().text(), "Video");
    }
};

QTEST_MAIN(LessonTest)
#include "lesson_test.moc"
