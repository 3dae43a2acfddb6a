#pragma once

#include "core/mechanics/body.h"
#include "core/mechanics/events/flight.h"

namespace joule::events {

struct SurfaceDistance {
    /// Negative inside.
    double distance = 0;
    /// Outward, at the nearest point of the surface.
    Vec3 normal{0};
};

/// A particle, ball or box that stands still.
class Solid {
public:
    Solid(const Body& body, const BodyState& state);

    const Vec3& centre() const { return centre_; }
    /// Of the sphere around it.
    double radius() const { return radius_; }
    Region bounds() const;

    SurfaceDistance distanceTo(const Vec3& point) const;
    /// How long until the ball hits it; anything from `horizon` on may come back as infinity.
    double timeToHit(const Flight& ball, const Vec3& gravity, double horizon) const;

private:
    Vec3 centre_;
    double radius_;
    bool isBox_;
    Vec3 halfSize_;
    Mat3 toWorld_;
};

} // namespace joule::events
