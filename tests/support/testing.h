#pragma once

#include "core/lab/simulation.h"
#include "core/scene/path.h"
#include "core/scene/scene_file.h"

#include <QByteArray>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// Fails unless |actual − expected| ≤ tolerance, and shows the numbers. NaN fails.
#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        const QByteArray checkedMiss = joule::test::missOf(#actual, (actual), (expected), (tolerance));      \
        QVERIFY2(checkedMiss.isEmpty(), checkedMiss.constData());                                            \
    } while (false)

/// Fails unless the text holds the part, and shows the text.
#define CHECK_CONTAINS(text, part)                                                                           \
    do {                                                                                                     \
        const QByteArray checkedLack = joule::test::lackOf(text, part);                                      \
        QVERIFY2(checkedLack.isEmpty(), checkedLack.constData());                                            \
    } while (false)

namespace joule::test {

QByteArray missOf(const char* what, double actual, double expected, double tolerance);
QByteArray lackOf(std::string_view text, std::string_view part);

/// A scene from the inside of its `objects` list, and any further top-level members, both as JSON.
Scene sceneOf(std::string_view objects, std::string_view settings = {});
/// A shipped example, by its file's stem without the number in front.
Scene example(std::string_view name);
/// The scene as one of its lanes runs it.
Scene inLane(const Scene& scene, std::string_view lane);
/// A channel's value at the end of a run.
double endValue(const Scene& scene, std::string_view channel, const Engines& engines = {});
/// The message of the InputError that the action throws; empty if it throws none.
std::string refusal(const std::function<void()>& action);

/// A folder that goes away with this.
class Folder {
public:
    std::filesystem::path path() const;
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

struct CliResult {
    int status = 0;
    std::string out{};
    std::string err{};
};

/// Runs the built joule-cli in a folder, without a display.
CliResult runCli(const Folder& folder, const QStringList& arguments);

} // namespace joule::test
