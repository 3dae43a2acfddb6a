#pragma once

#include "core/scene/value.h"

#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Throws InputError with the line. `objectLines` gets the line of each element of a top-level `objects`.
Value parseJson(std::string_view text, std::vector<int>* objectLines = nullptr);

/// On one line. A number that is not finite is written as null.
std::string writeJson(const Value& value);

/// What a user typed for a value: JSON if it is that, else plain text, so `rk4` and `2 kg` need no quotes.
Value parseTypedValue(std::string_view text);

} // namespace joule
