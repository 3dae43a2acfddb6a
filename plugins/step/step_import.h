#pragma once

#include "editor/plugin/importer_plugin.h"

namespace joule::step {

/// A planar scene from a KDE Step file. Throws InputError with the file, the line and the cause.
Import importScene(std::string_view bytes, const std::filesystem::path& file);

} // namespace joule::step
