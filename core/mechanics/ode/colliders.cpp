#include "core/mechanics/ode/colliders.h"

#include "core/mechanics/ode/gaps.h"
#include "core/mechanics/ode/track.h"
#include "core/mechanics/walls.h"

#include <fmt/format.h>

namespace joule::ode {
namespace {

/// Flat pairs are called touching while still about this share of the thinner box apart.
constexpr double flatShare = 1e-3;

double thinnest(const Body& box) { return std::min({box.halfSize.x, box.halfSize.y, box.halfSize.z}); }

/// A cubic lies within the hull of its Bézier points; a tenth more allows for the cubic's own error.
Region sweptRegion(const Body& body, const BodyState& from, const BodyState& to, double duration) {
    Region region{.min = glm::min(from.position, to.position), .max = glm::max(from.position, to.position)};
    for (const Vec3& point :
         {from.position + from.velocity * (duration / 3), to.position - to.velocity * (duration / 3)}) {
        region = {.min = glm::min(region.min, point), .max = glm::max(region.max, point)};
    }
    const double room =
        1.01 * body.radius + glm::length(region.size()) / 10 + 64 * epsilon * glm::length(from.position);
    return {.min = region.min - room, .max = region.max + room};
}

/// The most that a cubic's slope and curvature reach between two times.
std::pair<double, double> boundsOf(const Cubic<Vec3>& cubic, double from, double to) {
    const double curvature = std::max(glm::length(cubic.curvature(from)), glm::length(cubic.curvature(to)));
    return {glm::length(cubic.slope(from)) + curvature * (to - from), curvature};
}

} // namespace

Colliders::Colliders(const Model& model)
    : model_(model), dt_(model.scene->settings.number("dt")), planes_(model.grounds) {
    std::ranges::copy(wallsOf(model.environment), std::back_inserter(planes_));
    hasBodyPairs_ = model.bodies.size() > 1 && std::ranges::any_of(model.bodies, [](const Body& body) {
                        return body.shape != Shape::Particle;
                    });
    any_ = hasBodyPairs_ || !planes_.empty();
}

bool Colliders::isFlat(const Pair& pair) const { return model_.bodies[pair.a].shape == Shape::Box; }

void Colliders::addPair(Pair pair, const Passage& passage, std::vector<Pair>& pairs) const {
    double size = glm::length(model_.environment.gravity) * square(dt_);
    double distance = pair.b == noBody ? glm::length(planes_[pair.plane].point) : 0;
    double thickness = infinity;
    for (const BodyIndex body : {pair.a, pair.b}) {
        if (body != noBody) {
            const double speed =
                std::max(glm::length(passage.from[body].velocity), glm::length(passage.to[body].velocity));
            size += model_.bodies[body].radius + speed * dt_;
            distance += glm::length(passage.from[body].position);
            thickness = std::min(thickness, thinnest(model_.bodies[body]));
        }
    }
    pair.skin = 1e-13 * size + 8 * epsilon * distance + (isFlat(pair) ? flatShare * thickness : 1e-200);
    pairs.push_back(pair);
}

void Colliders::findPairs(const Passage& passage, std::vector<Pair>& pairs) {
    pairs.clear();
    sweeps_.clear();
    for (BodyIndex i = 0; any_ && i < model_.bodies.size(); ++i) {
        const Region region = sweptRegion(model_.bodies[i], passage.from[i], passage.to[i], passage.duration);
        if (!std::isfinite(lengthSquared(region.size()))) {
            continue;
        }
        sweeps_.push_back({.region = region, .body = i});
        for (std::size_t plane = 0; !model_.bodies[i].fixed && plane < planes_.size(); ++plane) {
            const Vec3& normal = planes_[plane].normal;
            if (glm::dot(region.centre() - planes_[plane].point, normal) <=
                glm::dot(region.size() / 2.0, glm::abs(normal))) {
                addPair({.a = i, .plane = plane}, passage, pairs);
            }
        }
    }
    if (hasBodyPairs_) {
        addBodyPairs(passage, pairs);
    }
}

/// Sweep and prune along x. Particles never meet each other, so they wait in a list of their own.
void Colliders::addBodyPairs(const Passage& passage, std::vector<Pair>& pairs) {
    std::ranges::sort(sweeps_, {},
                      [](const Sweep& sweep) { return std::pair(sweep.region.min.x, sweep.body); });
    openSolids_.clear();
    openParticles_.clear();
    for (const Sweep& sweep : sweeps_) {
        const Shape shape = model_.bodies[sweep.body].shape;
        const auto meet = [&](std::vector<const Sweep*>& open) {
            std::erase_if(open, [&](const Sweep* other) { return other->region.max.x < sweep.region.min.x; });
            for (const Sweep* other : open) {
                const Region& a = sweep.region;
                const Region& b = other->region;
                if (a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z && b.min.z <= a.max.z &&
                    model_.canCollide(sweep.body, other->body)) {
                    const bool swaps = shape == Shape::Box;
                    addPair(swaps ? Pair{.a = other->body, .b = sweep.body}
                                  : Pair{.a = sweep.body, .b = other->body},
                            passage, pairs);
                }
            }
        };
        meet(openSolids_);
        if (shape != Shape::Particle) {
            meet(openParticles_);
        }
        (shape == Shape::Particle ? openParticles_ : openSolids_).push_back(&sweep);
    }
}

Gap Colliders::gap(const Pair& pair, const BodyState& a, const BodyState& b) const {
    const Placed first{.body = model_.bodies[pair.a], .state = a};
    if (isFlat(pair)) {
        Gap flat = pair.b == noBody ? boxToPlane(first, planes_[pair.plane])
                                    : boxToBox(first, {.body = model_.bodies[pair.b], .state = b});
        flat.distance -= pair.skin;
        return flat;
    }
    if (pair.b == noBody) {
        return ballToPlane(first, planes_[pair.plane]);
    }
    const Placed second{.body = model_.bodies[pair.b], .state = b};
    return second.body.shape == Shape::Box ? ballToBox(first, second) : ballToBall(first, second);
}

Gap Colliders::gap(const Pair& pair, std::span<const BodyState> states) const {
    return gap(pair, states[pair.a], states[pair.b == noBody ? pair.a : pair.b]);
}

std::optional<double> Colliders::firstTouch(const Pair& pair, double level, const Passage& passage) const {
    const double end = passage.duration;
    const auto trackOf = [&](BodyIndex i) {
        return i == noBody ? Track({}, {}, {}, 0)
                           : Track(model_.bodies[i], passage.from[i], passage.to[i], end);
    };
    const Track a = trackOf(pair.a);
    const Track b = trackOf(pair.b);
    return ode::firstTouch(end, pair.skin / 4, [&](double s) {
        // Between convex shapes the distance is at least that along the present normal, so only
        // acceleration against that normal, and turning, can make it fall faster than it does now.
        const BodyState stateA = a.at(s);
        const BodyState stateB = b.at(s);
        const Gap now = gap(pair, stateA, stateB);
        const Vec3 first = a.position.curvature(s) - b.position.curvature(s);
        const Vec3 last = a.position.curvature(end) - b.position.curvature(end);
        double pull = std::max({0.0, -glm::dot(first, now.normal), -glm::dot(last, now.normal)});
        const auto [spinA, spinUpA] = boundsOf(a.turn, s, end);
        const auto [spinB, spinUpB] = boundsOf(b.turn, s, end);
        if (isFlat(pair)) {
            pull += (spinUpA + square(spinA)) * model_.bodies[pair.a].radius;
            pull += pair.b == noBody ? 0 : (spinUpB + square(spinB)) * model_.bodies[pair.b].radius;
        } else if (spinB > 0) {
            const double acceleration = std::max(glm::length(first), glm::length(last));
            const double speed = glm::distance(stateA.velocity, stateB.velocity) + acceleration * (end - s);
            const double distance = glm::distance(stateA.position, stateB.position) + speed * (end - s);
            pull += spinB * (2 * speed + acceleration * (end - s)) + (spinUpB + square(spinB)) * distance;
        }
        return Descent{.height = now.distance - level, .rate = now.rate, .pull = pull};
    });
}

Surface Colliders::surface(const Pair& pair) const {
    const Surface& own = model_.bodies[pair.a].surface;
    if (isWall(pair)) {
        return {.restitution = own.restitution};
    }
    const Surface& other = pair.b == noBody ? planes_[pair.plane].surface : model_.bodies[pair.b].surface;
    return {.friction = Environment::combineFriction(own.friction, other.friction),
            .restitution = model_.environment.combineRestitution(own.restitution, other.restitution)};
}

std::string Colliders::describe(const Pair& pair, std::string_view verb) const {
    if (pair.b == noBody) {
        return fmt::format("{} {} {}", model_.nameOf(pair.a), verb,
                           isWall(pair) ? "the bounds" : model_.idOf(planes_[pair.plane].object));
    }
    const bool swaps = model_.bodies[pair.a].fixed;
    return fmt::format("{} {} {}", model_.nameOf(swaps ? pair.b : pair.a), verb,
                       model_.nameOf(swaps ? pair.a : pair.b));
}

} // namespace joule::ode
