#pragma once

#include <string>
#include <string_view>

namespace joule {

/// Text as one CSV field: quoted where needed, and behind an apostrophe where a spreadsheet would take it
/// for a formula.
std::string csvField(std::string_view text);

} // namespace joule
