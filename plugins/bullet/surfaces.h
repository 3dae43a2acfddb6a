#pragma once

#include "core/mechanics/model.h"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

// Makes Bullet combine two surfaces by Joule's rules; by itself it multiplies them.
namespace joule::bullet {

/// Values of a Bullet object's user index where that is no `BodyIndex`.
inline constexpr int groundTag = -1;
inline constexpr int wallTag = -2;

/// The radius is that of a ball, and else zero. The environment outlives the object.
void setSurface(btCollisionObject& object, const Surface& surface, double radius,
                const Environment& environment);

} // namespace joule::bullet
