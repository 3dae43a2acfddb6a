#pragma once

#include "core/mechanics/body.h"

namespace joule {

/// The part of a body that lies beyond a plane.
struct Immersion {
    double volume = 0;
    /// ∫ (x − centre) dV: the volume times the offset of its centroid from the body's centre, m⁴.
    Vec3 moment{0};
    /// ∫ depth dV, m⁴.
    double depthMoment = 0;
};

/// `down` is the plane's unit normal into the liquid, and `depth` that of the body's centre.
Immersion immersion(const Body& body, const Quat& rotation, const Vec3& down, double depth);

} // namespace joule
