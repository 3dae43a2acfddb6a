#include "core/mechanics/contact/impacts.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>

namespace joule::contact {
namespace {

/// Moves a body on, or back, at its expected acceleration. Returns the work that its supports do meanwhile.
double coast(Solid& solid, double time) {
    if (time == 0) {
        return 0;
    }
    solid.state.velocity += solid.expected * (time / 2);
    const double work =
        solid.mass * glm::dot(solid.expected - solid.acceleration.linear, solid.state.velocity) * time;
    solid.fly(time);
    solid.state.velocity += solid.expected * (time / 2);
    return work;
}

/// In sizes: a gap over which a blow is passed on.
constexpr double carrying = 1e-6;

} // namespace

/// An impact without restitution, for the whole island at once: all that is closed stops closing.
void Impacts::stop() {
    const auto acts = [this](const Contact& contact, const Point& point) {
        const bool isClosed = point.room == infinity
                                  ? contact.impactTime * contact.impactSpeed <= work_.playOf(contact) &&
                                        point.gap <= work_.playOf(contact)
                                  : point.room <= 0;
        return isClosed && -point.startRate <= slowestBounce(contact);
    };
    contacts_.clear();
    std::ranges::copy_if(work_.touching, std::back_inserter(contacts_), [&](const Contact* contact) {
        return std::ranges::any_of(contact->points(),
                                   [&](const Point& point) { return acts(*contact, point); });
    });
    work_.beginSystem(work_.island->bodies, 0);
    work_.putContacts(contacts_, [&](Contact& contact, auto most) {
        std::array<double, 4> loads{};
        for (std::size_t i = 0; i < contact.count; ++i) {
            loads[i] =
                acts(contact, contact.items[i]) ? std::max(-contact.items[i].startRate, work_.noise) : 0;
        }
        contact.locate(loads);
        Patch patch = contact.patch(most);
        std::ranges::transform(loads, patch.biases.begin(),
                               [](double load) { return load > 0 ? 0 : infinity; });
        return patch;
    });
    for (const LinkData* link : work_.links) {
        const std::span<SolverRow> rows = work_.addLink(*link, 0);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const bool isOpen =
                work_.rowsOf(*link)[i].error * link->scaleOf(i) > work_.tolerances.play * link->size;
            rows[i].high = link->types()[i].role == RowRole::Stop && isOpen ? 0 : rows[i].high;
        }
    }
    work_.solver.warmStart(std::exchange(work_.reuse, Solver::Reuse::Nothing));
    work_.solve();

    // An impulse P that changes a rate from u to u′ does the work P·(u + u′)/2.
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        Contact& contact = *contacts_[i];
        const Traction impulses = work_.solver.patches.impulses(i);
        const Twist mean = (work_.motionOf(contact) + work_.solvedMotionOf(contact)) * 0.5;
        const bool counts = !contact.loaded && contact.impactTime < infinity &&
                            contact.impactSpeed > 2 * work_.pull * work_.dt();
        blows_.push_back({&contact, contact.b, contact.normal * impulses.pressed(), impulses.friction,
                          -contact.workOf(impulses, mean), counts});
    }
    for (std::size_t i = 0; i < work_.links.size(); ++i) {
        const LinkData& link = *work_.links[i];
        const Group& group = work_.solver.rows.groups[i];
        Blow blow{.body = link.solids[work_.solid(link.solids[0]).moves ? 0 : 1]};
        for (std::uint32_t k = 0; k < group.singles; ++k) {
            const SolverRow& row = work_.solver.rows.rows[group.first + k];
            blow.work -= row.impulse *
                         (work_.rateOf(link, work_.rowsOf(link)[k]) * link.scaleOf(k) +
                          work_.solver.rows.rate(group, row)) /
                         2;
        }
        blows_.push_back(blow);
    }
    work_.takeVelocities(work_.island->bodies);
    for (std::size_t i = 0; i < work_.size(); ++i) {
        work_.body(i).still = false;
    }
    work_.fillLinks();
}

