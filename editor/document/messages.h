#pragma once

#include <filesystem>
#include <string>

namespace joule::editor {

/// A message of the core about the open scene. The window names the file already, and a long path would crowd
/// out the cause, so it loses that file with its line, and the folder of the files beside it.
std::string withoutPaths(const std::string& message, const std::filesystem::path& sceneFile);

} // namespace joule::editor
