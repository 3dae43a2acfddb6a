#include "core/scene/json.h"
#include "core/scene/text_file.h"
#include "tests/support/testing.h"

using namespace joule;

namespace {

constexpr const char* stack = R"({"joule": 1, "title": "<script>Two & boxes", "duration": 1, "objects": [
    {"id": "floor", "type": "ground"},
    {"id": "low", "type": "box", "size": [1, 1, 1], "position": [0, 0.5]},
    {"id": "<i>", "type": "box", "size": [1, 1, 1], "position": [0, 1.5]}]})";

constexpr const char* spring = R"({"joule": 1, "duration": 3, "dt": 0.01, "objects": [
    {"id": "hook", "type": "particle", "fixed": true}, {"id": "bob", "type": "particle", "position": [0, -1]},
    {"id": "coil", "type": "spring", "from": "hook", "to": "bob", "stiffness": 40}],
    "lanes": [{"name": "Euler", "set": {"solver.integrator": "euler"}},
              {"name": "Bullet", "set": {"solver.engine": "bullet"}}]})";

} // namespace

class CompareAndPlotTest : public QObject {
    Q_OBJECT

    test::Folder folder_;

    test::CliResult run(const QString& line) const { return test::runCli(folder_, line.split(' ')); }
    std::string bytesOf(const char* name) const { return readBytes(folder_.path() / name); }

private slots:
    void initTestCase() {
        folder_.write("stack.joule", stack);
        folder_.write("spring.joule", spring);
    }

    void comparesCoreAndBulletWhereNoLanesAreNamed() {
        const test::CliResult result = run("compare stack.joule --json --same-budget");
        QCOMPARE(result.status, 0);
        const Value::List lanes = parseJson(result.out)["lanes"].list();
        QCOMPARE(lanes.size(), 2U);
        QCOMPARE(lanes[0]["engine"].text(), "core");
        QCOMPARE(lanes[1]["engine"].text(), "bullet");
        QCOMPARE(lanes[1]["steps"].number(), 60.0);
        for (const char* setting : {"substeps", "iterations"}) {
            QCOMPARE(lanes[0]["settings"][setting].text(), lanes[1]["settings"][setting].text());
        }
    }

    void saysWhereBulletWins() {
        CHECK_CONTAINS(run("compare spring.joule").out, "Bullet wins on energy error");
    }

    void failsOnlyIfNoLaneFinishes() {
        const test::CliResult partly =
            run("compare spring.joule --engine core --engine exact --set world.air.density=1 --set "
                "bob.linear_drag=1 --set hook.fixed=false --set bob.charge=1e-6 --set hook.charge=1e-6");
        QCOMPARE(partly.status, 0);
        CHECK_CONTAINS(partly.out, "Exact cannot run");
        QCOMPARE(
            run("compare spring.joule --engine core --set solver.integrator=euler --set coil.stiffness=1e9")
                .status,
            3);
    }

    void reportStandsAlone() {
        QCOMPARE(run("compare stack.joule --report report.html").status, 0);
        const QString html = QString::fromStdString(bytesOf("report.html"));
        QCOMPARE(html.count("src=\"data:image/png"), 3);
        const qsizetype charts = html.count("src=\"data:image/svg+xml"); // only of what moves
        QVERIFY(charts >= 1);
        QCOMPARE(html.count("src="), 3 + charts);
        QVERIFY(html.contains("&lt;script&gt;Two &amp; boxes") && html.contains("preset"));
        QVERIFY(!html.contains("<script") && !html.contains("<i>") && !html.contains("href"));
    }

    void plotsInEachFormatQuietly() {
        for (const char* name : {"a.png", "a.svg", "a.PDF"}) {
            const test::CliResult result =
                run(QString("plot stack.joule --probe <i>.position.y --probe energy.kinetic --out ") + name);
            QCOMPARE(result.status, 0);
            QCOMPARE(result.err, "");
        }
        QVERIFY(bytesOf("a.png").starts_with("\x89PNG"));
        CHECK_CONTAINS(bytesOf("a.svg"), "&lt;i&gt;, position y");
        CHECK_CONTAINS(bytesOf("a.PDF"), "/Count 2");
    }

    void plotsAnOverlayAndWritesItsData() {
        folder_.write("log.csv", "time,y\n0,-1\n1,-1.2\n");
        QCOMPARE(run("plot spring.joule --lane Euler --probe bob.position.y --overlay log.csv --column y "
                     "--out b.svg --data b.csv")
                     .status,
                 0);
        CHECK_CONTAINS(bytesOf("b.svg"), "rms difference from y");
        QVERIFY(bytesOf("b.csv").starts_with("time (s),bob.position.y (m)\n0,-1\n0.01,-1\n"));
    }

    void saysWhatItHasNotMeasured() {
        const QString plot = "plot spring.joule --probe bob.position.y --out c.svg --fit line ";
        const test::CliResult fitted = run(plot + "--range 0..1");
        CHECK_CONTAINS(fitted.out, "fitted as");
        QCOMPARE(fitted.err, "");
        CHECK_CONTAINS(run(plot + "--range 500..600").err, "nothing was measured");
        CHECK_CONTAINS(run(plot + "--spectrum").err, "a spectrum is not fitted");
    }

    void refusesMistakesBeforeRunning_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("format") << "plot stack.joule --out a.gif" << ".png, .svg or .pdf";
        QTest::newRow("folder") << "plot stack.joule --out none/a.png" << "folder does not exist";
        QTest::newRow("channel") << "plot stack.joule --out a.png --probe low.sped" << "speed";
        QTest::newRow("size") << "plot stack.joule --out a.png --size 9x9" << "--size";
        QTest::newRow("chart") << "plot stack.joule --out a.png --chart 9" << "from 1 to 3";
        QTest::newRow("overlay") << "plot stack.joule --out a.png --overlay none.csv" << "none.csv";
        QTest::newRow("engine") << "compare stack.joule --engine bulet" << "did you mean";
    }

    void refusesMistakesBeforeRunning() {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const test::CliResult result = run(line);
        QCOMPARE(result.status, 2);
        CHECK_CONTAINS(result.err, cause.toStdString());
    }
};

QTEST_GUILESS_MAIN(CompareAndPlotTest)
#include "compare_and_plot_test.moc"
