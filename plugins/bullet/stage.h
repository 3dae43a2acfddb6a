#pragma once

#include "plugins/bullet/settings.h"

#include <BulletDynamics/MLCPSolvers/btMLCPSolverInterface.h>
#include <btBulletDynamicsCommon.h>

#include <array>
#include <deque>
#include <map>

namespace joule::bullet {

/// A Bullet world that holds a model's bodies, grounds and bounds.
class Stage {
public:
    Stage(const Model& model, const Settings& settings);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    btDiscreteDynamicsWorld& world() { return *world_; }
    /// For `noBody`, an immovable body at the origin.
    btRigidBody& body(BodyIndex index) { return index == noBody ? origin_ : bodies_[index]; }
    const btRigidBody& body(BodyIndex index) const { return bodies_[index]; }
    /// Each pair that is near enough for Bullet to watch, touching or not.
    std::span<btPersistentManifold* const> manifolds() const;

    void addConstraint(std::unique_ptr<btTypedConstraint> constraint, bool endsCollide);

private:
    void configure();
    btCollisionShape* shapeOf(const Body& body);
    void addBody(BodyIndex index);
    void addPlane(const Ground& plane, int tag);

    const Model& model_;
    const Settings& settings_;
    /// The least radius or half edge in the scene, m.
    double finest_ = infinity;
    bool hasMovingBoxes_ = false;

    btDefaultCollisionConfiguration configuration_;
    std::unique_ptr<btCollisionDispatcher> dispatcher_;
    btDbvtBroadphase broadphase_;
    std::unique_ptr<btMLCPSolverInterface> factorisation_;
    std::unique_ptr<btConstraintSolver> solver_;
    std::map<std::array<double, 4>, std::unique_ptr<btCollisionShape>> bodyShapes_;
    std::vector<std::unique_ptr<btCollisionShape>> planeShapes_;
    btRigidBody origin_{0, nullptr, nullptr};
    std::deque<btRigidBody> bodies_;
    std::deque<btRigidBody> planes_;
    std::vector<std::unique_ptr<btTypedConstraint>> constraints_;
    /// Last, because it uses all of the above as it is destroyed.
    std::unique_ptr<btDiscreteDynamicsWorld> world_;
};

} // namespace joule::bullet
