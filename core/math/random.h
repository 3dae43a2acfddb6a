#pragma once

#include <cstdint>
#include <string_view>

namespace joule {

/// A seeded generator whose draws are the same bits on every platform.
class Random {
public:
    /// Streams of one seed are independent, so adding an object does not change another's draws.
    explicit Random(std::uint64_t seed, std::string_view stream = {});

    /// An independent generator for the n-th of many things, without drawing for those before it.
    Random branch(std::uint64_t n) const;

    std::uint64_t bits();
    /// In [0, count).
    std::uint64_t below(std::uint64_t count);
    /// In [low, high).
    double uniform(double low = 0, double high = 1);
    double normal(double mean = 0, double deviation = 1);
    double logNormal(double median, double sigma);

private:
    std::uint64_t state_;
};

} // namespace joule
