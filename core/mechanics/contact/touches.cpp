#include "core/mechanics/contact/touches.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// How far a fixture reaches along a unit vector.
double extentOf(const Stage& stage, std::uint32_t index, const Vec3& direction) {
    const Fixture& fixture = stage.fixtures[index];
    const Solid& solid = stage.solids[fixture.solid];
    const Pose pose = fixture.poseAt(solid.poseAt(0));
    if (solid.radius == infinity) {
        return glm::dot(direction, pose.axes[1]) > 1 - 1e-15 ? glm::dot(direction, pose.position) : infinity;
    }
    return glm::dot(direction, pose.toWorld(support(fixture.collider.geometry, direction * pose.axes)));
}

} // namespace

double marginOf(const Solid& a, const Solid& b, double size, double time) {
    const double relative = glm::length(b.state.velocity - a.state.velocity) + a.rimSpeed() + b.rimSpeed();
    // Of two that move together, one may be stopped.
    const double own = std::sqrt(std::max(lengthSquared(a.state.velocity), lengthSquared(b.state.velocity)));
    const double falling = std::sqrt(std::max(lengthSquared(a.expected), lengthSquared(b.expected))) * time;
    return restingMargin * size + time * (std::max(relative, std::min(own, size / 2 / time)) + falling);
}

namespace {

/// The narrow phase of a sphere that has a point and keeps it, as most in a pile or a cloth do.
bool keepsPoint(const Stage& stage, const Pair& pair, double slice) {
    const Solid& a = stage.solids[pair.a];
    const Solid& b = stage.solids[pair.b];
    Contact& contact = *pair.contact;
    const Vec3 offset = b.state.position - a.state.position;
    const SurfacePoint nearest =
        nearestToCentre(stage.fixtures[pair.fixtures[0]].collider.geometry, a.axes, offset, stage.planar);
    const double gap = nearest.distance - b.radius;
    contact.settled = a.still && b.still;
    return (gap <= restingMargin * contact.size || gap <= marginOf(a, b, contact.size, slice)) &&
           contact.movePoint(nearest.normal, {-b.radius * nearest.normal, gap}, offset);
}

} // namespace

[[gnu::noinline]] bool collide(Stage& stage, Pair& pair, double slice, double time) {
    const Solid& a = stage.solids[pair.a];
    const Solid& b = stage.solids[pair.b];
    const Touch touch = stage.touchOf(pair, marginOf(a, b, stage.sizeOf(pair), slice), time);
    const bool touches = !touch.manifold.points().empty();
    if (touches && !pair.contact) {
        pair.contact = stage.contacts.take(stage.contactOf(pair));
    }
    if (pair.contact) {
        pair.contact->renew(touch);
        pair.contact->settled = a.still && b.still;
    }
    pair.meetsSphere = stage.meetsSphere(pair);
    return pair.hasPoints = touches;
}

void Touches::find(double slice, bool keepsCurrent) {
    Stage& stage = *work_.stage;
    const std::span<Pair* const> pairs = work_.island->pairs;
    forEachIndex(pairs.empty() ? 0 : work_.size(), [&](std::size_t i) {
        const Solid& solid = work_.fetchBody<offsetof(Solid, inverseMass)>(i);
        const double speed =
            glm::length(solid.state.velocity) + solid.rimSpeed() + glm::length(solid.expected) * slice;
        stage.reaches[work_.island->bodies[i]] = {solid.state.position,
                                                  solid.radius + restingMargin * solid.size + speed * slice};
    });
    forEachIndex(pairs.size(), [&](std::size_t i) {
        if (const Pair& next = *pairs[std::min(i + 3 * prefetchLead, pairs.size() - 1)];
            next.hasPoints && !keepsCurrent) {
            work_.prefetch(next);
            work_.prefetch<sizeof(Geometry)>(&stage.fixtures[next.fixtures[0]].collider.geometry);
        }
        Pair& pair = *pairs[i];
        if (std::exchange(pair.isCurrent, true) && keepsCurrent) {
            return;
        }
        const Reach& a = stage.reaches[pair.a];
        const Reach& b = stage.reaches[pair.b];
        if (pair.hasPoints
                ? !(pair.contact->settled && stage.solids[pair.a].still && stage.solids[pair.b].still) &&
                      !(pair.meetsSphere && keepsPoint(stage, pair, slice))
                : lengthSquared(b.centre - a.centre) <= square(a.radius + b.radius)) {
            collide(stage, pair, slice);
        }
    });
    list();
}

