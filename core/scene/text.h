#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Of ASCII letters only, whatever the locale.
std::string lowerCased(std::string_view text);
/// Without spaces, tabs and line ends at either end.
std::string_view withoutPadding(std::string_view text);
std::string replaced(std::string_view text, std::string_view part, std::string_view replacement);
std::vector<std::string_view> splitAt(std::string_view text, char separator);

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
