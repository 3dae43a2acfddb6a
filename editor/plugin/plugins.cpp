#include "editor/plugin/plugins.h"

#include "core/scene/scene_file.h"
#include "core/scene/text.h"
#include "core/scene/text_file.h"
#include "core/scene/validate.h"

#include <QJsonObject>
#include <QPluginLoader>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace joule {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> modulesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        if (entry.path().extension() == ".so") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string leftOut(const fs::path& file, std::string_view cause) {
    return fmt::format("the plugin {} is left out: {}", file.string(), cause);
}

} // namespace

Plugins::Plugins(const std::vector<fs::path>& folders) {
    const std::array<std::string_view, 3> known{qobject_interface_iid<EnginePlugin*>(),
                                                qobject_interface_iid<ImporterPlugin*>(),
                                                qobject_interface_iid<ActivityPlugin*>()};
    for (const fs::path& folder : folders) {
        for (const fs::path& file : modulesIn(folder)) {
            // The metadata is read from the file, without running any of its code.
            const QPluginLoader loader(QString::fromStdString(file.string()));
            const std::string interface = loader.metaData().value("IID").toString().toStdString();
            if (interface.empty()) {
                problems_.push_back(leftOut(file, loader.errorString().toStdString()));
            } else if (std::ranges::count(known, interface) == 0) {
                problems_.push_back(leftOut(file, fmt::format("it is built for {}, but this Joule has {}",
                                                              inQuotes(interface), fmt::join(known, ", "))));
            } else {
                unloaded_.push_back({.file = file, .interface = interface});
            }
        }
    }
}

template <class Interface>
std::vector<const Interface*> Plugins::load() {
    const auto isOfKind = [](const Candidate& plugin) {
        return plugin.interface == qobject_interface_iid<Interface*>();
    };
    std::vector<const Interface*> loaded;
    for (const Candidate& candidate : unloaded_) {
        if (!isOfKind(candidate)) {
            continue;
        }
        QPluginLoader loader(QString::fromStdString(candidate.file.string()));
        // A missing symbol shows now, as a message, rather than later as a crash.
        loader.setLoadHints(QLibrary::ResolveAllSymbolsHint | QLibrary::PreventUnloadHint);
        if (const Interface* plugin = qobject_cast<Interface*>(loader.instance())) {
            loaded.push_back(plugin);
        } else {
            problems_.push_back(leftOut(candidate.file, loader.isLoaded()
                                                            ? "it lacks the interface that it names"
                                                            : loader.errorString().toStdString()));
        }
    }
    std::erase_if(unloaded_, isOfKind);
    return loaded;
}

const Engines& Plugins::engines() {
    for (const EnginePlugin* plugin : load<EnginePlugin>()) {
        EngineKind kind = plugin->engine();
        if (engines_.find(kind.id) != nullptr) {
            problems_.push_back(fmt::format("a second engine with the id {} is left out", inQuotes(kind.id)));
        } else {
            engines_.add(std::move(kind));
        }
    }
    return engines_;
}

const std::vector<const ImporterPlugin*>& Plugins::importers() {
    std::ranges::copy(load<ImporterPlugin>(), std::back_inserter(importers_));
    return importers_;
}

const std::vector<const ActivityPlugin*>& Plugins::activities() {
    std::ranges::copy(load<ActivityPlugin>(), std::back_inserter(activities_));
    return activities_;
}

std::vector<std::string> Plugins::takeProblems() { return std::exchange(problems_, {}); }

const ImporterPlugin* Plugins::importerFor(const fs::path& file) {
    const std::string extension = lowerCased(file.extension().string());
    if (extension == ".joule") {
        return nullptr;
    }
    const auto found = std::ranges::find_if(importers(), [&](const ImporterPlugin* importer) {
        return std::ranges::count(importer->extensions(), extension) > 0;
    });
    return found == importers_.end() ? nullptr : *found;
}

Import Plugins::open(const fs::path& file) {
    const ImporterPlugin* importer = importerFor(file);
    if (importer == nullptr) {
        return {.scene = loadScene(file)};
    }
    try {
        Import import = importer->read(readBytes(file), file);
        import.scene.file = file;
        if (std::vector<Problem> problems = validate(import.scene); !problems.empty()) {
            throw InputError(std::move(problems));
        }
        return import;
    } catch (const InputError& error) {
        throw error.inFile(file.string());
    }
}

} // namespace joule
