#pragma once

#include <filesystem>
#include <vector>

// Found from where this library lies, so an installation can be moved. The build tree has the same layout.
namespace joule {

/// Holds `examples` and the plugins' own data.
std::filesystem::path dataFolder();
/// The installation's own modules, which are no plugins.
std::filesystem::path moduleFolder();
/// The user's scores, autosaves and plugins.
std::filesystem::path userFolder();
/// The installation's and the user's, and no others.
std::vector<std::filesystem::path> pluginFolders();

} // namespace joule
