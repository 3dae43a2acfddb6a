#include "plugins/bullet/stage.h"

#include "core/mechanics/walls.h"
#include "plugins/bullet/convert.h"
#include "plugins/bullet/limits.h"
#include "plugins/bullet/surfaces.h"

#include <BulletDynamics/MLCPSolvers/btDantzigSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>

#include <algorithm>

namespace joule::bullet {
namespace {

/// Bullet's collision groups: two objects meet if each is in the other's mask.
namespace group {
constexpr int particles = 1;
constexpr int balls = 2;
constexpr int boxes = 4;
constexpr int fixedParticles = 8;
constexpr int fixedSolids = 16;
constexpr int planes = 32;
} // namespace group

/// Bullet gives a plane an endless bounding box, which would pair it with every body.
class HalfSpace : public btStaticPlaneShape {
public:
    explicit HalfSpace(const Vec3& normal) : btStaticPlaneShape(toBullet(normal), 0) {}

    void getAabb(const btTransform& place, btVector3& low, btVector3& high) const override {
        btStaticPlaneShape::getAabb(place, low, high);
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(getPlaneNormal()[axis]) == 1) {
                (getPlaneNormal()[axis] > 0 ? high : low)[axis] = place.getOrigin()[axis];
            }
        }
    }
};

/// Bullet keeps contacts within 2 % of a shape's size, which for a point would be none.
class Point : public btSphereShape {
public:
    explicit Point(double size) : btSphereShape(0), size_(size) {}
    btScalar getContactBreakingThreshold(btScalar share) const override { return share * size_; }

private:
    double size_;
};

btDefaultCollisionConstructionInfo poolsFor(const Model& model) {
    // Its tree pads boxes further, and drops pairs that have parted only now and then.
    const double expected =
        std::max(2 * expectedPairsWithin(model, 0.14), 6 * static_cast<double>(model.bodies.size()));
    const auto pairs = static_cast<int>(std::clamp(expected, 256.0, 4e5));
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = pairs;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = pairs;
    return pools;
}

std::pair<int, int> groupAndMask(const Body& body) {
    constexpr int movingSolids = group::balls | group::boxes;
    if (isTooLarge(body)) {
        return {0, 0};
    }
    if (body.shape == Shape::Particle) {
        return body.fixed ? std::pair(group::fixedParticles, movingSolids)
                          : std::pair(group::particles, movingSolids | group::fixedSolids | group::planes);
    }
    if (body.fixed) {
        return {group::fixedSolids, movingSolids | group::particles};
    }
    return {body.shape == Shape::Ball ? group::balls : group::boxes, btBroadphaseProxy::AllFilter};
}

} // namespace

Stage::Stage(const Model& model, const Settings& settings)
    : model_(model), settings_(settings), configuration_(poolsFor(model)),
      dispatcher_(std::make_unique<btCollisionDispatcher>(&configuration_)) {
    for (const Body& body : model.bodies) {
        if (body.shape == Shape::Box) {
            finest_ = std::min({finest_, body.halfSize.x, body.halfSize.y, body.halfSize.z});
            hasMovingBoxes_ = hasMovingBoxes_ || !body.fixed;
        } else if (body.shape == Shape::Ball) {
            finest_ = std::min(finest_, body.radius);
        }
    }
    configure();
    for (const Ground& ground : model.grounds) {
        addPlane(ground, groundTag);
    }
    for (const Ground& wall : wallsOf(model.environment)) {
        addPlane(wall, wallTag);
    }
    for (BodyIndex index = 0; index < model.bodies.size(); ++index) {
        addBody(index);
    }
    broadphase_.optimize();
}

Stage::~Stage() {
    // Bullet searches all pairs for each body that it destroys, so they are dropped first.
    struct DropAll : btOverlapCallback {
        bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
    } dropAll;
    broadphase_.getOverlappingPairCache()->processAllOverlappingPairs(&dropAll, dispatcher_.get());
}

void Stage::configure() {
    if (settings_.direct) {
        factorisation_ = std::make_unique<btDantzigSolver>();
        solver_ = std::make_unique<btMLCPSolver>(factorisation_.get());
    } else {
        solver_ = std::make_unique<btSequentialImpulseConstraintSolver>();
    }
    world_ = std::make_unique<btDiscreteDynamicsWorld>(dispatcher_.get(), &broadphase_, solver_.get(),
                                                       &configuration_);
    world_->setGravity(toBullet(model_.environment.gravity));
    world_->setForceUpdateAllAabbs(false);
    double& sweepDepth = world_->getDispatchInfo().m_allowedCcdPenetration;
    sweepDepth = std::min(sweepDepth, finest_ / 2);

    btContactSolverInfo& info = world_->getSolverInfo();
    info.m_numIterations = settings_.iterations;
    info.m_restitutionVelocityThreshold = settings_.restitutionThreshold;
    info.m_splitImpulsePenetrationThreshold = -settings_.splitImpulseThreshold;
    info.m_erp = settings_.errorReduction;
    info.m_erp2 = settings_.errorReduction;
    info.m_warmstartingFactor = settings_.warmStarting;
    if (settings_.frictionDirections == 2) {
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    }
    if (settings_.direct) {
        info.m_minimumSolverBatchSize = 1; // one matrix an island
        info.m_globalCfm = 1e-9;           // the four points of a face leave it singular
    }
}

