#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Of ASCII, Latin-1 and Cyrillic letters, whatever the locale.
std::string lowerCased(std::string_view text);
/// Without spaces, no-break spaces, tabs, line ends and NULs at either end.
std::string_view withoutPadding(std::string_view text);
std::string replaced(std::string_view text, std::string_view part, std::string_view replacement);
std::vector<std::string_view> splitAt(std::string_view text, char separator);
/// Text as one CSV field: quoted where needed, and behind an apostrophe where a spreadsheet would take it
/// for a formula.
std::string csvField(std::string_view text);

/// The `name` of each element.
template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& elements) {
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const Named& element : elements) {
        names.push_back(element.name);
    }
    return names;
}

} // namespace joule