void Impacts::connect() {
    firstEdge_.assign(work_.size(), none);
    edges_.clear();
    const auto add = [this](Edge edge, std::span<const SolidIndex> ends) {
        for (const SolidIndex end : ends) {
            if (const Solid& solid = work_.solid(end); solid.moves) {
                edge.next = std::exchange(firstEdge_[solid.index], static_cast<std::uint32_t>(edges_.size()));
                edges_.push_back(edge);
            }
        }
    };
    for (Pair* pair : work_.island->pairs) {
        add({.pair = pair}, std::array{pair->a, pair->b});
    }
    for (LinkData* link : work_.links) {
        add({.link = link}, std::span(link->solids).first(link->spring == nullptr ? link->ends : 0));
    }
}

/// Links and inelastic contacts make bodies take a blow as one; an elastic contact passes it on afterwards.
void Impacts::gather(const Pair& pair) {
    involved_.clear();
    links_.clear();
    contacts_.assign(1, pair.contact.get());
    const auto involve = [this](std::span<const SolidIndex> ends, std::size_t most) {
        const auto isNew = [this](SolidIndex end) {
            return work_.solid(end).moves && std::ranges::count(involved_, end) == 0;
        };
        if (involved_.size() >= most && std::ranges::any_of(ends, isNew)) {
            return false;
        }
        std::ranges::copy_if(ends, std::back_inserter(involved_), isNew);
        return true;
    };
    involve(std::array{pair.a, pair.b}, 2);
    for (std::size_t done = 0; done < involved_.size();) { // which grows meanwhile
        for (std::uint32_t i = firstEdge_[work_.solid(involved_[done++]).index]; i != none;
             i = edges_[i].next) {
            if (LinkData* link = edges_[i].link) {
                if (std::ranges::count(links_, link) == 0 && involve(link->solids, mostLinkedCarriers)) {
                    links_.push_back(link);
                }
            } else if (Contact* contact = edges_[i].pair->contact.get();
                       contact != nullptr && contact->surface.restitution == 0 && !edges_[i].pair->isBuried &&
                       (contact->loaded ||
                        (contact->smallestGap <= carrying * contact->size && contact->items[0].room <= 0)) &&
                       std::ranges::count(contacts_, contact) == 0 &&
                       involve(std::array{contact->a, contact->b}, mostTouchingCarriers)) {
                contacts_.push_back(contact);
            }
        }
    }
}

/// The carriers keep the rates that they have, or may open.
void Impacts::solveBounce(Contact& contact, double frictionLimit) {
    work_.beginSystem(involved_, 0);
    work_.putContacts(contacts_, [&](const Contact& own, auto most) {
        const Twist motion = work_.motionOf(own);
        const double nearest = std::max(own.smallestGap, 0.0) + carrying * own.size + work_.playOf(own);
        Patch patch = own.patch(most);
        patch.friction = {.base = &own == &contact ? frictionLimit : 0};
        patch.rolling = 0;
        for (std::size_t i = 0; i < own.count; ++i) {
            if (own.items[i].gap <= nearest) {
                patch.biases[i] = &own == &contact ? 0 : std::max(-own.rateAt(own.items[i], motion), 0.0);
            }
        }
        return patch;
    });
    for (const LinkData* link : links_) {
        const std::span<SolverRow> rows = work_.addLink(*link, 0);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const ConstraintRow& row = work_.rowsOf(*link)[i];
            const bool isStop = link->types()[i].role == RowRole::Stop;
            const double rate = work_.rateOf(*link, row) * link->scaleOf(i);
            rows[i].bias = isStop ? std::max(-rate, 0.0) : -rate;
            rows[i].high = isStop && row.error * link->scaleOf(i) > 1e-3 * link->size ? 0 : rows[i].high;
            rows[i].friction = 0;
        }
    }
    work_.reuse = Solver::Reuse::Nothing;
    work_.solver.warmStart(work_.reuse);
    const double enough = contact.impactSpeed * (involved_.size() > 8 ? 1e-4 : 1e-11);
    work_.solver.solve({.tolerance = enough, .aim = enough, .gross = 1e3 * enough, .rounds = 6}, work_.credit,
                       work_.stage->world);
}

/// Gives the bodies this multiple of the system's impulses, and returns those of the bounce itself.
Traction Impacts::apply(Contact& contact, double scale) {
    const Twist before = work_.motionOf(contact);
    for (const SolidIndex body : involved_) {
        Solid& solid = work_.solid(body);
        solid.setVelocity(solid.velocity() + (work_.solver.velocity(solid.slot) - solid.velocity()) * scale);
    }
    Traction impulses;
    for (std::size_t i = contacts_.size(); i-- > 0;) {
        impulses = work_.solver.patches.impulses(i) * scale;
        blows_.push_back(
            {contacts_[i], contact.b, contacts_[i]->normal * impulses.pressed(), impulses.friction});
    }
    blows_.back().work = -contact.workOf(impulses, (before + work_.motionOf(contact)) * 0.5);
    return impulses;
}