btCollisionShape* Stage::shapeOf(const Body& body) {
    const bool isPoint = body.shape == Shape::Particle || isTooLarge(body);
    const Vec3 half = body.shape == Shape::Box ? body.halfSize : Vec3(0);
    auto& shape =
        bodyShapes_[isPoint ? std::array<double, 4>{} : std::array{body.radius, half.x, half.y, half.z}];
    if (shape) {
        return shape.get();
    }
    if (isPoint) {
        shape = std::make_unique<Point>(std::min(finest_, 0.5));
    } else if (body.shape == Shape::Ball) {
        shape = std::make_unique<btSphereShape>(body.radius);
    } else {
        shape = std::make_unique<btBoxShape>(toBullet(half));
    }
    return shape.get();
}

void Stage::addBody(BodyIndex index) {
    const Body& source = model_.bodies[index];
    const BodyState& state = model_.start[index];
    btRigidBody::btRigidBodyConstructionInfo info(source.fixed ? 0 : source.mass, nullptr, shapeOf(source),
                                                  toBullet(source.fixed ? Vec3(0) : source.inertia));
    info.m_startWorldTransform = btTransform(toBullet(state.rotation), toBullet(state.position));
    btRigidBody& body = bodies_.emplace_back(info);
    body.setUserIndex(static_cast<int>(index));
    setSurface(body, source.surface, source.shape == Shape::Ball ? source.radius : 0, model_.environment);
    body.setLinearVelocity(toBullet(state.velocity));
    body.setAngularVelocity(toBullet(state.angularVelocity));
    body.setContactProcessingThreshold(std::min(settings_.contactProcessingThreshold, BT_LARGE_FLOAT));
    if (model_.environment.planar) {
        body.setLinearFactor({1, 1, 0});
        body.setAngularFactor({0, 0, 1});
    }
    if (source.shape != Shape::Box || model_.environment.planar) {
        body.setFlags(0); // no gyroscopic torque, so Bullet need not solve for it
    }
    if (settings_.continuous && source.shape != Shape::Box && finest_ < infinity) {
        body.setCcdMotionThreshold(source.shape == Shape::Ball ? source.radius : finest_);
        // A smaller sphere stops the ball inside what it hits, where a true contact then bounces it.
        body.setCcdSweptSphereRadius(source.radius / 2);
    }
    if (!settings_.sleep && !source.fixed) {
        body.setActivationState(DISABLE_DEACTIVATION);
    }
    const auto [own, mask] = groupAndMask(source);
    world_->addRigidBody(&body, own, mask);
}

/// Against a plane Bullet finds one corner of a box a step, and against a box all four at once. So boxes
/// get a vast slab, and everything else the true plane.
void Stage::addPlane(const Ground& plane, int tag) {
    const Vec3& point = plane.point;
    const Vec3& normal = plane.normal;
    const auto add = [&](std::unique_ptr<btCollisionShape> shape, const btTransform& place, int mask) {
        btRigidBody& body = planes_.emplace_back(0, nullptr, shape.get());
        planeShapes_.push_back(std::move(shape));
        body.setWorldTransform(place);
        body.setUserIndex(tag);
        setSurface(body, plane.surface, 0, model_.environment);
        world_->addRigidBody(&body, group::planes, mask);
    };
    add(std::make_unique<HalfSpace>(normal), btTransform(btQuaternion::getIdentity(), toBullet(point)),
        group::particles | group::balls);
    if (hasMovingBoxes_) {
        const Region extent = extentOf(model_);
        const double half = 1e4 * glm::length(extent.size());
        const Vec3 below = extent.centre() - normal * (glm::dot(extent.centre() - point, normal) + half);
        btVector3 across;
        btVector3 along;
        const btVector3 up = toBullet(normal);
        btPlaneSpace1(up, across, along);
        add(std::make_unique<btBoxShape>(btVector3(half, half, half)),
            btTransform(btMatrix3x3(across, along, up).transpose(), toBullet(below)), group::boxes);
    }
}

std::span<btPersistentManifold* const> Stage::manifolds() const {
    return {dispatcher_->getInternalManifoldPointer(),
            static_cast<std::size_t>(dispatcher_->getNumManifolds())};
}

void Stage::addConstraint(std::unique_ptr<btTypedConstraint> constraint, bool endsCollide) {
    world_->addConstraint(constraint.get(), !endsCollide);
    constraints_.push_back(std::move(constraint));
}

} // namespace joule::bullet
