#include "core/scene/table/words.h"

#include <array>
#include <utility>

namespace joule::table {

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

std::string keyOf(std::string_view name) {
    std::string key = lowerCased(plainForms(name));
    std::erase_if(key, [](char c) { return !isLetter(c) && !isDigit(c); });
    return key;
}

} // namespace joule::table
