#include "core/scene/text.h"

#include "core/scene/csv_field.h"

namespace joule {

std::string lowerCased(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string_view withoutPadding(std::string_view text) {
    constexpr std::string_view padding = " \t\r\n";
    const std::size_t first = text.find_first_not_of(padding);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(padding) - first + 1);
}

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    std::string result;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
        result.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + part.size());
    }
    return result.append(text);
}

std::vector<std::string_view> splitAt(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string csvField(std::string_view text) {
    const bool looksLikeFormula = text.find_first_of("=+-@\t\r") == 0;
    std::string field = (looksLikeFormula ? "'" : "") + std::string(text);
    if (field.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return field;
    }
    return '"' + replaced(field, "\"", "\"\"") + '"';
}

} // namespace joule
