#include "core/mechanics/contact/collision/contacts.h"

#include "core/mechanics/contact/parallel.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// Solids this many sizes apart get points even at rest.
constexpr double restingMargin = 0.02;

} // namespace

double Contact::normalForce() const {
    double sum = 0;
    for (const Point& point : manifold.points()) {
        sum += point.force;
    }
    return sum;
}

bool Contact::finish(const Vec3& meanForce) {
    force = meanForce;
    loaded = meanForce != Vec3(0);
    return loaded && striking;
}

void Contact::renew(const Manifold& fresh) {
    std::array<double, Manifold::mostPoints> forces{};
    std::array<glm::vec3, Manifold::mostPoints> frictions{};
    const bool alike = fresh.count > 0 && glm::dot(fresh.normal, manifold.normal) > 0.8;
    for (std::size_t old = 0; alike && old < manifold.count; ++old) {
        std::size_t nearest = std::min(old, fresh.count - 1);
        double least = lengthSquared(fresh.items[nearest].arm - manifold.items[old].arm);
        const bool stayed = fresh.count == manifold.count && least < square(0.01 * size);
        for (std::size_t i = 0; !stayed && i < fresh.count; ++i) {
            const double distance = lengthSquared(fresh.items[i].arm - manifold.items[old].arm);
            nearest = distance < least ? i : nearest;
            least = std::min(least, distance);
        }
        forces[nearest] += manifold.items[old].force;
        if (pointwise) {
            frictions[nearest] += pointFriction[old];
        }
    }
    if (!alike) {
        frictionForce = Vec3(0);
        twistTorque = 0;
    }
    if (pointwise) {
        pointFriction = frictions;
    }
    manifold.count = fresh.count;
    manifold.normal = fresh.normal;
    manifold.offset = fresh.offset;
    for (std::size_t i = 0; i < fresh.count; ++i) {
        manifold.items[i] = fresh.items[i];
        manifold.items[i].force = forces[i];
    }
}

void Contact::findPatch(Vec3& centre, double& radius) const {
    centre = manifold.items[0].arm;
    radius = 0;
    if (manifold.count == 1) {
        return;
    }
    const bool pressed = normalForce() > 0;
    const double nearest = pressed ? 0 : manifold.smallestGap() + 1e-3 * size;
    double total = 0;
    double spread = 0;
    Vec3 sum(0);
    for (const Point& point : manifold.points()) {
        const double weight = pressed ? point.force : static_cast<double>(point.gap <= nearest);
        const Vec3 fromFirst = point.arm - manifold.items[0].arm;
        total += weight;
        sum += weight * fromFirst;
        spread += weight * lengthSquared(fromFirst);
    }
    const double share = 1 / total;
    centre += sum * share;
    radius = std::sqrt(std::max(spread * share - lengthSquared(sum * share), 0.0));
}

Contacts::Contacts(const Model& model, std::vector<Solid>& solids, double typicalSize, double dt)
    : model_(model), solids_(solids), typicalSize_(typicalSize), dt_(dt),
      broadPhase_(solids, model.bodies.size(), typicalSize),
      reaches_(solids.size(), Reach{.radius = infinity}) {}

double Contacts::sizeOf(const Solid& a, const Solid& b) const {
    // A thin fixed sheet sets no scale for a body that meets it.
    const double moving = std::min(a.moves ? a.size : infinity, b.moves ? b.size : infinity);
    return moving < infinity ? moving : std::min({a.size, b.size, typicalSize_});
}

double Contacts::restitutionOf(const Solid& a, const Solid& b) const {
    return a.isWall ? b.surface.restitution
                    : model_.environment.combineRestitution(a.surface.restitution, b.surface.restitution);
}

Pairing Contacts::pairing(SolidIndex a, SolidIndex b, double margin) const {
    return {.a = solids_[a], .b = solids_[b], .margin = margin, .planar = model_.environment.planar};
}

Contact Contacts::between(SolidIndex a, SolidIndex b) const {
    const Solid& first = solids_[a];
    const Solid& second = solids_[b];
    const auto rollingRadius = [](const Solid& s) {
        return s.form == Form::Sphere && s.moves ? s.radius : 0;
    };
    const double resistance = std::max(first.surface.rollingResistance, second.surface.rollingResistance);
    return {.a = a,
            .b = b,
            .size = sizeOf(first, second),
            .friction = Environment::combineFriction(first.surface.friction, second.surface.friction),
            .restitution = restitutionOf(first, second),
            .rolling = first.isWall ? 0 : resistance * std::max(rollingRadius(first), rollingRadius(second))};
}

