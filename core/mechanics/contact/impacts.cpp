#include "core/mechanics/contact/impacts.h"

#include "core/mechanics/contact/solver/contact_rows.h"
#include "core/mechanics/contact/solver/work.h"

#include <algorithm>
#include <functional>

namespace joule::contact {
namespace {

/// In sizes: a gap over which a blow is passed on.
constexpr double touching = 1e-6;

/// Moves a body on, or back, at its expected acceleration. What that has beyond gravity and the other forces
/// is the push of its supports, whose work is booked like any contact's.
void coast(Solid& solid, double time) {
    solid.velocity.linear += solid.expected * (time / 2);
    solid.heat -= glm::dot(solid.expected - solid.acceleration.linear, solid.velocity.linear) * time /
                  solid.inverseMass;
    solid.fly(time);
    solid.velocity.linear += solid.expected * (time / 2);
}

template <class Edge>
SolidPair endsOf(const Edge& edge) {
    return edge.pair != nullptr ? SolidPair{edge.pair->a, edge.pair->b}
                                : SolidPair{edge.link->a, edge.link->b};
}

} // namespace

Impacts::Impacts(Stage& stage, Sleep& sleep, Tally& tally)
    : stage_(stage), sleep_(sleep), tally_(tally), changes_(stage.solids.size()) {}

void Impacts::foresee(SolidIndex a, SolidIndex b, const Contact* known, double from) {
    const Contacts& contacts = stage_.contacts;
    Pairing pair = contacts.pairing(a, b, 0);
    if (contacts.restitutionOf(pair.a, pair.b) == 0) {
        return;
    }
    pair.margin = Contacts::marginOf(pair.a, pair.b, contacts.sizeOf(pair.a, pair.b), time_);
    Manifold manifold;
    collideAt(pair, from, manifold);
    if (manifold.count == 0) {
        return;
    }
    Contact contact = contacts.between(a, b);
    contact.loaded = known != nullptr && known->loaded;
    contact.manifold = manifold;
    const double tolerance = noiseAt(pair.b.pose.position, contact.size / 100);
    double when = from;
    if (!approach(pair, time_ * (1 + 1e-9), tolerance, contacts.slowestBounce(contact), when,
                  contact.manifold)) {
        return;
    }
    events_.push_back({.time = std::min(when, time_), .a = a, .b = b, .changes = changes_[a] + changes_[b]});
    std::ranges::push_heap(events_, std::greater{});
}

void Impacts::foreseeAround(SolidIndex body, double from) {
    const auto firstPlane = static_cast<SolidIndex>(stage_.model.bodies.size() + 1);
    for (std::uint32_t i = firstEdge_[body]; i != none; i = edges_[i].next) {
        if (const Candidate* pair = edges_[i].pair; pair != nullptr && pair->a < firstPlane) {
            const double later =
                std::max({from, stage_.solids[pair->a].struckAt, stage_.solids[pair->b].struckAt});
            foresee(pair->a, pair->b, stage_.contacts.find(*pair), later);
        }
    }
    // Its new path may leave its padded box, and nothing may get through a wall.
    for (SolidIndex plane = firstPlane; plane < stage_.solids.size(); ++plane) {
        foresee(plane, body, nullptr, from);
    }
}

void Impacts::connect() {
    firstEdge_.assign(stage_.solids.size(), none);
    edges_.clear();
    const auto add = [this](Edge edge) {
        const SolidPair ends = endsOf(edge);
        for (const SolidIndex end : {ends.a, ends.b}) {
            edge.next = std::exchange(firstEdge_[end], static_cast<std::uint32_t>(edges_.size()));
            edges_.push_back(edge);
        }
    };
    for (const Candidate& pair : stage_.contacts.candidates()) {
        add({.pair = &pair});
    }
    for (const Link& link : stage_.links) {
        if (link.spring == nullptr) {
            add({.link = &link});
        }
    }
}

/// Links and inelastic contacts make bodies take a blow as one; an elastic contact passes it on afterwards.
bool Impacts::passesOn(const Edge& edge) const {
    if (edge.link != nullptr) {
        return true;
    }
    const Contact* contact = stage_.contacts.find(*edge.pair);
    return contact != nullptr && contact->restitution == 0 &&
           contact->manifold.smallestGap() <= touching * contact->size;
}

void Impacts::gather(const Event& event) {
    involved_.clear();
    carriers_.clear();
    const auto isInvolved = [this](SolidIndex body) {
        return std::ranges::find(involved_, body) != involved_.end();
    };
    const auto involve = [&](SolidIndex body) {
        if (stage_.solids[body].moves && !isInvolved(body)) {
            involved_.push_back(body);
        }
    };
    involve(event.a);
    involve(event.b);
    for (std::size_t done = 0; done < involved_.size(); ++done) {
        const SolidIndex body = involved_[done];
        for (std::uint32_t i = firstEdge_[body]; i != none; i = edges_[i].next) {
            const Edge& edge = edges_[i];
            const SolidPair ends = endsOf(edge);
            const SolidIndex other = ends.a == body ? ends.b : ends.a;
            const auto place =
                static_cast<std::size_t>(std::ranges::find(involved_, other) - involved_.begin());
            const bool fits = place < involved_.size() || !stage_.solids[other].moves ||
                              involved_.size() < (edge.link != nullptr ? 256U : 24U);
            if (place > done && fits && passesOn(edge)) {
                involve(other);
                carriers_.push_back(edge);
            }
        }
    }
}

/// The first group is the impact's. The others keep the speeds that they have, or may open.
void Impacts::build(const Contact& contact, double frictionLimit) {
    std::vector<Solid>& solids = stage_.solids;
    system_.clear(stage_.planar);
    for (const SolidIndex body : involved_) {
        system_.addBody(solids[body], solids[body].velocity);
    }
    const auto addTouch = [&](const Contact& touch, double nearest) {
        addNormals(system_, touch, solids[touch.a], solids[touch.b], 0);
        Row* row = &system_.rows[system_.groups.back().first];
        for (const Point& point : touch.manifold.points()) {
            row++->high = point.gap <= nearest + touching * touch.size ? infinity : 0;
        }
    };
    addTouch(contact, std::max(contact.manifold.smallestGap(), 0.0));
    if (frictionLimit > 0) {
        addFriction(system_, contact, {.base = frictionLimit}, 0);
    }
    for (const Edge& edge : carriers_) {
        if (edge.link == nullptr) {
            addTouch(*stage_.contacts.find(*edge.pair), 0);
            continue;
        }
        const Link& link = *edge.link;
        const LinkRows rows = link.rowsAt(solids[link.a].pose, solids[link.b].pose);
        link.addTo(system_, solids[link.a], solids[link.b], rows, 0, 0);
        for (std::uint32_t i = 0; i < rows.count; ++i) {
            if (rows.items[i].role == LinkRow::Role::Stop && rows.items[i].error > 1e-3 * link.size) {
                system_.rows[system_.groups.back().first + i].high = 0;
            }
        }
    }
    for (const Group& group : std::span(system_.groups).subspan(1)) {
        for (std::uint32_t i = group.first; i < group.end(); ++i) {
            Row& row = system_.rows[i];
            const double speed = row.speed(system_.velocities[group.a], system_.velocities[group.b]);
            row.bias = row.low == 0 ? std::max(-speed, 0.0) : -speed;
        }
    }
    system_.warmStart();
    const double enough = system_.residual() * (involved_.size() > 8 ? 1e-4 : 1e-11);
    solver_.solve(system_, enough, enough, 6);
}

/// Gives the bodies this multiple of the system's impulses, and returns that of the impact itself.
Vec3 Impacts::apply(double scale) {
    means_.resize(system_.bodies.size());
    for (std::size_t slot = 1; slot < means_.size(); ++slot) {
        Motion& velocity = system_.bodies[slot]->velocity;
        const Motion change = (system_.velocities[slot] - velocity) * scale;
        means_[slot] = (velocity + change * 0.5) * scale;
        velocity = velocity + change;
    }
    for (const Group& group : system_.groups) {
        bookWork(system_, group, system_.total(group), means_);
    }
    for (std::size_t i = 0; i < carriers_.size(); ++i) {
        if (const Candidate* pair = carriers_[i].pair) {
            tally_.addImpact(pair->a, pair->b, system_.total(system_.groups[i + 1]).linear * scale);
        }
    }
    return system_.total(system_.groups[0]).linear * scale;
}

// The impulses that would just stop the approach, times 1 + e, reflect the velocities: that keeps the
// energy for e = 1, whatever is attached. Friction then acts with the limit that those impulses allow.
void Impacts::bounce(const Event& event) {
    gather(event);
    for (const SolidIndex body : involved_) {
        coast(stage_.solids[body], event.time);
    }
    Contact contact = stage_.contacts.between(event.a, event.b);
    collideAt(stage_.contacts.pairing(event.a, event.b, infinity), 0, contact.manifold);
    if (contact.manifold.count > 0) {
        build(contact, 0);
        for (std::size_t i = 0; i < contact.manifold.count; ++i) {
            contact.manifold.items[i].force = system_.rows[i].impulse;
        }
        Vec3 impulse = apply(1 + contact.restitution);
        if (contact.friction > 0) {
            build(contact, contact.friction * glm::length(impulse));
            impulse += apply(1);
        }
        tally_.addImpact(event.a, event.b, impulse);
        hits_ += stage_.solids[event.a].form == Form::Plane ? 0U : 1U;
    }
    for (const SolidIndex body : involved_) {
        Solid& solid = stage_.solids[body];
        coast(solid, -event.time);
        struck_.push_back(body);
        solid.struckAt = std::max(solid.struckAt, event.time);
        solid.still = false;
        sleep_.wake(body);
        ++changes_[body];
    }
    if (contact.manifold.count > 0) {
        for (const SolidIndex body : involved_) {
            foreseeAround(body, event.time);
        }
    }
}

void Impacts::beginSlice(double time) {
    time_ = time;
    hits_ = 0;
    budget_ = 2000 + 8 * std::ssize(stage_.awake);
    first_ = true;
}

void Impacts::spareLateBounces() {
    for (const Touch& touch : stage_.contacts.touching()) {
        if (touch.mayBounce && touch.contact->bouncing && budget_ > 0) {
            const Solid& a = stage_.solids[touch.a];
            const Solid& b = stage_.solids[touch.b];
            const double when = std::max({a.struckAt, b.struckAt, 0.0});
            const double slowest = stage_.contacts.slowestBounce(*touch.contact);
            Manifold& manifold = touch.contact->manifold;
            for (Point& point : manifold.points()) {
                const double closing = -manifold.openingRate(point, a.velocityAt(when), b.velocityAt(when));
                // A corner that is too slow to bounce stays the solver's, or it would sink in for good.
                if (closing > slowest) {
                    point.room += touch.contact->size / 10 + time_ * closing;
                }
            }
        }
    }
}

std::span<const SolidIndex> Impacts::resolve() {
    struck_.clear();
    events_.clear();
    for (const Touch& touch : stage_.contacts.touching()) {
        if (touch.mayBounce) {
            const double last = std::max(stage_.solids[touch.a].struckAt, stage_.solids[touch.b].struckAt);
            if (first_ || last >= 0) {
                foresee(touch.a, touch.b, touch.contact, std::max(last, 0.0));
            }
        }
    }
    first_ = false;
    if (!events_.empty()) {
        connect();
    }
    while (!events_.empty() && budget_ > 0) {
        std::ranges::pop_heap(events_, std::greater{});
        const Event event = events_.back();
        events_.pop_back();
        if (event.changes == changes_[event.a] + changes_[event.b]) {
            bounce(event);
            budget_ -= std::ssize(involved_) + 4 * std::ssize(carriers_);
        }
    }
    return struck_;
}

} // namespace joule::contact
