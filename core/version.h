#pragma once

#include <string_view>

namespace joule {

std::string_view version();

} // namespace joule
