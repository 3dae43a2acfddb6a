#include "plugins/bullet/contacts.h"

#include "plugins/bullet/convert.h"
#include "plugins/bullet/surfaces.h"

#include <algorithm>

namespace joule::bullet {
namespace {

/// On the manifold's first body. Bullet leaves an old impulse in a point that it did not solve.
Vec3 impulseAt(const btPersistentManifold& manifold, const btManifoldPoint& point) {
    if (point.getDistance() > manifold.getContactProcessingThreshold() || point.m_appliedImpulse == 0) {
        return Vec3(0);
    }
    return fromBullet(point.m_normalWorldOnB * point.m_appliedImpulse +
                      point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                      point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2);
}

} // namespace

ContactSummary summariseContacts(const Model& model, const Stage& stage, double substep) {
    ContactSummary summary{.forces = ContactSums(model)};
    const auto bodyOf = [](const btCollisionObject* object) {
        return object->getUserIndex() >= 0 ? static_cast<BodyIndex>(object->getUserIndex()) : noBody;
    };
    for (const btPersistentManifold* manifold : stage.manifolds()) {
        Vec3 total(0);
        for (int index = 0; index < manifold->getNumContacts(); ++index) {
            const btManifoldPoint& point = manifold->getContactPoint(index);
            const Vec3 force = impulseAt(*manifold, point) / substep;
            if (point.getDistance() <= 0 || force != Vec3(0)) {
                summary.overlap = std::max(summary.overlap, -point.getDistance());
                summary.points.push_back(
                    {.position = fromBullet(point.getPositionWorldOnB()), .force = force});
                total += force;
            }
        }
        summary.forces.addPair(bodyOf(manifold->getBody1()), bodyOf(manifold->getBody0()), total);
    }
    return summary;
}

void bookImpacts(const Stage& stage, Ledger& ledger) {
    for (btPersistentManifold* manifold : stage.manifolds()) {
        if (manifold->getNumContacts() == 0) {
            continue;
        }
        double impulse = 0;
        bool pushedBefore = false;
        for (int index = 0; index < manifold->getNumContacts(); ++index) {
            btManifoldPoint& point = manifold->getContactPoint(index);
            const double own = glm::dot(impulseAt(*manifold, point), fromBullet(point.m_normalWorldOnB));
            impulse += own;
            // Bullet carries this pointer along with a point that persists, and ignores it otherwise.
            pushedBefore = pushedBefore || point.m_userPersistentData != nullptr;
            point.m_userPersistentData = own > 0 ? manifold : nullptr;
        }
        const int tag = std::min(manifold->getBody0()->getUserIndex(), manifold->getBody1()->getUserIndex());
        if (tag == wallTag) {
            ledger.wallImpulse += impulse;
        } else if (tag != groundTag && impulse > 0 && !pushedBefore) {
            ++ledger.collisions;
        }
    }
}

std::optional<BodyIndex> findSleeperInFlight(const Model& model, const Stage& stage) {
    std::vector<bool> touches(model.bodies.size());
    for (const btPersistentManifold* manifold : stage.manifolds()) {
        for (const btCollisionObject* object : {manifold->getBody0(), manifold->getBody1()}) {
            if (manifold->getNumContacts() > 0 && object->getUserIndex() >= 0) {
                touches[static_cast<std::size_t>(object->getUserIndex())] = true;
            }
        }
    }
    for (BodyIndex index = 0; index < model.bodies.size(); ++index) {
        const btRigidBody& body = stage.body(index);
        const bool hasMoved = fromBullet(body.getCenterOfMassPosition()) != model.start[index].position;
        if (!body.isActive() && hasMoved && !touches[index]) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace joule::bullet
