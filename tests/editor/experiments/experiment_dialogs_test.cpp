#include "editor/charts/chart_view.h"
#include "editor/experiments/fit_dialog.h"
#include "editor/experiments/heat_map_view.h"
#include "editor/experiments/job_bar.h"
#include "editor/experiments/study_dialog.h"
#include "editor/experiments/sweep_dialog.h"
#include "tests/support/testing.h"

#include <QtWidgets>
#include <fmt/format.h>

using namespace joule;
using namespace joule::editor;

namespace {

/// A dialog on show, with its document.
template <class Dialog>
struct Shown {
    explicit Shown(const Scene& scene)
        : document(scene), playback(document, engines), dialog(document, playback) {
        dialog.show();
    }

    template <class Widget>
    Widget* find(const QString& name = {}, int index = 0) const {
        return dialog.template findChildren<Widget*>(name).at(index);
    }
    void press(const char* button) const { QTest::mouseClick(find<QPushButton>(button), Qt::LeftButton); }
    bool finishes() const {
        return QTest::qWaitFor([&] { return !find<JobBar>()->isRunning(); }, 120'000);
    }
    std::string status() const { return find<JobBar>()->status().toStdString(); }
    const Chart& chart() const { return find<ChartView>()->chart(); }

    Engines engines;
    Document document;
    Playback playback;
    Dialog dialog;
};

void type(QWidget* field, const QString& text) {
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
}

Scene lag() {
    return test::sceneOf(
        R"({"id": "p", "type": "process", "input": {"normal": [1, 0.1]}, "time_constants": [1]})",
        R"("duration": 20, "dt": 0.1)");
}

std::string stepTestByDay() {
    std::string table = "date,valve,flow\n";
    for (int day = 1; day <= 12; ++day) {
        table += fmt::format("{:02}/03/2026,{},{}\n", day, day >= 3 ? 2 : 0,
                             6 * (1 - std::exp2(-std::max(0, day - 4))));
    }
    return table;
}

} // namespace

class ExperimentDialogsTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedSweepRunsAndIsSavedAsOneEdit() {
        Shown<SweepDialog> shown(lag());
        type(shown.find<QComboBox>("name", 0)->lineEdit(), "p.gain");
        type(shown.find<QLineEdit>("values"), "1..3:3");
        type(shown.find<QComboBox>("name", 1)->lineEdit(), "p.output");
        shown.press("main");
        QVERIFY(shown.finishes());
        QCOMPARE(shown.status(), "3 runs.");
        const Curve& curve = shown.chart().curves.at(0);
        CHECK_NEAR(curve.y.at(2), 3 * test::endValue(lag(), "p.output"), 1e-9);
        QCOMPARE(savedPlan(shown.document.scene()).variations.at(0).path, "p.gain");
        shown.document.undoStack().undo();
        QVERIFY(shown.document.scene() == lag());
    }

    void aMistakeIsShownAndNothingIsSaved() {
        Shown<SweepDialog> shown(lag());
        type(shown.find<QComboBox>("name", 0)->lineEdit(), "p.gian");
        type(shown.find<QLineEdit>("values"), "1, 2");
        shown.press("main");
        QVERIFY(shown.finishes());
        CHECK_CONTAINS(shown.status(), "gain");
        QVERIFY(!shown.document.isModified());
    }

    void aStoppedSweepResumesWithTheRunsThatAreMissing() {
        Shown<SweepDialog> shown(withOverrides(lag(), {{"sweep.runs", 10'000'000}}));
        const RunTable& runs = shown.dialog.runs();
        std::size_t kept = 0;
        for (int round = 0; round < 2; ++round) {
            shown.press("main");
            QVERIFY(QTest::qWaitFor([&] { return runs.rows().size() > kept; }, 120'000));
            shown.press("stop");
            QVERIFY(shown.finishes());
            CHECK_CONTAINS(shown.status(), "Stopped after");
            QCOMPARE(shown.find<QPushButton>("main")->text(), "&Resume");
            kept = runs.rows().size();
        }
        QVERIFY(std::ranges::adjacent_find(runs.rows(), {}, &SweepRow::run) == runs.rows().end());
        QCOMPARE(shown.chart().curves.at(0).style, CurveStyle::Bars);
        QVERIFY(shown.document.set("p.gain", 2));
        QCOMPARE(shown.find<QPushButton>("main")->text(), "&Run");
    }

    void aCellOfTheMapBecomesALane() {
        Shown<SweepDialog> shown(test::example("kp-ti-map"));
        shown.press("main");
        QVERIFY(shown.finishes());
        QVERIFY(!shown.document.isModified());
        auto* map = shown.find<HeatMapView>();
        QVERIFY(map->isVisible());
        QTest::mouseDClick(map, Qt::LeftButton, {}, map->cellRect(11).center().toPoint());
        const Scene lane =
            withOverrides(shown.document.scene(), lanesOf(shown.document.scene()).at(1).overrides);
        QCOMPARE(getPath(lane, "pid.kp").number(), 10.0);
        QCOMPARE(getPath(lane, "pid.ti").number(), 20.0);
    }

    void anotherSceneEndsTheSweep() {
        Shown<SweepDialog> shown(withOverrides(lag(), {{"sweep.runs", 1'000'000}}));
        shown.press("main");
        QVERIFY(QTest::qWaitFor([&] { return !shown.dialog.runs().rows().empty(); }, 120'000));
        shown.document.replace(test::example("kp-ti-map"));
        QVERIFY(!shown.find<JobBar>()->isRunning());
        QVERIFY(shown.dialog.runs().rows().empty());
        QCOMPARE(shown.find<QComboBox>("name", 1)->currentText(), "pid.ti");
    }

    void theStudyRunsAsItOpens() {
        const Shown<StudyDialog> shown(test::example("error-against-step"));
        QVERIFY(shown.finishes());
        QCOMPARE(shown.chart().curves.at(3).name, "rk4: order 4.00");
    }

    void aLogBecomesAProcessOnceItsDoubtIsSettled() {
        const test::Folder folder;
        Shown<FitDialog> shown({});
        shown.dialog.openLog(folder.write("log.csv", stepTestByDay()));
        QVERIFY(shown.finishes());
        CHECK_CONTAINS(shown.status(), "01/03/2026");
        QVERIFY(!shown.find<QPushButton>("main")->isEnabled());
        QTest::keyClick(shown.find<QComboBox>("date_order"), Qt::Key_Down);
        QVERIFY(shown.finishes());
        shown.press("main");
        CHECK_NEAR(getPath(shown.document.scene(), "process1.gain").number(), 3, 1e-3);
        CHECK_NEAR(getPath(shown.document.scene(), "process1.delay").number(), 86400, 10);
        QCOMPARE(getPath(shown.document.scene(), "pid1.measure.channel").text(), "process1.output");
    }
};

QTEST_MAIN(ExperimentDialogsTest)
#include "experiment_dialogs_test.moc"
