#include "core/mechanics/contact/stepper.h"

#include "core/mechanics/contact/constants.h"
#include "core/mechanics/contact/separation.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

void Stepper::begin(Stage& stage, Island& island, double time) {
    work_.begin(stage, island);
    impacts_.begin();
    loads_.begin();
    // Just inside the step, so that a signal which jumps at its start counts on its own side.
    power_ = loads_.evaluate(time + 1e-9 * stage.settings.dt);
    loads_.boundSprings();
    next_ = stage.settings.dt / stage.settings.substeps;
    for (std::size_t i = 0; i < work_.size(); ++i) {
        next_ = std::min(next_, work_.history(i).slice);
    }
    work_.takeStock();
    touches_.find(next_, true);
}

/// Links that are not met as placed snap into place, which is work.
void Stepper::snapLinks(double time) {
    for (int round = 0; round < 100; ++round) {
        work_.saveStart();
        if (!separate(work_, true)) {
            return;
        }
        power_ = loads_.evaluate(time + 1e-9 * work_.dt());
        for (std::size_t i = 0; i < work_.size(); ++i) {
            const Solid& solid = work_.body(i);
            const Vec3 way = solid.state.position - work_.start.bodies[i].state.position;
            work_.island->outcome.supplied -=
                glm::dot(solid.load.linear + work_.start.bodies[i].load.linear, way) / 2;
        }
        touches_.find(next_);
    }
}

/// Resolves the impacts of a slice that starts from the saved state, and returns how long it may be.
double Stepper::resolveImpacts(double time, double planned) {
    const double length = impacts_.resolve(planned);
    if (impacts_.any()) {
        power_ = loads_.evaluate(time + 1e-9 * length);
        std::swap(beforeImpacts_, work_.start);
        work_.saveStart();
    }
    return length;
}

void Stepper::restore(double time, double slice) {
    if (impacts_.any()) {
        std::swap(beforeImpacts_, work_.start);
    }
    forEachIndex(work_.size(),
                 [this](std::size_t i) { work_.body(i).setState(work_.start.bodies[i].state); });
    for (std::size_t i = 0; i < work_.links.size(); ++i) {
        work_.links[i]->state = work_.start.links[i];
    }
    work_.fillLinks();
    if (loads_.any()) {
        power_ = loads_.evaluate(time + 1e-9 * slice);
        work_.saveStart();
    }
    touches_.find(slice);
}

/// What keeps springs and taut links stable. A force F on a link of length l, or at an arm r, resists
/// turning like a spring of F/l or F·r: its geometric stiffness.
double Stepper::longestSlice() {
    double tremble = 0;
    double longest = std::min(work_.dt() / work_.stage->settings.substeps, loads_.longestSlice());
    for (const LinkData* link : work_.links) {
        const double pulled = 2 * std::abs(link->constraint->tension(link->forces)) / link->size;
        const double force = link->constraint->reaction(link->forces);
        double squared = 0;
        for (std::size_t end = 0; end < link->ends && force > 0; ++end) {
            const Solid& solid = work_.solid(link->solids[end]);
            double turning = 0;
            for (std::size_t i = 0; i < link->types().size() && solid.radius > 0 && solid.moves; ++i) {
                if (const Vec3& arm = work_.rowsOf(*link)[i].jacobians[end].angular;
                    !link->types()[i].isAngular && arm != Vec3(0)) {
                    turning = std::max(turning, glm::dot(arm, solid.inverseInertia * arm) / glm::length(arm));
                }
            }
            squared += pulled * solid.inverseMass + force * turning;
        }
        tremble = std::max(tremble, squared);
        if (link->constraint->countsTurns()) {
            const Vec3 spin = work_.solid(link->solids[0]).state.angularVelocity -
                              work_.solid(link->solids[1]).state.angularVelocity;
            longest = std::min(longest, 2 / glm::length(spin));
        }
    }
    const bool hasNet =
        tremble > 0 && std::ranges::any_of(work_.island->assemblies, [](const Assembly* assembly) {
            return assembly->members.links.size() > assembly->members.bodies.size() + 1;
        });
    const double phase = hasNet ? largestNetTremble : largestTremble;
    return std::min(longest, std::max(phase / std::sqrt(tremble), work_.dt() / mostSpringSlices));
}

