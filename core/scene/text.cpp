#include "core/scene/text.h"

namespace joule {

std::string lowerCased(std::string_view text) {
    std::string lower(text);
    for (std::size_t i = 0; i < lower.size(); ++i) {
        const char lead = i > 0 ? lower[i - 1] : ' ';
        const auto byte = static_cast<unsigned char>(lower[i]);
        if ((byte >= 'A' && byte <= 'Z') ||
            (lead == '\xc3' && byte >= 0x80 && byte <= 0x9e && byte != 0x97) ||
            (lead == '\xd0' && byte >= 0x90 && byte <= 0x9f)) {
            lower[i] = static_cast<char>(byte + 0x20);
        } else if (lead == '\xd0' && byte >= 0xa0 && byte <= 0xaf) {
            lower[i - 1] = '\xd1';
            lower[i] = static_cast<char>(byte - 0x20);
        }
    }
    return lower;
}

std::string_view withoutPadding(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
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
