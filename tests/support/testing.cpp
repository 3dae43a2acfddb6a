#include "tests/support/testing.h"

#include "core/scene/text_file.h"
#include "editor/plugin/locations.h"

#include <QProcess>
#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace joule::test {

QByteArray missOf(const char* what, double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance) {
        return {};
    }
    return QByteArray::fromStdString(
        fmt::format("{} is {}, not within {} of {}", what, actual, tolerance, expected));
}

QByteArray lackOf(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) {
        return {};
    }
    return QByteArray::fromStdString(fmt::format("\"{}\" is not in: {}", part, text));
}

Scene sceneOf(std::string_view objects, std::string_view settings) {
    return parseScene(fmt::format(R"({{"joule": 1, {}{} "objects": [{}]}})", settings,
                                  settings.empty() ? "" : ",", objects));
}

Scene example(std::string_view name) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(dataFolder() / "examples")) {
        const std::string file = entry.path().filename().string();
        if (file.substr(file.find_first_not_of("0123456789-")) == fmt::format("{}.joule", name)) {
            return loadScene(entry.path());
        }
    }
    throw std::logic_error(fmt::format("there is no example {}", name));
}

Scene inLane(const Scene& scene, std::string_view lane) {
    for (const Lane& candidate : lanesOf(scene)) {
        if (candidate.name == lane) {
            return withOverrides(scene, candidate.overrides);
        }
    }
    throw std::logic_error(fmt::format("there is no lane {}", lane));
}

double endValue(const Scene& scene, std::string_view channel, const Engines& engines) {
    Simulation simulation(scene, engines);
    const Probe probe = simulation.probe(channel);
    simulation.advanceTo(simulation.endTime());
    return probe();
}

std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::filesystem::path Folder::path() const { return folder_.path().toStdString(); }

std::filesystem::path Folder::write(std::string_view name, std::string_view bytes) const {
    writeAtomically(path() / name, bytes);
    return path() / name;
}

CliResult runCli(const Folder& folder, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(folder.path().string()));
    process.start(QString::fromStdString((moduleFolder() / "../../bin/joule-cli").string()), arguments);
    process.waitForFinished(-1);
    const bool exited = process.error() == QProcess::UnknownError;
    return {.status = exited ? process.exitCode() : -1,
            .out = process.readAllStandardOutput().toStdString(),
            .err = process.readAllStandardError().toStdString()};
}

} // namespace joule::test
