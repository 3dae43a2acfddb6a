#include "plugins/bullet/surfaces.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include <algorithm>
#include <mutex>

namespace joule::bullet {
namespace {

double combineFriction(const btCollisionObject* a, const btCollisionObject* b) {
    return Environment::combineFriction(a->getFriction(), b->getFriction());
}

double combineRestitution(const btCollisionObject* a, const btCollisionObject* b) {
    if (a->getUserIndex() == wallTag || b->getUserIndex() == wallTag) {
        return (a->getUserIndex() == wallTag ? b : a)->getRestitution();
    }
    const auto* environment = static_cast<const Environment*>(a->getUserPointer());
    return environment->combineRestitution(a->getRestitution(), b->getRestitution());
}

/// Bullet's coefficient is a length: torque over normal force.
double combineRollingFriction(const btCollisionObject* a, const btCollisionObject* b) {
    const double resistance = std::max(a->getRollingFriction(), b->getRollingFriction());
    if (resistance == 0 || a->getUserIndex() == wallTag || b->getUserIndex() == wallTag) {
        return 0;
    }
    return resistance * std::max(a->getSpinningFriction(), b->getSpinningFriction());
}

} // namespace

void setSurface(btCollisionObject& object, const Surface& surface, double radius,
                const Environment& environment) {
    // The callbacks are global, so what differs between lanes travels with each object.
    static std::once_flag installed;
    std::call_once(installed, [] {
        gCalculateCombinedFrictionCallback = combineFriction;
        gCalculateCombinedRestitutionCallback = combineRestitution;
        gCalculateCombinedRollingFrictionCallback = combineRollingFriction;
        gCalculateCombinedSpinningFrictionCallback = [](const btCollisionObject*, const btCollisionObject*) {
            return 0.0;
        };
    });
    object.setUserPointer(const_cast<Environment*>(&environment));
    object.setFriction(surface.friction);
    object.setRestitution(surface.restitution);
    object.setRollingFriction(surface.rollingResistance);
    object.setSpinningFriction(radius); // Joule has no spinning friction, so the slot carries the radius
}

} // namespace joule::bullet
