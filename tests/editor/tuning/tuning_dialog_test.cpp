#include "editor/experiments/job_bar.h"
#include "editor/playback/playback.h"
#include "editor/tuning/tuning_dialog.h"
#include "tests/support/testing.h"

#include <QComboBox>
#include <QPushButton>
#include <QTableWidget>

using namespace joule;
using namespace joule::editor;

namespace {

struct Desk {
    explicit Desk(Scene scene, const Document::Ids& selection = {}) : document(std::move(scene)) {
        document.select(selection);
        dialog.emplace(document, playback);
        dialog->show();
    }

    QPushButton* button(const char* name) const { return dialog->findChild<QPushButton*>(name); }
    void click(const char* name) const { QTest::mouseClick(button(name), Qt::LeftButton); }
    QString status() const { return dialog->findChild<JobBar*>()->status(); }

    Engines engines;
    Document document;
    Playback playback{document, engines};
    std::optional<TuningDialog> dialog;
};

} // namespace

class TuningDialogTest : public QObject {
    Q_OBJECT

private slots:
    void offersLanesAndThenAdoptsOne() {
        Desk desk(test::example("room-with-a-radiator"));
        const Scene original = desk.document.scene();
        QVERIFY(!desk.button("offer")->isEnabled());
        desk.click("run");
        QTRY_VERIFY_WITH_TIMEOUT(desk.button("offer")->isEnabled(), 60'000);
        desk.click("offer");
        QCOMPARE(lanesOf(desk.document.scene()).size(), 4U);
        const Value amigo = getPath(test::inLane(desk.document.scene(), "AMIGO"), "pid.kp");

        desk.dialog->show();
        desk.click("run");
        QTRY_VERIFY_WITH_TIMEOUT(desk.button("adopt")->isEnabled(), 60'000);
        QTest::keyClick(desk.dialog->findChild<QTableWidget*>("tunings"), Qt::Key_Down);
        desk.click("adopt");
        QCOMPARE(getPath(desk.document.scene(), "pid.kp").number(), amigo.number());
        QCOMPARE(lanesOf(desk.document.scene()).size(), 1U);

        desk.document.undoStack().undo();
        desk.document.undoStack().undo();
        QVERIFY(desk.document.scene() == original);
    }

    void startsWithTheSelectedControllerAndStops() {
        const Desk desk(test::example("house-in-winter"), {"bedroom_pid"});
        QCOMPARE(desk.dialog->findChild<QComboBox*>("controller")->currentText(), "bedroom_pid");
        desk.click("run");
        QVERIFY(!desk.button("run")->isEnabled());
        desk.click("stop");
        QTRY_COMPARE(desk.status(), "Stopped.");
        QVERIFY(desk.button("run")->isEnabled());
        QVERIFY(!desk.button("offer")->isEnabled());
    }

    void saysWhyItCannot() {
        QVERIFY(!Desk(test::example("kettle")).button("run")->isEnabled());
        const Desk desk(withOverrides(test::example("room-with-a-radiator"), {{"radiator.level", 0.5}}));
        desk.click("run");
        QTRY_VERIFY_WITH_TIMEOUT(desk.status().contains("did not answer"), 60'000);
    }
};

QTEST_MAIN(TuningDialogTest)
#include "tuning_dialog_test.moc"
