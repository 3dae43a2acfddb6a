// The half of `Slice` that measures and books what it did.
#include "core/mechanics/contact/constants.h"
#include "core/mechanics/contact/slice.h"

#include <algorithm>
#include <atomic>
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

/// What stands still but for the solver's residual neither rubs nor strikes.
inline double Slice::restingSpeed() const {
    return std::min(3 * work_.residual + work_.noise, 0.01 * work_.pull * work_.dt());
}

/// Books a kick's impulses times the mean velocity in it. Half of what the free forces give in the kick is
/// counted with the flight, which makes the sum exact in a uniform field. `blow` is how fast its new points
/// were closing.
inline void Slice::measureKick(Contact& contact, std::size_t most, const Traction& impulses, double blow,
                               Work& work) const {
    const Twist mean = work_.meanMotionOf(contact);
    double pushing = 0;
    for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
        pushing -= impulses.normal[i] * contact.rateAt(contact.items[i], mean);
    }
    const double rubbing =
        -glm::dot(impulses.friction, mean.at(most == 1 ? contact.items[0].arm : contact.centre)) -
        (most == 1 ? 0 : impulses.twist * glm::dot(mean.angular, contact.normal));
    const double rolling = contact.rolls ? -glm::dot(impulses.rolling, mean.angular) : 0;
    contact.strikes = contact.strikes || blow > restingSpeed();
    contact.counts = contact.counts || (!contact.loaded && blow > 2 * work_.pull * work_.dt());
    const double own = (contact.strikes ? pushing : 0) + (contact.strikes || contact.rubs ? rubbing : 0);
    contact.work += pushing + rubbing + rolling;
    work.own += own + rolling;
    work.passedOn += pushing + rubbing - own;
    work.hardestBlow = std::max(work.hardestBlow, blow);
}

void Slice::measureFirstKick() {
    contactWork_ = sumOver<Work>(work_.touching.size(), [this](std::size_t index, Work& work) {
        Contact& contact = work_.fetchSolved(work_.touching, index);
        withMost(contact, [&](std::size_t most) {
            const Traction impulses = work_.solver.patches.impulses(index);
            const Twist motion = work_.solvedMotionOf(contact);
            double blow = 0;
            for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
                Point& point = contact.items[i];
                point.midRate = contact.rateAt(point, motion);
                blow = contact.force.normal[i] == 0 && impulses.normal[i] > 0
                           ? std::max(blow, -point.startRate)
                           : blow;
            }
            contact.midSlip = contact.slipOf(motion);
            contact.impulses = impulses;
            contact.pushes = impulses.pressed() > 0;
            contact.strikes = contact.counts = false;
            contact.rubs = contact.pushes ? contact.startRubbing > square(restingSpeed()) : contact.slides;
            contact.work = 0;
            if (contact.pushes) {
                measureKick(contact, most, impulses, blow, work);
            }
        });
    });
}

/// Of a contact that has got deeper in the flight, by more than its play.
void Slice::measureOverlap(const Contact& contact, Work& work) const {
    const Twist flight = work_.motionOf(contact);
    // A gap can also jump as the narrow phase takes other features, which no shorter slice would mend. One
    // that a bounce has set back may have stayed so at any rate.
    const double leeway = impacts_.any() ? infinity : 0;
    double sunk = 0;
    for (const Point& point : contact.points()) {
        sunk = std::max(sunk, std::min(-point.gap - contact.startDepth,
                                       2 * length_ * std::abs(contact.rateAt(point, flight)) + leeway));
    }
    const double mass = 1 / (work_.solid(contact.a).inverseMass + work_.solid(contact.b).inverseMass);
    sunk = std::max(sunk - work_.playOf(contact), 0.0);
    work.overlap = std::max(work.overlap, sunk / contact.size);
    work.doubtful += sunk * mass * work_.pull;
}

