#pragma once

#include "core/mechanics/model.h"

#include <vector>

namespace joule {

/// The bounds as planes that face inwards, the low one of each axis first. They belong to no object.
inline std::vector<Ground> wallsOf(const Environment& environment) {
    std::vector<Ground> walls;
    for (int axis = 0; environment.bounds && axis < (environment.planar ? 2 : 3); ++axis) {
        const Vec3 inward = Mat3(1)[axis];
        walls.push_back({.point = environment.bounds->min * inward, .normal = inward});
        walls.push_back({.point = environment.bounds->max * inward, .normal = -inward});
    }
    return walls;
}

} // namespace joule
