// The half of `Slice` that measures and books what it did.
#include "core/mechanics/contact/constants.h"
#include "core/mechanics/contact/slice.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

void Slice::Work::add(const Work& other) {
    own += other.own;
    passedOn += other.passedOn;
    doubtful += other.doubtful;
    overlap = std::max(overlap, other.overlap);
    hardestBlow = std::max(hardestBlow, other.hardestBlow);
    collisions += other.collisions;
}

/// Books a kick's impulses times the mean velocity in it. Half of what the free forces give in the kick is
/// counted with the flight (`lead`), which makes the sum exact in a uniform field. What stands still but for
/// the solver's residual neither rubs nor strikes.
void Slice::measureKick(Contact& contact, const Traction& impulses, const Twist& before, double lead,
                        Work& work) const {
    const Twist after = work_.solvedMotionOf(contact);
    const Twist falling =
        contact.relative(work_.solid(contact.a).acceleration, work_.solid(contact.b).acceleration);
    const Twist mean = (before + after + falling * lead) * 0.5;
    const double resting = std::min(3 * work_.residual + work_.noise, 0.01 * work_.pull * work_.dt());
    double pushing = 0;
    double blow = 0;
    for (std::size_t i = 0; i < contact.count; ++i) {
        const Point& point = contact.items[i];
        pushing -= impulses.normal[i] * contact.rateAt(point, mean);
        const bool isNew = contact.force.normal[i] == 0 && impulses.normal[i] > 0;
        blow = isNew ? std::max(blow, -contact.rateAt(point, before) - point.curvature * std::max(lead, 0.0))
                     : blow;
    }
    const Vec3 slip = lead < 0 ? contact.slipOf(before) : contact.slipOf(after);
    const double twisting = contact.radius * glm::dot((lead < 0 ? before : after).angular, contact.normal);
    contact.strikes = (lead > 0 && contact.strikes) || blow > resting;
    contact.rubs = (lead > 0 && contact.rubs) || lengthSquared(slip) + square(twisting) > square(resting);
    const double rubbing = -glm::dot(impulses.friction, mean.at(contact.centre)) -
                           impulses.twist * glm::dot(mean.angular, contact.normal);
    const double own = (contact.strikes ? pushing : 0) + (contact.strikes || contact.rubs ? rubbing : 0);
    const double rolling = -glm::dot(impulses.rolling, mean.angular);
    contact.work = (lead > 0 ? contact.work : 0) + pushing + rubbing + rolling;
    work.own += own + rolling;
    work.passedOn += pushing + rubbing - own;
    work.hardestBlow = std::max(work.hardestBlow, blow);
    contact.counts = (lead > 0 && contact.counts) || (!contact.loaded && blow > 2 * work_.pull * work_.dt());
}

void Slice::measureFirstKick() {
    contactWork_ = sumOver<Work>(work_.touching.size(), [this](std::size_t i, Work& work) {
        Contact& contact = work_.fetch(work_.touching, i);
        contact.first = work_.solver.patches.impulses(i);
        const Twist motion = work_.solvedMotionOf(contact);
        std::ranges::for_each(contact.points(),
                              [&](Point& point) { point.midRate = contact.rateAt(point, motion); });
        contact.midSlip = contact.slipOf(motion);
        if (contact.first.pressed() > 0) {
            const auto startOf = [this](const Solid& solid) {
                return solid.moves ? velocityOf(work_.start.bodies[solid.index].state) : Twist{};
            };
            const Twist start =
                contact.relative(startOf(work_.solid(contact.a)), startOf(work_.solid(contact.b)));
            measureKick(contact, contact.first, start, -length_ / 2, work);
        } else {
            contact.strikes = contact.counts = false;
            contact.rubs = contact.slides;
            contact.work = 0;
        }
    });
}

