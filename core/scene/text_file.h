#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace joule {

/// The bytes of a regular file within the size limit. Throws InputError with the file and the cause.
std::string readBytes(const std::filesystem::path& file);

/// UTF-8 from UTF-8, UTF-16 or Windows-1252, without a byte order mark, and with "\n" for every line end.
std::string decodeText(std::string_view bytes);

/// Replaces the file whole or not at all. Throws runtime_error with the file and the cause.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace joule