void Touches::list() {
    // Without a branch, which could not be predicted.
    work_.near.resize(work_.island->pairs.size());
    std::size_t count = 0;
    for (Pair* pair : work_.island->pairs) {
        work_.near[count] = pair;
        count += pair->hasPoints ? 1 : 0;
    }
    work_.near.resize(count);
    burySeams();
}

/// A body meets two colliders, the second of which covers the first if that lies wholly under the plane in
/// which the second touches the body, and the body wholly above it. The first can then only be met from
/// above.
bool Touches::isBuried(const Side& side, const Side& cover) const {
    const Stage& stage = *work_.stage;
    const Contact& own = *side.pair->contact;
    const Contact& other = *cover.pair->contact;
    const Vec3 normal = side.isSecond ? own.normal : -own.normal;
    const Vec3 up = cover.isSecond ? other.normal : -other.normal;
    const bool isRound = stage.solids[side.isSecond ? own.b : own.a].turningReach == 0;
    const double tolerance = flushness * own.size;
    const auto placeOf = [&](const Contact& contact, bool isSecond) {
        return contact.items[0].arm + (isSecond ? Vec3(0) : contact.offset);
    };
    const double height = glm::dot(up, placeOf(own, side.isSecond) - placeOf(other, cover.isSecond));
    if (lengthSquared(normal - up) < (isRound ? 1e-24 : 1e-3) || glm::dot(normal, up) < -0.5 ||
        height > tolerance + std::abs(own.items[0].gap) + std::abs(other.items[0].gap) ||
        side.pair->fixtures[side.isSecond ? 1 : 0] != cover.pair->fixtures[cover.isSecond ? 1 : 0]) {
        return false;
    }
    const std::uint32_t under = side.pair->fixtures[side.isSecond ? 0 : 1];
    const std::uint32_t over = cover.pair->fixtures[cover.isSecond ? 0 : 1];
    const double level = extentOf(stage, over, up);
    const double proud = extentOf(stage, under, up) - level;
    return std::abs(proud) <= tolerance &&
           level + extentOf(stage, side.pair->fixtures[side.isSecond ? 1 : 0], -up) <= tolerance &&
           extentOf(stage, over, normal) - extentOf(stage, under, normal) > std::max(proud, 0.0);
}

void Touches::burySeams() {
    const Stage& stage = *work_.stage;
    firstSide_.assign(stage.hasEdges ? work_.size() : 0, none);
    sides_.clear();
    for (std::size_t i = 0; stage.hasEdges && i < work_.near.size(); ++i) {
        Pair* pair = work_.near[i];
        pair->isBuried = pair->isBuried && pair->contact->settled;
        for (const bool isSecond : {false, true}) {
            const Solid& body = work_.solid(isSecond ? pair->b : pair->a);
            const Solid& other = work_.solid(isSecond ? pair->a : pair->b);
            if (body.moves && !body.still && (other.turningReach > 0 || other.radius == infinity)) {
                sides_.push_back({pair, isSecond, std::exchange(firstSide_[body.index], sides_.size())});
            }
        }
    }
    for (const std::uint32_t first : firstSide_) {
        for (std::uint32_t i = first; i != none; i = sides_[i].next) {
            Pair& pair = *sides_[i].pair;
            for (std::uint32_t j = first; j != none && !pair.isBuried; j = sides_[j].next) {
                if (i != j && !sides_[j].pair->isBuried && isBuried(sides_[i], sides_[j])) {
                    pair.isBuried = true;
                    pair.contact->loaded = false;
                    pair.contact->pushes = false;
                    pair.contact->force = pair.contact->impulses = {};
                }
            }
        }
    }
    work_.touching.clear();
    for (const Pair* pair : work_.near) {
        if (!pair->isBuried) {
            work_.touching.push_back(pair->contact.get());
        }
    }
}

} // namespace joule::contact
