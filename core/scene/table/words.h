#pragma once

#include "core/scene/text.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

// Small helpers for text as people type it. None depends on the locale.
namespace joule::table {

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// Every byte of a character beyond ASCII counts as a letter.
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || !isAscii(c); }

inline bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Typographic and full-width digits, signs, brackets and spaces as their ASCII counterparts.
std::string plainForms(std::string_view text);
/// What is left of a name without its case, spaces and punctuation: "Dry_Bulb" is "drybulb".
std::string keyOf(std::string_view name);

} // namespace joule::table
