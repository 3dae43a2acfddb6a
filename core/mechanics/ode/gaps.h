#pragma once

#include "core/mechanics/ode/colliders.h"

// The gap between two shapes. A particle is a ball without radius.
namespace joule::ode {

struct Placed {
    const Body& body;
    const BodyState& state;
};

Gap ballToPlane(const Placed& ball, const Ground& plane);
Gap ballToBall(const Placed& a, const Placed& b);
Gap ballToBox(const Placed& ball, const Placed& box);
Gap boxToPlane(const Placed& box, const Ground& plane);
Gap boxToBox(const Placed& a, const Placed& b);

} // namespace joule::ode
