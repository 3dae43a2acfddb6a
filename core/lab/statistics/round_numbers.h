#pragma once

#include <array>
#include <charconv>
#include <cmath>

namespace joule {

/// The least of 1, 2 or 5 times a power of ten that is not below a positive number.
inline double roundUpToStep(double number) {
    const double decade = std::pow(10.0, std::floor(std::log10(number)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= number * (1 - 1e-12)) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

/// The number that its first few decimal digits read back to.
inline double roundToDigits(double number, int digits) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, digits);
    std::from_chars(text.data(), written.ptr, number);
    return number;
}

} // namespace joule