/// The largest of the errors over their tolerances.
double Stepper::errorOf(const Slice::Result& result, double length) const {
    const double thrift = std::min(1 + square(work_.drift / result.inPlay / energyBudget), mostThrift);
    // The errors of springs do not cancel, so the slices that they ask for share a step's allowance.
    const double shares = std::clamp(work_.dt() / loads_.springSlice(), 1.0, mostShares);
    // An error against the drift needs no thrift.
    const bool mends = (result.gained - result.explained) * work_.drift < 0;
    const double weight =
        (mends ? 1 : thrift) * shares * square(std::min(length / (shortestForEnergy * work_.dt()), 1.0));
    const double energy = (std::abs(result.gained - result.explained) + result.doubtful) * weight /
                          (work_.tolerances.energy * result.inPlay);
    // Undoing an overlap lifts bodies, which is an error in energy too.
    const double error = std::max(
        {result.motionError, result.overlapError * std::sqrt(thrift), energy, result.linkError / 30});
    return std::isfinite(result.motionError + energy) ? error : infinity;
}

/// Takes the next of even slices of what is left, or one up to an impact, and returns its length.
double Stepper::takeSlice(double time, double left, double step) {
    const double longest = longestSlice();
    const bool isClassic = work_.stage->settings.scheme != Scheme::Auto;
    work_.saveStart();
    double lastError = infinity;
    for (const double wanted = next_;;) {
        const double planned = left / std::max({std::ceil(left / longest - 1e-6),
                                                isClassic ? 1 : std::ceil(left / next_ - 0.3), 1.0});
        const double length = resolveImpacts(time, planned);
        if (isClassic) {
            impacts_.keep(step);
            classic_.advance(time, length, step);
            touches_.find(planned);
            return length;
        }

        const Slice::Result result = slice_.take(time, length, std::min(next_, longest));
        const double error = errorOf(result, length);
        const bool canTryHarder = work_.residual > work_.noise && work_.goal.effort < mostEffort;
        // Errors of smooth motion go with the cube of the slice, and those of impacts with a lower power.
        const double factor = std::pow(aimedRatio / std::max(error, 1e-9), 0.4);
        // What a much shorter slice does not mend is not the slice's doing.
        const bool isStubborn =
            error < infinity && (length < 1e-9 * wanted ||
                                 (length < wanted / stubborn && error > 0.7 * lastError && !canTryHarder));
        if (error <= rejectedRatio || isStubborn) {
            const double usual = std::min(next_, longest);
            next_ =
                isStubborn ? wanted : std::min(std::max(length * factor, factor > 1 ? next_ : 0), 2 * usual);
            impacts_.keep(step);
            slice_.keepForces(std::min(2 * length / usual, 1.0), step);
            slice_.book();
            work_.drift += result.gained - result.explained;
            return length;
        }
        next_ = length * std::clamp(factor, 0.1, 0.6);
        if (!(next_ > 1e-14 * work_.dt())) {
            const SolidIndex fastest = std::ranges::max(work_.island->bodies, {}, [this](SolidIndex body) {
                return lengthSquared(work_.start.bodies[work_.solid(body).index].state.velocity);
            });
            throw Divergence(time, work_.stage->model.nameOf(fastest),
                             "no step is short enough for its motion; if point masses or charges meet, set "
                             "world.softening");
        }
        lastError = error;
        work_.goal.effort *= canTryHarder ? 3 : 1;
        restore(time, next_);
    }
}

