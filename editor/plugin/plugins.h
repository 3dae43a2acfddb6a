#pragma once

#include "editor/plugin/activity_plugin.h"
#include "editor/plugin/engine_plugin.h"
#include "editor/plugin/importer_plugin.h"
#include "editor/plugin/locations.h"

#include <filesystem>
#include <string>
#include <vector>

namespace joule {

/// The plugins in some folders. Each kind is loaded when it is first asked for, and stays loaded.
class Plugins {
public:
    explicit Plugins(const std::vector<std::filesystem::path>& folders = pluginFolders());

    /// The built-in engines and those of plugins.
    const Engines& engines();
    const std::vector<const ImporterPlugin*>& importers();
    const std::vector<const ActivityPlugin*>& activities();

    /// A message for each plugin that has turned out broken or mismatched since the last call.
    std::vector<std::string> takeProblems();

    /// The importer for a file's extension, or null.
    const ImporterPlugin* importerFor(const std::filesystem::path& file);
    /// Reads a scene file, or any file that an importer knows. Throws InputError.
    Import open(const std::filesystem::path& file);

private:
    struct Candidate {
        std::filesystem::path file;
        std::string interface;
    };

    template <class Interface>
    std::vector<const Interface*> load();

    std::vector<Candidate> unloaded_;
    Engines engines_;
    std::vector<const ImporterPlugin*> importers_;
    std::vector<const ActivityPlugin*> activities_;
    std::vector<std::string> problems_;
};

} // namespace joule