double Contacts::slowestBounce(const Contact& contact) const {
    const Solid& a = solids_[contact.a];
    const Solid& b = solids_[contact.b];
    const Vec3& normal = contact.manifold.normal;
    double pressing = std::max(glm::dot(normal, a.expected - b.expected), 0.0) / 2;
    if (contact.loaded) {
        pressing = std::max(glm::length(a.acceleration.linear), glm::length(b.acceleration.linear));
    } else if (a.held || b.held) {
        const auto along = [&](const Solid& s) { return std::abs(glm::dot(normal, s.acceleration.linear)); };
        pressing = std::max({pressing, along(a) / 2, along(b) / 2});
    }
    return pressing * dt_ / contact.restitution + noiseAt(b.pose.position, contact.size) / dt_;
}

void Contacts::release(Candidate& pair) {
    if (pair.contact != none) {
        pool_[pair.contact].manifold.count = 0;
        unused_.push_back(std::exchange(pair.contact, none));
    }
}

void Contacts::findCandidates(std::span<const SolidIndex> bodies, double time) {
    if (!broadPhase_.update(bodies, time, newPairs_)) {
        return;
    }
    std::erase_if(active_, [this](Candidate& pair) {
        const bool parted = !broadPhase_.meet(pair.a, pair.b);
        if (parted) {
            release(pair);
        }
        return parted;
    });
    for (auto [a, b] : newPairs_) {
        if (solids_[a].form == Form::Plane ? solids_[b].moves : model_.canCollide(a, b)) {
            if (std::pair(solids_[a].form, a) > std::pair(solids_[b].form, b)) {
                std::swap(a, b);
            }
            active_.push_back({.a = a, .b = b});
        }
    }
}

void Contacts::sortBySleep() {
    active_.insert(active_.end(), dormant_.begin(), dormant_.end());
    dormant_.clear();
    std::erase_if(active_, [this](const Candidate& pair) {
        const bool sleeps = !solids_[pair.a].awake && !solids_[pair.b].awake;
        if (sleeps) {
            dormant_.push_back(pair);
        }
        return sleeps;
    });
}

double Contacts::marginOf(const Solid& a, const Solid& b, double size, double time) {
    const double relative = glm::length(b.velocity.linear - a.velocity.linear) + a.rimSpeed() + b.rimSpeed();
    // Of two that move together, one may be stopped.
    const double own =
        std::sqrt(std::max(lengthSquared(a.velocity.linear), lengthSquared(b.velocity.linear)));
    const double falling = std::sqrt(std::max(lengthSquared(a.expected), lengthSquared(b.expected))) * time;
    return restingMargin * size + time * (std::max(relative, std::min(own, size / 2 / time)) + falling);
}

void Contacts::findReaches(std::span<const SolidIndex> bodies, double time) {
    forEach(bodies, 1024, [&](SolidIndex body) {
        const Solid& solid = solids_[body];
        const double speed =
            glm::length(solid.velocity.linear) + solid.rimSpeed() + glm::length(solid.expected) * time;
        const double size = solid.radius > 0 ? solid.size : typicalSize_;
        reaches_[body] = {.centre = solid.pose.position,
                          .radius = solid.radius + restingMargin * size + speed * time};
    });
}

bool Contacts::isNear(const Candidate& pair, double time) const {
    const Reach& first = reaches_[pair.a];
    const Reach& second = reaches_[pair.b];
    if (lengthSquared(second.centre - first.centre) > square(first.radius + second.radius)) {
        return false;
    }
    const Solid& a = solids_[pair.a];
    const Solid& b = solids_[pair.b];
    if (pair.points > 0 || a.form != Form::Sphere) {
        return true;
    }
    const double reach = a.radius + b.radius + marginOf(a, b, sizeOf(a, b), time);
    return lengthSquared(b.pose.position - a.pose.position) <= square(reach);
}

