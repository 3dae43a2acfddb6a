#pragma once

#include <functional>
#include <string>

namespace joule::step {

/// Markdown from the rich text of a note: its paragraphs, bold and italics, with every other character
/// taken literally. `picture` gives the Markdown that stands for an image's source.
std::string markdownOf(const std::string& html,
                       const std::function<std::string(const std::string&)>& picture);

} // namespace joule::step
