#pragma once

#include <cstddef>

/// Past these, input is refused at once. They lie well above real use.
namespace joule::limits {

inline constexpr std::size_t fileBytes = std::size_t{512} << 20U;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t objects = 2'000'000;
inline constexpr std::size_t gasBalls = 5'000'000;
inline constexpr std::size_t lanes = 8;
/// Reading stops once this many are found.
inline constexpr std::size_t problems = 200;
inline constexpr double steps = 1e10;
/// Wires in a row, with nothing between them to delay the value.
inline constexpr std::size_t wireChain = 1000;
/// Of any number, so that its square and its products stay finite.
inline constexpr double magnitude = 1e100;

} // namespace joule::limits
