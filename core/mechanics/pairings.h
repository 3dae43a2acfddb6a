#pragma once

#include "core/mechanics/model.h"

#include <optional>
#include <string>

// The extremes among all pairs that could ever touch, found without trying every pair.
namespace joule {

struct Pairing {
    /// Reads like `ball1 and floor`.
    std::string names{};
    /// The pair's combined coefficient.
    double value = 0;
};

/// The pair with the lowest restitution; nothing if no two things can touch.
std::optional<Pairing> leastElasticPairing(const Model& model);
/// The pair with the highest friction; nothing if no two things can touch.
std::optional<Pairing> roughestPairing(const Model& model);

/// Names a pair whose contact would turn energy into heat; nothing if there is none.
std::optional<std::string> lossyPairing(const Model& model);

} // namespace joule