void Stepper::review(double time) {
    forEachIndex(work_.size(), [&](std::size_t i) {
        Solid& solid = work_.fetchBody(i);
        History& history = work_.history(i);
        const double speed = solid.squaredSpeedOf(solid.velocity());
        history.slice = next_;
        history.isNew = false;
        const Quat turn = solid.state.rotation - history.markedRotation;
        const double moved = lengthSquared(solid.state.position - history.markedPosition) +
                             4 * square(solid.radius) * glm::dot(turn, turn);
        // Forces that have just changed a velocity would do so again.
        const double allowed = work_.tolerances.still * solid.size;
        const double change = lengthSquared(solid.meanAcceleration) * square(30 * work_.dt());
        solid.still = solid.held && std::max(speed, change) * square(work_.dt()) <= square(allowed) &&
                      moved <= square(allowed + noiseAt(solid.state.position, 0));
        if (!solid.still) {
            history.markedPosition = solid.state.position;
            history.markedRotation = solid.state.rotation;
        }
        if (!std::isfinite(speed + lengthSquared(solid.state.position))) {
            throw Divergence(time, work_.stage->model.nameOf(work_.island->bodies[i]),
                             "try a smaller dt, or more solver.substeps");
        }
    });
    Island::Outcome& outcome = work_.island->outcome;
    for (const Contact* contact : work_.touching) {
        outcome.isLoaded = outcome.isLoaded || contact->loaded;
        outcome.isSupported = contact->loaded && !work_.solid(contact->a).moves;
        if (outcome.isSupported) {
            break;
        }
    }
    outcome.residual = work_.residual;
    outcome.converged = work_.stage->settings.scheme != Scheme::Auto ||
                        work_.residual < 0.1 * std::max(work_.speed, work_.pull * work_.dt());
    work_.end();
}

void Stepper::advance(Stage& stage, Island& island, double time, double span, double step) {
    if (const History& first = stage.histories[island.bodies[0]]; first.isNew && !first.hasForces) {
        findForces(stage, island, time);
        for (Contact* contact : work_.touching) {
            contact->meanNormal = contact->meanFriction = Vec3(0);
        }
    }
    begin(stage, island, time);
    const bool isClassic = stage.settings.scheme != Scheme::Auto;
    if (work_.history(0).isNew && !work_.links.empty()) {
        snapLinks(time);
    }
    double left = !isClassic && slice_.rest(span, step) ? 0 : span;
    const bool moves = left > 0;
    for (double counted = left; left > briefSlice * stage.settings.dt;) {
        stage.world.checkInterrupt();
        const double length = takeSlice(time + (span - left), left, step);
        left -= length;
        const Power end = isClassic ? loads_.evaluate(time + (span - left) - 1e-9 * length) : slice_.power();
        island.outcome.supplied += (power_.supplied + end.supplied) * length / 2;
        island.outcome.dissipated += (power_.dissipated + end.dissipated) * length / 2;
        island.outcome.work += end.damperWork;
        power_ = end;
        if (!stage.model.heatZones.empty()) {
            loads_.shareHeat(length);
        }
        if (impacts_.any() || counted - left > stage.settings.dt / 4) {
            work_.takeStock();
            counted = left;
        }
    }
    for (std::size_t i = 0; left > 0 && i < work_.size(); ++i) {
        Solid& solid = work_.body(i);
        solid.fly(left);
        solid.state.velocity += solid.expected * left;
    }
    if (left > 0 && left == span) {
        std::ranges::for_each(work_.touching, [](Contact* contact) { contact->book(contact->force, 1); });
    }
    if (moves && !isClassic && separate(work_)) {
        touches_.find(next_);
    }
    review(time + span);
}

void Stepper::findForces(Stage& stage, Island& island, double time) {
    begin(stage, island, time);
    const double length = std::min(1e-3 * stage.settings.dt, longestSlice());
    const bool isClassic = stage.settings.scheme != Scheme::Auto;
    work_.saveStart();
    resolveImpacts(time, length);
    work_.credit = firstCredit;
    work_.goal.rounds = 10 * std::max(work_.goal.rounds, 10);
    const double share = length / stage.settings.dt;
    work_.goal.tolerance *= share;
    work_.goal.aim *= share;
    slice_.take(time, length, next_, true);
    slice_.keepForces(1, length);
    restore(time, next_);
    for (std::size_t i = 0; i < work_.size(); ++i) {
        work_.body(i).expected = work_.body(i).meanAcceleration;
        work_.history(i).hasForces = true;
    }
    for (std::size_t i = 0; isClassic && i < work_.touching.size(); ++i) {
        work_.touching[i]->force = {};
    }
    work_.credit = std::min(work_.credit, firstCredit);
    work_.end();
}

} // namespace joule::contact
