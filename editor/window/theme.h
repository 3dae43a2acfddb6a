#pragma once

#include <cstdint>

namespace joule::editor {

enum class ColourScheme : std::uint8_t { System, Light, Dark };

/// Sets the whole application's style and palette. `QPalette::BrightText` is the colour of errors,
/// `PlaceholderText` that of secondary text, and `Mid` that of lines.
void applyTheme(ColourScheme theme);

} // namespace joule::editor
