#include "editor/plugin/locations.h"

#include <QStandardPaths>

#include <dlfcn.h>

namespace joule {

std::filesystem::path moduleFolder() {
    static const std::filesystem::path folder = [] {
        Dl_info library{};
        dladdr(&folder, &library);
        return std::filesystem::weakly_canonical(library.dli_fname).parent_path();
    }();
    return folder;
}

std::filesystem::path dataFolder() { return moduleFolder().parent_path().parent_path() / "share" / "joule"; }

std::filesystem::path userFolder() {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return std::filesystem::path(data.toStdString()) / "joule";
}

std::vector<std::filesystem::path> pluginFolders() {
    return {moduleFolder() / "plugins", userFolder() / "plugins"};
}

} // namespace joule
