#pragma once

#include "core/lab/calibration/calibration.h"

#include <filesystem>
#include <string>

namespace joule {

/// How a signal of the scene names a file that the user named from the working folder.
std::string fileFromScene(const Scene& scene, const std::filesystem::path& file);

/// Reads CHANNEL=FILE:COLUMN. `signal` has the other options of the log. Throws InputError.
CalibrationRequest::Match parseMatch(const std::string& text, const Scene& scene, const Value& signal);

} // namespace joule
