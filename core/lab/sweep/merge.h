#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace joule {

/// What the whole sweep would have printed. Throws InputError, naming every shard that is missing,
/// unfinished, given twice or of another sweep.
std::string mergeShards(const std::vector<std::filesystem::path>& files);

} // namespace joule