void Slice::measureSecondKick() {
    impulses_.resize(closed_.size());
    contactWork_.add(sumOver<Work>(closed_.size(), [this](std::size_t index, Work& work) {
        Contact& contact = work_.fetch(closed_, index);
        Traction second = impulses_[index] = work_.solver.patches.impulses(index);
        second.mix(1, contact.first, -1);
        const Twist flight = work_.motionOf(contact);
        measureKick(contact, second, flight, length_ / 2, work);
        const Twist end = work_.solvedMotionOf(contact);
        double sunk = 0;
        for (std::size_t i = 0; i < contact.count; ++i) {
            const Point& point = contact.items[i];
            sunk = std::max(sunk, std::min(-point.gap - contact.startDepth,
                                           2 * length_ * std::abs(contact.rateAt(point, flight))));
            // A rate that is left at a loaded point is the solver's residual, and its work is error.
            (contact.strikes ? work.own : work.passedOn) +=
                impulses_[index].normal[i] * contact.rateAt(point, end) / 2;
        }
        const Solid& a = work_.solid(contact.a);
        const double mass = 1 / (a.inverseMass + work_.solid(contact.b).inverseMass);
        sunk = std::max(sunk - work_.playOf(contact), 0.0);
        work.overlap = std::max(work.overlap, sunk / contact.size);
        work.doubtful += sunk * mass * work_.pull + (contact.strikes ? std::max(-contact.work, 0.0) : 0);
        work.collisions += contact.counts && a.body != nullptr ? 1U : 0U;
    }));
}

void Slice::measureLinks(Result& result) {
    linkWork_ = motorWork_ = damperHeat_ = 0;
    for (std::size_t index = 0; index < work_.links.size(); ++index) {
        const LinkData& link = *work_.links[index];
        const Group& group = work_.solver.rows.groups[index];
        for (std::uint32_t i = 0; i < group.singles; ++i) {
            const SolverRow& row = work_.solver.rows.rows[group.first + i];
            const RowRole role = link.types()[i].role;
            if (row.impulse == 0 || (role == RowRole::Hold && link.spring == nullptr)) {
                continue;
            }
            const double rate = work_.solver.rows.rate(group, row);
            const double work = row.impulse * (link.startRates[i] * link.scaleOf(i) + rate) / 2;
            if (link.spring != nullptr) {
                damperHeat_ += link.spring->damping * square(rate) * length_;
                result.explained += work;
            } else {
                (role == RowRole::Motor ? motorWork_ : linkWork_) += work;
            }
        }
    }
    result.explained += motorWork_ + linkWork_;
}

/// The difference of the two kicks is that between this method and one of first order.
void Slice::measureBodies(Result& result) {
    struct Sums {
        double error = 0;
        double gained = 0;
        double inPlay = 0;
        double drift = 0;
        double lastBlow = -infinity;

        void add(const Sums& other) {
            error += other.error;
            gained += other.gained;
            inPlay += other.inPlay;
            drift += other.drift;
            lastBlow = std::max(lastBlow, other.lastBlow);
        }
    };
    const Sums sums = sumOver<Sums>(work_.size(), [this](std::size_t i, Sums& sum) {
        Solid& solid = work_.body(i);
        const Snapshot::Entry& start = work_.start.bodies[i];
        const History& history = work_.history(i);
        const Twist end = work_.solver.velocity(solid.slot);
        const Twist second = end - solid.velocity();
        const Vec3 turn =
            (start.state.angularVelocity + kicks_[i].angular + solid.state.angularVelocity) * (length_ / 2);
        const Vec3 way = (start.state.velocity + kicks_[i].linear) * length_;
        sum.add({.error = solid.squaredSpeedOf(second - kicks_[i]) *
                          square(length_ / 2 / work_.scaleOf(solid.size)),
                 .gained = -(start.load + solid.load).dot({way, turn}) / 2 - solid.kineticEnergy(start.state),
                 .drift = history.drift,
                 .lastBlow = history.lastBlow});
        kicks_[i].add(second);
        solid.setVelocity(end);
        const double energy = solid.kineticEnergy(solid.state);
        sum.gained += energy;
        sum.inPlay += std::max(history.peakEnergy, energy);
    });
    result.motionError =
        std::sqrt(sums.error / static_cast<double>(work_.size())) / work_.tolerances.relative;
    result.gained = sums.gained + impacts_.error() + power_.springError;
    result.inPlay = sums.inPlay + work_.lift + 1e-300;
    result.drift = sums.drift;
    rings_ = contactWork_.hardestBlow > 0.1 * work_.pull * work_.dt() || impacts_.any() ||
             time_ - sums.lastBlow < ringingSteps * work_.dt();
}

