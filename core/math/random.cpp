#include "core/math/random.h"

#include "core/math/portable.h"

#include <cmath>

namespace joule {
namespace {

// SplitMix64: a counter in steps of 2⁶⁴/φ, put through a mixing function.
constexpr std::uint64_t goldenStep = 0x9e3779b97f4a7c15;

std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
    return x ^ (x >> 31U);
}

} // namespace

Random::Random(std::uint64_t seed, std::string_view stream) : state_(mix(seed + goldenStep)) {
    for (const char letter : stream) {
        state_ = mix(state_ + goldenStep + static_cast<unsigned char>(letter));
    }
}

Random Random::branch(std::uint64_t n) const { return Random(state_ ^ mix(n + goldenStep)); }

std::uint64_t Random::bits() {
    state_ += goldenStep;
    return mix(state_);
}

std::uint64_t Random::below(std::uint64_t count) {
    const std::uint64_t uneven =
        (0 - count) % count; // 2⁶⁴ mod count: draws below it would favour low results
    std::uint64_t draw = bits();
    while (draw < uneven) {
        draw = bits();
    }
    return draw % count;
}

double Random::uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11U) * 0x1p-53);
}

double Random::normal(double mean, double deviation) {
    while (true) { // the polar method
        const double x = uniform(-1, 1);
        const double y = uniform(-1, 1);
        const double s = x * x + y * y;
        if (s > 0 && s < 1) {
            return mean + deviation * x * std::sqrt(-2 * portable::log(s) / s);
        }
    }
}

double Random::logNormal(double median, double sigma) { return median * portable::exp(normal(0, sigma)); }

} // namespace joule
