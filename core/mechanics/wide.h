#pragma once

#include "core/math/twist.h"

#include <cmath>
#include <cstddef>

// No vector is passed between code for different instruction sets: `onWidest` inlines all that it calls.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace joule {

inline constexpr std::size_t lanes = 4;

/// Four doubles that are worked on at once. Whatever holds one is aligned to 32 bytes.
using Wide = double __attribute__((vector_size(lanes * sizeof(double))));

#if defined(__x86_64__)
template <class Kernel>
[[gnu::target("avx2"), gnu::flatten]] auto onAvx2(const Kernel& kernel) {
    return kernel();
}
#endif

/// Runs a kernel with the widest instructions that the processor has. All give the same bits.
template <class Kernel>
auto onWidest(const Kernel& kernel) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        return onAvx2(kernel);
    }
#endif
    return kernel();
}

/// Part by part, since a vector that is put together on the stack has to wait for its own stores.
inline void put(Wide& to, const Vec3& v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}
inline Wide widen(const Vec3& v) { return Wide{v.x, v.y, v.z, 0}; }
inline Vec3 narrow(const Wide& v) { return {v[0], v[1], v[2]}; }
inline Wide larger(const Wide& a, const Wide& b) { return a > b ? a : b; }
inline Wide magnitude(const Wide& a) { return larger(a, -a); }
inline Wide root(const Wide& a) {
    return Wide{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline double sumOf(const Wide& a) { return (a[0] + a[1]) + (a[2] + a[3]); }
/// `sumOf` each of four.
inline Wide sumsOf(const Wide& a, const Wide& b, const Wide& c, const Wide& d) {
    const Wide first = __builtin_shufflevector(a, b, 0, 4, 2, 6) + __builtin_shufflevector(a, b, 1, 5, 3, 7);
    const Wide second = __builtin_shufflevector(c, d, 0, 4, 2, 6) + __builtin_shufflevector(c, d, 1, 5, 3, 7);
    return __builtin_shufflevector(first, second, 0, 1, 4, 5) +
           __builtin_shufflevector(first, second, 2, 3, 6, 7);
}

/// A twist, with a zero after each half.
struct alignas(64) Six {
    Wide linear{};
    Wide angular{};

    void set(const Twist& twist) {
        put(linear, twist.linear);
        put(angular, twist.angular);
    }
    Twist twist() const { return {narrow(linear), narrow(angular)}; }

    double operator[](std::size_t i) const { return i < 3 ? linear[i] : angular[i - 3]; }
    Six operator+(const Six& other) const { return {linear + other.linear, angular + other.angular}; }
    Six operator-(const Six& other) const { return {linear - other.linear, angular - other.angular}; }
    Six operator*(double factor) const { return {linear * factor, angular * factor}; }
    void add(const Six& other, double factor) { *this = *this + other * factor; }
    Wide products(const Six& other) const { return linear * other.linear + angular * other.angular; }
    Wide squares(double ofLinear, double ofAngular) const {
        return linear * linear * ofLinear + angular * angular * ofAngular;
    }
    double dot(const Six& other) const { return sumOf(products(other)); }
};

inline Six widen(const Twist& twist) { return {widen(twist.linear), widen(twist.angular)}; }

} // namespace joule
