#include "core/mechanics/islands/neighbours.h"

#include "core/mechanics/contact/constants.h"
#include "core/mechanics/parallel.h"

#include <algorithm>

namespace joule::islands {
namespace {

/// In sizes: what a body is given to move in before the broad phase hears of it again.
constexpr double padding = 0.12;

Region grown(const Region& region, double by) { return {.min = region.min - by, .max = region.max + by}; }
Region swept(const Region& region, const Vec3& by) {
    return {.min = region.min + glm::min(by, Vec3(0)), .max = region.max + glm::max(by, Vec3(0))};
}
bool holds(const Region& outer, const Region& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

bool reaches(const Region& box, const Solid& plane) {
    const Vec3& normal = plane.axes[1];
    return glm::dot(normal, box.centre() - plane.state.position) <=
           glm::dot(magnitudes(normal), box.size()) / 2;
}

std::uint64_t keyOf(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{std::min(first, second)} << 32U | std::max(first, second);
}

} // namespace

Neighbours::Neighbours(Stage& stage)
    : stage_(stage),
      any_(!stage.planes.empty() ||
           (stage.model.bodies.size() > 1 &&
            std::ranges::any_of(stage.model.bodies, [](const Body& body) { return body.radius > 0; }))),
      firstPlane_(stage.firstFixture[stage.model.bodies.size()]), broadPhase_(any_ ? firstPlane_ : 0),
      rooms_(any_ ? firstPlane_ : 0), reaches_(any_ ? stage.model.bodies.size() : 0) {
    std::vector<SolidIndex> fixed;
    for (SolidIndex body = 0; body < reaches_.size(); ++body) {
        if (!stage.solids[body].moves) {
            fixed.push_back(body);
        }
    }
    reserve(fixed, 0);
}

Region Neighbours::boundsOf(const Solid& solid, std::uint32_t fixture) const {
    if (solid.turningReach == 0) {
        return {.min = solid.state.position - solid.radius, .max = solid.state.position + solid.radius};
    }
    const contact::Fixture& own = stage_.fixtures[fixture];
    return joule::boundsOf(own.collider.geometry, own.poseAt(solid.poseAt(0)));
}

void Neighbours::reserve(std::span<const SolidIndex> bodies, double step) {
    if (!any_) {
        return;
    }
    forEachIndex(bodies.size(), [&](std::size_t i) {
        const Solid& solid = stage_.solids[bodies[i]];
        // A support may give way or a flight may end, so this allows for both no acceleration and all of it.
        const Vec3 fall = solid.acceleration.linear * (square(step) / 2);
        const double way = glm::length(solid.state.velocity) * step +
                           (solid.moves ? contact::restingMargin * solid.size : 0);
        const double turn = std::min(solid.rimSpeed() * step, solid.radius);
        reaches_[bodies[i]] = {solid.state.position, way + glm::length(fall), solid.radius};
        for (std::uint32_t k = stage_.firstFixture[bodies[i]]; k < stage_.firstFixture[bodies[i] + 1]; ++k) {
            rooms_[k] = swept(grown(boundsOf(solid, k), way + turn), fall);
        }
    });
    std::ranges::for_each(bodies, [&](SolidIndex body) { place(body, step); });
}

void Neighbours::place(SolidIndex body, double step) {
    const Solid& solid = stage_.solids[body];
    for (std::uint32_t k = stage_.firstFixture[body]; k < stage_.firstFixture[body + 1]; ++k) {
        const Region& box = broadPhase_.boxOf(k);
        if (holds(box, rooms_[k]) && box.size().x < 2 * rooms_[k].size().x + solid.size) {
            continue;
        }
        if (!std::isfinite(lengthSquared(rooms_[k].size()))) {
            throw Divergence(0, stage_.model.nameOf(body),
                             "its speed grows without bound; check the forces on it");
        }
        const Vec3 ahead = glm::clamp(solid.state.velocity * (3 * step), -solid.size / 2, solid.size / 2);
        broadPhase_.place(k, swept(grown(rooms_[k], solid.moves ? padding * solid.size : 0), ahead),
                          solid.radius == 0);
    }
}

bool Neighbours::hasLeft(SolidIndex body) const {
    if (!any_) {
        return false;
    }
    const Solid& solid = stage_.solids[body];
    bool isWithin = glm::distance(solid.state.position, reaches_[body].centre) <= reaches_[body].distance;
    const std::uint32_t end = stage_.firstFixture[body + 1];
    for (std::uint32_t k = stage_.firstFixture[body]; isWithin && !solid.still && k < end; ++k) {
        isWithin = holds(rooms_[k], boundsOf(solid, k));
    }
    return !isWithin;
}

void Neighbours::widen(SolidIndex body, double step) {
    const Solid& solid = stage_.solids[body];
    Reach& reach = reaches_[body];
    const double way = glm::distance(solid.state.position, reach.centre);
    const double more = std::max(way, glm::length(solid.state.velocity) * step) +
                        std::min(solid.rimSpeed() * step, solid.radius);
    reach.distance += more;
    for (std::uint32_t k = stage_.firstFixture[body]; k < stage_.firstFixture[body + 1]; ++k) {
        rooms_[k] = grown(rooms_[k], more);
    }
    place(body, step);
}

bool Neighbours::isNear(const Pair& pair) const {
    const Region& box = broadPhase_.boxOf(pair.fixtures[1]);
    return pair.fixtures[0] < firstPlane_ ? overlap(broadPhase_.boxOf(pair.fixtures[0]), box)
                                          : reaches(box, stage_.solids[pair.a]);
}

bool Neighbours::mayMeet(const Pair& pair) const {
    const Reach& a = reaches_[pair.a];
    const Reach& b = reaches_[pair.b];
    return lengthSquared(a.centre - b.centre) <= square(a.radius + a.distance + b.radius + b.distance) &&
           overlap(rooms_[pair.fixtures[0]], rooms_[pair.fixtures[1]]);
}

void Neighbours::update() {
    if (broadPhase_.placed().empty()) {
        return;
    }
    found_.clear();
    isPlaced_.assign(stage_.fixtures.size(), 0);
    for (const std::uint32_t fixture : broadPhase_.placed()) {
        isPlaced_[fixture] = 1;
        for (auto plane = firstPlane_; plane < stage_.fixtures.size(); ++plane) {
            if (reaches(broadPhase_.boxOf(fixture), stage_.solids[stage_.fixtures[plane].solid])) {
                found_.emplace_back(fixture, plane);
            }
        }
    }
    broadPhase_.takeNewPairs(found_);
    std::ranges::sort(found_, {}, [](const auto& pair) { return keyOf(pair.first, pair.second); });

    merged_.clear();
    auto old = pairs.begin();
    const auto keepUntil = [&](std::uint64_t key) {
        for (; old != pairs.end() && keyOf(old->fixtures[0], old->fixtures[1]) < key; ++old) {
            if (isPlaced_[old->fixtures[0]] + isPlaced_[old->fixtures[1]] == 0 || isNear(*old)) {
                merged_.push_back(std::move(*old));
            }
        }
        return old != pairs.end() && keyOf(old->fixtures[0], old->fixtures[1]) == key;
    };
    for (auto [first, second] : found_) {
        if (keepUntil(keyOf(first, second))) {
            continue;
        }
        if (!stage_.solids[stage_.fixtures[second].solid].moves) {
            std::swap(first, second);
        }
        const SolidIndex a = stage_.fixtures[first].solid;
        const SolidIndex b = stage_.fixtures[second].solid;
        if (a != b && stage_.solids[b].moves && (first >= firstPlane_ || stage_.model.canCollide(a, b))) {
            merged_.push_back({.fixtures = {first, second}, .a = a, .b = b});
        }
    }
    keepUntil(~std::uint64_t{0});
    pairs.swap(merged_);
}

} // namespace joule::islands