/// Whether the spheres around two solids can meet in what is left of the slice.
bool Impacts::mayTouch(const Pair& pair, double from) const {
    const Solid& a = work_.solid(pair.a);
    const Solid& b = work_.solid(pair.b);
    const double reach = a.radius + b.radius + marginOf(a, b, b.size, planned_ - from + 1e-300);
    return pair.hasPoints || lengthSquared(b.state.position - a.state.position +
                                           (b.state.velocity - a.state.velocity) * from) <= square(reach);
}

// The impulses that would just stop the approach, times 1 + e, reflect the velocities: that keeps the
// energy for e = 1, whatever is attached. Friction then acts with the limit that those impulses allow.
void Impacts::bounce(const Event& event) {
    if (firstEdge_.empty()) {
        connect();
    }
    Stage& stage = *work_.stage;
    Contact& contact = *event.pair->contact;
    gather(*event.pair);
    budget_ -= std::ssize(involved_) + 4 * std::ssize(links_);
    const auto moveAll = [this](double time) {
        std::ranges::for_each(involved_, [&](SolidIndex body) { error_ += coast(work_.solid(body), time); });
        std::ranges::for_each(links_, [&](LinkData* link) { work_.fill(*link, time); });
    };
    moveAll(event.time);
    powers_.clear();
    for (const SolidIndex body : involved_) {
        const Solid& solid = work_.solid(body);
        powers_.push_back(glm::dot(solid.expected - solid.acceleration.linear, solid.state.velocity));
    }
    if (collide(stage, *event.pair, planned_)) {
        contact.locate({1, 1, 1, 1});
        solveBounce(contact, 0);
        const Traction impulses = apply(contact, 1 + contact.surface.restitution);
        blows_.back().counts = true;
        if (contact.surface.friction > 0 && impulses.pressed() > 0) {
            contact.locate(impulses.normal);
            solveBounce(contact, contact.surface.friction * impulses.pressed());
            apply(contact, 1);
        }
    }
    // The supports' work on the way there is to be taken back on the way home, and no more: what now leaves
    // its support goes back in free flight.
    for (std::size_t i = 0; i < involved_.size() && event.time > 0; ++i) {
        Solid& solid = work_.solid(involved_[i]);
        const Vec3 support = solid.expected - solid.acceleration.linear;
        const double power = glm::dot(support, solid.state.velocity);
        if (square(power) > 1e-4 * lengthSquared(support) * lengthSquared(solid.state.velocity)) {
            solid.expected = solid.acceleration.linear + support * std::clamp(powers_[i] / power, 0.0, 1.0);
        }
    }
    moveAll(-event.time);
    for (const SolidIndex body : involved_) {
        Solid& solid = work_.solid(body);

        solid.still = false;
        ++bounces_[solid.index];
    }
    for (const SolidIndex body : involved_) {
        for (std::uint32_t i = firstEdge_[work_.solid(body).index]; i != none; i = edges_[i].next) {
            if (Pair* pair = edges_[i].pair; pair != nullptr && mayTouch(*pair, event.time) &&
                                             collide(stage, *pair, planned_, event.time)) {
                foresee(*pair, event.time);
                if (const Contact& own = *pair->contact; own.impactTime < infinity && !pair->isBuried) {
                    schedule(pair, own.impactTime, own.impactSpeed);
                }
            }
        }
    }
    std::ranges::for_each(links_, [this](LinkData* link) { foresee(*link); });
}

void Impacts::keep(double step) const {
    Island::Outcome& outcome = work_.island->outcome;
    for (const Blow& blow : blows_) {
        outcome.work += blow.work;
        work_.stage->histories[blow.body].work += blow.work;
        if (blow.contact != nullptr) {
            blow.contact->meanNormal += blow.normal / step;
            blow.contact->meanFriction += blow.friction / step;
            outcome.collisions += blow.counts && work_.solid(blow.contact->a).body != nullptr ? 1U : 0U;
        }
    }
}

} // namespace joule::contact
