#include "core/lab/plots/plots.h"
#include "editor/plugin/plugins.h"
#include "tests/support/testing.h"

#include <cmath>

using namespace joule;

/// What holds for every example. Each part's own tests check the claims in the notes of its examples.
class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void runsInEveryLane_data() {
        QTest::addColumn<QString>("file");
        int count = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(dataFolder() / "examples")) {
            if (entry.path().extension() == ".joule") {
                QTest::newRow(entry.path().filename().c_str()) << QString::fromStdString(entry.path());
                ++count;
            }
        }
        QVERIFY(count >= 30);
    }

    void runsInEveryLane() {
        QFETCH(QString, file);
        const Scene scene = loadScene(file.toStdString());
        QVERIFY(scene.settings.has("title") && scene.settings.has("notes") && scene.settings.has("plots"));
        for (const Lane& lane : lanesOf(scene)) {
            Simulation simulation(withOverrides(scene, lane.overrides), plugins_.engines());
            simulation.advanceTo(simulation.endTime());
            for (const std::string& channel : plotChannels(scene)) {
                const Probe probe = simulation.tryProbe(channel);
                const bool isCore = simulation.scene().solver().text("engine") == "core";
                QVERIFY2(probe ? std::isfinite(probe()) : !isCore, (lane.name + ": " + channel).c_str());
            }
        }
    }

private:
    Plugins plugins_;
};

QTEST_GUILESS_MAIN(GalleryTest)
#include "gallery_test.moc"
