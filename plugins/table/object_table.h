#pragma once

#include "editor/plugin/importer_plugin.h"

// A delimited text with a row for each object and a column for each property.
namespace joule::object_table {

/// Throws InputError with the file, and the line and cause of each problem.
Import readObjects(std::string_view bytes, const std::filesystem::path& file);

/// In bare SI numbers, with units in the header. The scene's settings are added to `losses`.
std::string writeObjects(const Scene& scene, std::vector<std::string>& losses);

} // namespace joule::object_table