void Slice::keepForces(double trust, double step) {
    held_.assign(work_.size(), 0);
    const auto hold = [this](SolidIndex end) {
        if (const Solid& solid = work_.solid(end); solid.moves) {
            held_[solid.index] = 1;
        }
    };
    for (std::size_t i = 0, next = 0; i < work_.touching.size(); ++i) {
        Contact& contact = work_.fetch(work_.touching, i);
        const Traction* impulses =
            next < closed_.size() && closed_[next] == &contact ? &impulses_[next++] : nullptr;
        if (impulses != nullptr && impulses->pressed() > 0) {
            // The impulse of an impact is no guess at the next force.
            const double most = forceGrowth * (contact.force.pressed() + work_.mass * work_.pull);
            const double force = trust * impulses->pressed() / length_;
            contact.force.mix(
                1 - trust, *impulses,
                trust / length_ *
                    (force > most && contactWork_.hardestBlow > work_.noise && most > 0 ? most / force : 1));
            contact.loaded = true;
            contact.book(*impulses, step);
            hold(contact.a);
            hold(contact.b);
        } else if (std::exchange(contact.loaded, false)) {
            contact.force = {};
        }
    }
    for (std::size_t index = 0; index < work_.links.size(); ++index) {
        LinkData& link = *work_.links[index];
        const std::span<const SolverRow> rows = work_.solver.rows.of(work_.solver.rows.groups[index]);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double force = rows[i].impulse * link.scaleOf(i) / length_;
            link.forces[i] = force == 0 ? 0 : std::lerp(link.forces[i], force, trust);
        }
        if (link.forces != LinkData::Values{}) {
            std::ranges::for_each(link.solids, hold);
        }
    }
    forEachIndex(work_.size(), [&](std::size_t i) {
        Solid& solid = work_.body(i);
        History& history = work_.history(i);
        solid.held = held_[i] != 0;
        history.peakSpeed = std::max(history.peakSpeed, solid.squaredSpeedOf(solid.velocity()));
        history.peakEnergy = std::max(history.peakEnergy, solid.kineticEnergy(solid.state));
        const Vec3 last = history.acceleration;
        history.acceleration =
            solid.held ? last + (kicks_[i].linear / length_ - last) * trust : solid.acceleration.linear;
        solid.expected = solid.held ? minmod(history.acceleration, last) : history.acceleration;
    });
}

void Slice::book() {
    Island::Outcome& outcome = work_.island->outcome;
    outcome.work += contactWork_.own + (rings_ ? contactWork_.passedOn : 0) - linkWork_;
    outcome.supplied += motorWork_;
    outcome.dissipated += damperHeat_;
    outcome.collisions += contactWork_.collisions;

    if (contactWork_.hardestBlow > work_.pull * work_.dt() || impacts_.any()) {
        forEachIndex(work_.size(), [this](std::size_t i) { work_.history(i).lastBlow = time_; });
    }
    for (std::size_t i = 0; !work_.stage->model.heatZones.empty() && i < closed_.size(); ++i) {
        work_.stage->histories[closed_[i]->b].work += closed_[i]->work;
    }
}

} // namespace joule::contact
