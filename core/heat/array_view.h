#pragma once

#include <Eigen/Core>

#include <vector>

namespace joule::heat {

/// The first values of a vector, for arithmetic on all of them at once. Hot callers are flattened: left
/// as calls, Eigen's loops reload their pointers at every element.
inline auto arrayOf(std::vector<double>& values, std::size_t count) {
    return Eigen::Map<Eigen::ArrayXd>(values.data(), static_cast<Eigen::Index>(count));
}

inline auto arrayOf(const std::vector<double>& values, std::size_t count) {
    return Eigen::Map<const Eigen::ArrayXd>(values.data(), static_cast<Eigen::Index>(count));
}

} // namespace joule::heat
