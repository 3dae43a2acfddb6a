#pragma once

#include "core/math/linear.h"

#include <LinearMath/btTransform.h>

#include <type_traits>

namespace joule::bullet {

static_assert(std::is_same_v<btScalar, double>, "the comparison is with Bullet's float64 build");

inline btVector3 toBullet(const Vec3& v) { return {v.x, v.y, v.z}; }
inline btQuaternion toBullet(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Quat fromBullet(const btQuaternion& q) { return {q.w(), q.x(), q.y(), q.z()}; }

} // namespace joule::bullet
