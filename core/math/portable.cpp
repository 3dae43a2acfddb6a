#include "core/math/portable.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace joule::portable {

double log(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    // ln m = 2·(s + s³/3 + s⁵/5 + …) with s = (m − 1)/(m + 1), |s| < 0.172
    const double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) {
        sum = sum * s * s + 1.0 / n;
    }
    return 2 * s * sum + exponent * std::numbers::ln2;
}

double exp(double x) {
    x = std::clamp(x, -800.0, 800.0); // beyond these it is zero or infinite anyway
    const double doublings = std::round(x / std::numbers::ln2);
    const double rest = x - doublings * std::numbers::ln2;
    double sum = 1;
    for (int n = 15; n >= 1; --n) {
        sum = 1 + sum * rest / n;
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double sin(double x) {
    const double halfTurns = std::round(x / std::numbers::pi);
    const double rest = x - halfTurns * std::numbers::pi;
    double sum = 1;
    for (int n = 23; n >= 3; n -= 2) {
        sum = 1 - sum * rest * rest / (n * (n - 1));
    }
    return std::fmod(halfTurns, 2) == 0 ? rest * sum : -rest * sum;
}

double cos(double x) { return sin(x + std::numbers::pi / 2); }

} // namespace joule::portable
