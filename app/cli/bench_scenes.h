#pragma once

#include "core/scene/path.h"

#include <string>
#include <vector>

namespace joule::cli {

/// A standard piece of work, and what it is timed against.
struct Workload {
    std::string name{};
    std::string description{};
    /// `scale` multiplies the number of bodies or rooms, roughly.
    Scene (*make)(double scale) = nullptr;
    /// Whether Bullet does the same work.
    bool againstBullet = false;
};

std::vector<Workload> workloads();

} // namespace joule::cli