void Slice::measureSecondKick() {
    contactWork_.add(sumOver<Work>(closed_.size(), [this](std::size_t index, Work& work) {
        Contact& contact = work_.fetchSolved(closed_, index);
        withMost(contact, [&](std::size_t most) {
            const Traction both = work_.solver.patches.impulses(index);
            Traction second = both;
            second.mix(1, std::exchange(contact.impulses, both), -1);
            const Twist end = work_.solvedMotionOf(contact);
            double blow = 0;
            double left = 0;
            for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
                const Point& point = contact.items[i];
                if (contact.force.normal[i] == 0 && second.normal[i] > 0) {
                    blow = std::max(blow, -contact.rateAt(point, work_.motionOf(contact)) -
                                              point.curvature * length_ / 2);
                }
                left += both.normal[i] * contact.rateAt(point, end) / 2;
            }
            const double twisting = most == 1 ? 0 : contact.radius * glm::dot(end.angular, contact.normal);
            contact.rubs = contact.rubs ||
                           lengthSquared(contact.slipOf(end)) + square(twisting) > square(restingSpeed());
            measureKick(contact, most, second, blow, work);
            // A rate that is left at a loaded point is the solver's residual, and its work is error.
            work.own += contact.strikes ? left : 0;
            work.passedOn += contact.strikes ? 0 : left;
        });
        if (-contact.smallestGap - contact.startDepth > work_.tolerances.play * contact.size) {
            measureOverlap(contact, work);
        }
        work.doubtful += contact.strikes ? std::max(-contact.work, 0.0) : 0;
        work.collisions += contact.counts && work_.solid(contact.a).body != nullptr ? 1U : 0U;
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
    // Part by part, which spares each body the sums across.
    struct alignas(32) Sums {
        Wide error{};
        Wide gained{};
        Wide energy{};

        void add(const Sums& other) {
            error += other.error;
            gained += other.gained;
            energy += other.energy;
        }
    };
    const Sums sums = sumOver<Sums>(work_.size(), [this](std::size_t i, Sums& sum) {
        Solid& solid = work_.fetchBody<offsetof(Solid, acceleration)>(i);
        const Snapshot::Entry& start = work_.start.bodies[i];
        const Six end = work_.solver.bodies.velocities[i + 1];
        const Six before = widen(velocityOf(start.state));
        const Six flight = widen(solid.velocity());
        const Six first = kicks_[i];
        const Six second = end - flight;
        kicks_[i] = first + second;
        solid.setVelocity(end.twist());
        const Wide energy = solid.isotropic ? end.squares(solid.mass / 2, solid.moment / 2)
                                            : Wide{solid.kineticEnergy(solid.state), 0, 0, 0};
        const Wide was = solid.isotropic ? before.squares(solid.mass / 2, solid.moment / 2)
                                         : Wide{solid.kineticEnergy(start.state), 0, 0, 0};
        const Wide work =
            (widen(start.load) + widen(solid.load)).products(before + first + flight) * (length_ / 4);
        sum.error +=
            (second - first).squares(1, square(solid.radius)) * (1 / square(work_.scaleOf(solid.size)));
        sum.gained += energy - was - work;
        sum.energy += energy;
    });
    result.motionError = length_ / 2 * std::sqrt(sumOf(sums.error) / static_cast<double>(work_.size())) /
                         work_.tolerances.relative;
    result.gained = sumOf(sums.gained) + impacts_.error() + power_.springError;
    result.inPlay = std::max(sumOf(sums.energy), work_.peakEnergy) + work_.lift + 1e-300;
    rings_ = contactWork_.hardestBlow > 0.1 * work_.pull * work_.dt() || impacts_.any() ||
             time_ - work_.lastBlow < ringingSteps * work_.dt();
}

void Slice::keepForces(double trust, double step) {
    held_.assign(work_.size() + 1, 0);
    const auto hold = [this](Slot slot) {
        if (std::atomic_ref flag(held_[slot]); flag.load(std::memory_order_relaxed) == 0) {
            flag.store(1, std::memory_order_relaxed);
        }
    };
    // The impulse of an impact is no guess at the next force.
    const bool isStruck = contactWork_.hardestBlow > work_.noise;
    forEachIndex(work_.touching.size(), [&, weight = trust / length_, perStep = 1 / step](std::size_t i) {
        Contact& contact = work_.fetch<offsetof(Contact, offset)>(work_.touching, i);
        if (contact.isClosed && contact.impulses.pressed() > 0) {
            const double most = forceGrowth * (contact.force.pressed() + work_.mass * work_.pull);
            const double force = weight * contact.impulses.pressed();
            contact.force.mix(1 - trust, contact.impulses,
                              isStruck && force > most && most > 0 ? weight * most / force : weight);
            contact.loaded = true;
            contact.book(contact.impulses, perStep);
            std::ranges::for_each(contact.slots, hold);
        } else if (std::exchange(contact.loaded, false)) {
            contact.force = {};
        }
    });
    for (std::size_t index = 0; index < work_.links.size(); ++index) {
        LinkData& link = *work_.links[index];
        const std::span<const SolverRow> rows = work_.solver.rows.of(work_.solver.rows.groups[index]);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double force = rows[i].impulse * link.scaleOf(i) / length_;
            link.forces[i] = force == 0 ? 0 : std::lerp(link.forces[i], force, trust);
        }
        if (link.forces != LinkData::Values{}) {
            std::ranges::for_each(link.solids, [&](SolidIndex end) { hold(work_.solid(end).slot); });
        }
    }
    forEachIndex(work_.size(), [&, inverse = 1 / length_](std::size_t i) {
        Solid& solid = work_.fetchBody(i);
        solid.held = held_[i + 1] != 0;
        if (solid.held) {
            const Vec3 last = solid.meanAcceleration;
            solid.meanAcceleration += (narrow(kicks_[i].linear) * inverse - last) * trust;
            solid.expected = minmod(solid.meanAcceleration, last);
        } else {
            solid.expected = solid.meanAcceleration = solid.acceleration.linear;
        }
    });
}

void Slice::book() {
    Island::Outcome& outcome = work_.island->outcome;
    outcome.work += contactWork_.own + (rings_ ? contactWork_.passedOn : 0) - linkWork_;
    outcome.supplied += motorWork_;
    outcome.dissipated += damperHeat_;
    outcome.collisions += contactWork_.collisions;

    if (contactWork_.hardestBlow > work_.pull * work_.dt() || impacts_.any()) {
        work_.lastBlow = time_;
    }
    for (std::size_t i = 0; !work_.stage->model.heatZones.empty() && i < closed_.size(); ++i) {
        work_.stage->histories[closed_[i]->b].work += closed_[i]->work;
    }
}

} // namespace joule::contact