// A pair that is apart is looked at when it first touches, or passes closest: the normal at the start of
// the slice would stop things that only fly by. A pair that has bounced is looked at after its last bounce.
void Contacts::collideOne(Contact& contact, double time) const {
    const Solid& a = solids_[contact.a];
    const Solid& b = solids_[contact.b];
    if (contact.settled && a.still && b.still) {
        return;
    }
    const Pairing pair = pairing(contact.a, contact.b, marginOf(a, b, contact.size, time));
    double when = std::max({a.struckAt, b.struckAt, 0.0});
    Manifold fresh;
    collideAt(pair, when, fresh);
    // A ball that rolls on to the next tile must not trip over its edge.
    const double near = (a.form == b.form ? 1e-3 : 1e-10) * contact.size;
    if (a.form != Form::Plane && fresh.count > 0 && fresh.smallestGap() > near) {
        approach(pair, time, near, -infinity, when, fresh);
    }
    contact.renew(fresh);
    contact.settled = a.still && b.still;

    Manifold& manifold = contact.manifold;
    const double noise = noiseAt(b.pose.position, contact.size);
    double closing = 0;
    for (Point& point : manifold.points()) {
        point.room = point.gap > noise ? point.gap : 0;
        if (when > 0) {
            point.room -= when * manifold.openingRate(point, a.velocityAt(when / 2), b.velocityAt(when / 2));
        }
        if (!contact.loaded || a.struckAt >= 0 || b.struckAt >= 0) {
            const double rate = manifold.openingRate(point, a.velocityAt(when), b.velocityAt(when));
            closing = std::max(closing, -rate);
            if (contact.restitution > 0 && point.gap < 0 &&
                rate > 0) { // a late bounce undoes its own overlap
                point.room = std::max(point.room, std::min(-point.gap, rate * time));
            }
        }
    }
    contact.striking =
        closing > noise / dt_ && square(closing) > 4 * square(dt_) *
                                                       std::max(lengthSquared(a.acceleration.linear),
                                                                lengthSquared(b.acceleration.linear));
    contact.bouncing = closing > 0 && contact.restitution > 0 && closing > slowestBounce(contact);
    if (manifold.count == 0) {
        contact.finish(Vec3(0));
    }
}

void Contacts::collideAll(std::span<const SolidIndex> awake, double time, bool struckOnly) {
    findReaches(awake, time);
    const auto isDue = [&](const Candidate& pair) {
        return !struckOnly || solids_[pair.a].struckAt >= 0 || solids_[pair.b].struckAt >= 0;
    };
    forEach(active_, 2048,
            [&](Candidate& pair) { pair.near = isDue(pair) ? isNear(pair, time) : pair.near; });
    for (Candidate& pair : active_) {
        if (!pair.near) {
            release(pair);
        } else if (pair.contact == none) {
            if (unused_.empty()) {
                unused_.push_back(static_cast<std::uint32_t>(pool_.size()));
                pool_.emplace_back();
            }
            pair.contact = unused_.back();
            unused_.pop_back();
            pool_[pair.contact] = between(pair.a, pair.b);
        }
    }
    forEach(active_, 512, [&](Candidate& pair) {
        constexpr std::ptrdiff_t lead = 16;
        if (const Candidate& next = *(&pair + std::min(lead, &active_.back() - &pair));
            next.contact != none) {
            prefetch(&pool_[next.contact], bytesInUse(solids_[pair.b].form == Form::Box ? 4 : 1));
            prefetch(&solids_[next.a], offsetof(Solid, inverseInertia));
            prefetch(&solids_[next.b], offsetof(Solid, inverseInertia));
        }
        if (pair.near && isDue(pair)) {
            Contact& contact = pool_[pair.contact];
            collideOne(contact, time);
            pair.mayBounce = contact.restitution > 0 && (!contact.loaded || contact.bouncing);
        }
        pair.points = static_cast<std::uint8_t>(pair.near ? pool_[pair.contact].manifold.count : 0);
    });
    touching_.clear();
    for (const Candidate& pair : active_) {
        if (pair.points > 0) {
            touching_.push_back({.a = pair.a,
                                 .b = pair.b,
                                 .contact = &pool_[pair.contact],
                                 .onePoint = pair.points == 1,
                                 .mayBounce = pair.mayBounce});
        }
    }
}

void Contacts::follow(Contact& contact, double time) const {
    const Solid& a = solids_[contact.a];
    const Solid& b = solids_[contact.b];
    Manifold fresh;
    collideAt(pairing(contact.a, contact.b, marginOf(a, b, contact.size, time)), 0, fresh);
    contact.renew(fresh);
    contact.settled = false;
}

} // namespace joule::contact
