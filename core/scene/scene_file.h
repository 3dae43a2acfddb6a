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
/// The scene as if it were stored in another file: signals' relative file names hold from the new folder.
Scene movedTo(Scene scene, const std::filesystem::path& file);
/// Writes `movedTo(scene, file)` atomically.
void saveScene(const Scene& scene, const std::filesystem::path& file);

} // namespace joule
