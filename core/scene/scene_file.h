#pragma once

#include "core/scene/scene.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace joule {

inline constexpr int formatVersion = 1;

/// Reads and checks a scene. Throws InputError with every problem that it has.
Scene loadScene(const std::filesystem::path& file);
/// The same for bytes in memory; `file` is for messages and relative paths.
Scene parseScene(std::string_view bytes, const std::filesystem::path& file = {});

/// The same scene gives the same bytes.
std::string writeScene(const Scene& scene);
/// Atomic. Signals' relative file names are rewritten to hold from the new folder.
void saveScene(const Scene& scene, const std::filesystem::path& file);

} // namespace joule
