#include "core/scene/table/words.h"

#include <array>
#include <utility>

namespace joule::table {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\0'; };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::string plainForms(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, char>, 7> lookAlikes{{{"\u00a0", ' '},
                                                                                  {"\u202f", ' '},
                                                                                  {"\u2009", ' '},
                                                                                  {"\u3000", ' '},
                                                                                  {"\u2212", '-'},
                                                                                  {"\u2013", '-'},
                                                                                  {"\u2019", '\''}}};
    std::string plain;
    while (!text.empty()) {
        char next = text.front();
        std::size_t length = 1;
        if (text.size() >= 3 && (text.starts_with("\xef\xbc") || text.starts_with("\xef\xbd"))) {
            const int fromFF00 = ((text[1] & 1) << 6) | (text[2] & 0x3f); // U+FF01 is a full-width '!'
            if (fromFF00 < 0x5f) {
                next = static_cast<char>(' ' + fromFF00);
                length = 3;
            }
        } else if (!isAscii(next)) {
            for (const auto& [form, ascii] : lookAlikes) {
                if (text.starts_with(form)) {
                    next = ascii;
                    length = form.size();
                }
            }
        }
        plain += next;
        text.remove_prefix(length);
    }
    return plain;
}

std::string lowerCase(std::string_view text) {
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

std::string keyOf(std::string_view name) {
    std::string key = lowerCase(plainForms(name));
    std::erase_if(key, [](char c) { return !isLetter(c) && !isDigit(c); });
    return key;
}

} // namespace joule::table
