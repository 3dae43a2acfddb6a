#include "core/scene/text.h"
#include "core/scene/text_file.h"
#include "editor/plugin/plugins.h"
#include "tests/support/testing.h"

using namespace joule;

class PluginsTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheShippedPlugins() {
        Plugins plugins;
        QVERIFY(plugins.engines().find("bullet") != nullptr);
        QVERIFY(plugins.importerFor("Old.STEP") != nullptr);
        QVERIFY(plugins.importerFor("objects.csv")->canWrite());
        QCOMPARE(plugins.activities().size(), 2U);
        QVERIFY(plugins.takeProblems().empty());
    }

    void carriesOnWithoutBrokenAndMismatchedOnes() {
        const std::string bullet = readBytes(moduleFolder() / "plugins/bullet.so");
        const test::Folder folder;
        folder.write("broken.so", "not a library");
        folder.write("future.so", replaced(bullet, "joule.EnginePlugin/1", "joule.EnginePlugin/9"));
        folder.write("needy.so", replaced(bullet, "libBulletDynamics", "libMissingLibrary"));

        Plugins plugins({folder.path(), folder.path() / "absent"});
        QVERIFY(plugins.engines().find("core") != nullptr);
        QVERIFY(plugins.engines().find("bullet") == nullptr);
        const std::vector<std::string> problems = plugins.takeProblems();
        QCOMPARE(problems.size(), 3U);
        CHECK_CONTAINS(problems[0], "broken.so is left out");
        CHECK_CONTAINS(problems[1], "future.so is left out: it is built for \"joule.EnginePlugin/9\"");
        CHECK_CONTAINS(problems[2], "libMissingLibrary");
    }
};

QTEST_MAIN(PluginsTest)
#include "plugins_test.moc"
