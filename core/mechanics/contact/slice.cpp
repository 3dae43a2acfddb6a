#include "core/mechanics/contact/slice.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

/// In the first kick a row's error has to be gone at the end of the slice; in the second, its rate.
void Slice::addLinks(bool isFirstKick) {
    const double acting = isFirstKick ? length_ / 2 : length_;
    // Mending an old error within a short slice would take a high speed. That of a bounce ends by itself.
    const double patience = impacts_.any() ? 0 : std::max(1 - 4 * length_ / work_.dt(), 0.0);
    for (LinkData* link : work_.links) {
        const std::span<SolverRow> rows = work_.addLink(*link, acting);
        const double play = work_.tolerances.play * link->size;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            SolverRow& row = rows[i];
            const ConstraintRow& own = work_.rowsOf(*link)[i];
            const double scale = link->scaleOf(i);
            const double error = own.error * scale;
            const RowRole role = link->types()[i].role;
            row.last = isFirstKick ? 0 : link->first[i] / scale;
            if (const Spring* spring = link->spring) { // backward Euler
                const double resistance = length_ * spring->stiffness + spring->damping;
                row.bias = error * spring->stiffness / resistance;
                row.softness = 1 / (acting * resistance);
            } else if (role == RowRole::Motor) {
                row.bias = -scale * link->motorSpeed->at(time_ + acting * (1 - 1e-9));
            } else if (role == RowRole::Hold && isFirstKick) {
                link->kept[i] = patience * error;
                row.bias = (error - link->kept[i]) / length_ + own.bias * scale * length_ / 2;
            } else if (role == RowRole::Stop && isFirstKick) {
                link->kept[i] = error > play ? 0 : error;
                row.bias = (error > play ? error : 0) / length_ + own.bias * scale * length_ / 2;
                row.high = impacts_.isStruck(*link, -link->startRates[i] * scale) ? 0 : row.high;
            } else if (role == RowRole::Stop && row.last == 0 &&
                       (error > play || impacts_.isStruck(*link, -work_.rateOf(*link, own) * scale))) {
                row.high = 0;
            }
            const double guess = row.last + (isFirst_ ? row.last : link->forces[i] / scale * (length_ / 2));
            row.impulse = row.friction > 0 ? guess : std::clamp(guess, row.low, row.high);
        }
    }
}

/// Lets contacts that static friction does not hold slide with kinetic friction. True if any does.
bool Slice::breakLoose() {
    bool any = false;
    const double slowest = 10 * (work_.noise + work_.residual);
    for (std::size_t i = 0; work_.stage->hasStaticFriction && i < work_.touching.size(); ++i) {
        Contact& contact = *work_.touching[i];
        if (contact.slides || contact.surface.staticFriction <= contact.surface.friction) {
            continue;
        }
        const Twist motion = work_.solvedMotionOf(contact);
        const Vec3 slip = contact.slipOf(motion) + contact.slipCurvature * (length_ / 2);
        if (lengthSquared(slip) + square(contact.radius * glm::dot(motion.angular, contact.normal)) >
                square(slowest) &&
            work_.solver.patches.impulses(i).pressed() > 0) {
            any = contact.slides = true;
            work_.solver.patches.setFriction(i, contact.frictionCoefficient());
        }
    }
    return any;
}

void Slice::firstKick() {
    work_.beginSystem(work_.island->bodies, length_ / 2, -length_ / 2);
    work_.putContacts(
        work_.touching, [half = length_ / 2, inverse = 1 / length_](const Contact& contact, auto most) {
            Patch patch = contact.patch(most);
            patch.guess = contact.force * half;
            patch.slipBias = contact.slipCurvature * (contact.slides ? 0 : half);
            for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
                patch.biases[i] = contact.items[i].room * inverse + contact.items[i].curvature * half;
            }
            return patch;
        });
    addLinks(true);
    work_.solver.warmStart(work_.reuse);
    Goal goal = work_.goal;
    goal.isCold = isFirst_;
    work_.solve(goal);
    for (int round = 0; round < 4 && breakLoose(); ++round) {
        work_.solve();
    }
}

/// Flies the bodies from their starts at the solver's velocities. Rows are straight and links swing along
/// curves, so it aims each anew at where the flight has ended. Returns the largest miss over its tolerance.
double Slice::fly(bool isAgain) {
    forEachIndex(work_.size(), [&](std::size_t i) {
        Solid& solid = work_.fetchBody<offsetof(Solid, inverseMass)>(i);
        if (isAgain) {
            solid.setState(work_.start.bodies[i].state);
        }
        const Six& velocity = work_.solver.bodies.velocities[i + 1];
        kicks_[i] = velocity - widen(solid.velocity());
        solid.setVelocity(velocity.twist());
        solid.fly(length_);
        solid.still = solid.still && solid.squaredSpeedOf(velocity.twist()) * square(length_) <=
                                         square(work_.tolerances.still * solid.size);
    });
    double miss = 0;
    for (std::size_t index = 0; index < work_.links.size(); ++index) {
        LinkData& link = *work_.links[index];
        link.state = work_.start.links[index];
        work_.fill(link, length_);
        const Group& group = work_.solver.rows.groups[index];
        const double allowed =
            work_.tolerances.link * link.size + noiseAt(work_.solid(link.solids[0]).state.position, 0);
        for (std::uint32_t i = 0; i < group.singles; ++i) {
            SolverRow& row = work_.solver.rows.rows[group.first + i];
            const ConstraintRow& own = work_.rowsOf(link)[i];
            link.first[i] = row.impulse * link.scaleOf(i);
            const RowRole role = link.types()[i].role;
            const bool holds = role == RowRole::Hold || (role == RowRole::Stop && row.impulse > 0);
            if (holds && own.acts && row.high > 0 && link.spring == nullptr) {
                const double error = own.error * link.scaleOf(i) - link.kept[i];
                const bool isWithin =
                    role == RowRole::Stop && std::abs(error) <= work_.tolerances.play * link.size;
                miss = std::max(miss, isWithin ? 0 : std::abs(error) / allowed);
                row.bias = error / length_ - work_.solver.rows.rate(group, row);
            }
        }
    }
    return miss;
}

/// Also learns how the contact curves, from how its rates have changed in the flight.
inline Patch Slice::secondPatch(Contact& contact, std::size_t most) const {
    const Twist motion = work_.motionOf(contact);
    const double inverse = 1 / length_;
    std::array<double, 4> biases{infinity, infinity, infinity, infinity};
    std::array<double, 4> loads{};
    for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
        Point& point = contact.items[i];
        const double rate = contact.rateAt(point, motion);
        const double curvature = std::isnan(point.midRate) ? 0 : (rate - point.midRate) * inverse;
        point.curvature = minmod(curvature, std::exchange(point.lastCurvature, curvature));
        if (contact.impulses.normal[i] > 0 ||
            (point.gap <= work_.playOf(contact) && !impacts_.isStruck(contact, -rate))) {
            biases[i] = 0;
            loads[i] = contact.impulses.normal[i] + contact.force.normal[i] * length_ / 2 + 1e-100;
        }
    }
    if (most == 1) {
        contact.locate(loads, most);
    } else if (loads != std::array<double, 4>{}) {
        const Vec3 shift = contact.locate(loads);
        const Vec3 across = glm::dot(motion.angular, contact.normal) * glm::cross(contact.normal, shift);
        contact.startSlip += across;
        contact.midSlip += across;
    }
    const Vec3 change = contact.slipOf(motion) - contact.midSlip;
    const Vec3 curvature = std::isnan(change.x) ? Vec3(0) : change * inverse;
    const Vec3 last = std::exchange(contact.lastSlipCurvature, curvature);
    const double agrees = glm::dot(curvature, last) > 0 ? 1 : 0;
    const double isSmaller = lengthSquared(curvature) < lengthSquared(last) ? agrees : 0;
    contact.slipCurvature = curvature * isSmaller + last * (agrees - isSmaller);

    Patch patch = contact.patch(most);
    std::copy_n(biases.begin(), most, patch.biases.begin());
    patch.applied = contact.impulses;
    patch.guess = contact.impulses;
    patch.guess.mix(isFirst_ ? 2 : 1, contact.force, isFirst_ ? 0 : length_ / 2);
    // Steady sliding is opposed as it is in the middle of the slice, which makes it of second order.
    if (const Vec3 back = contact.startSlip - contact.midSlip;
        16 * lengthSquared(back) < lengthSquared(contact.midSlip)) {
        patch.slipBias = back;
    }
    return patch;
}

void Slice::secondKick() {
    isClosed_.resize(work_.touching.size());
    forEachIndex(isClosed_.size(), [this](std::size_t i) {
        Contact& contact = work_.fetch<64>(work_.touching, i);
        contact.isClosed = contact.pushes || contact.smallestGap <= work_.playOf(contact);
        isClosed_[i] = contact.isClosed ? 1 : 0;
    });
    closed_.resize(isClosed_.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < isClosed_.size(); ++i) {
        closed_[count] = work_.touching[i];
        count += isClosed_[i];
    }
    closed_.resize(count);
    work_.beginSystem(work_.island->bodies, length_ / 2, length_ / 2);
    work_.putContacts(closed_, [this](Contact& contact, auto most) { return secondPatch(contact, most); });
    addLinks(false);
    work_.solver.warmStart(work_.reuse);
    const bool hasSprings =
        std::ranges::any_of(work_.links, [](const LinkData* link) { return link->spring != nullptr; });
    work_.reuse = hasSprings ? Solver::Reuse::Pattern : Solver::Reuse::Factor;
    work_.solve();
}

Slice::Result Slice::take(double time, double length, double usual, bool isFirst) {
    time_ = time;
    isFirst_ = isFirst;
    length_ = length;
    kicks_.resize(work_.size());
    firstKick();
    Result result{.linkError = fly(false)};
    // Beside contacts, links need not be aimed far better than those may overlap.
    const double enough = work_.touching.empty()
                              ? 1
                              : std::max(linkSlopShare * work_.tolerances.slop / work_.tolerances.link, 1.0);
    for (double last = infinity; result.linkError > enough && result.linkError < last / 2;) {
        last = result.linkError;
        Goal finer = work_.goal;
        finer.tolerance = finer.aim =
            std::min(finer.aim, work_.tolerances.link * work_.links[0]->size / length);
        work_.solve(work_.touching.empty() ? finer : work_.goal);
        result.linkError = fly(true);
    }
    measureFirstKick();

    touches_.find(std::min(2 * usual, work_.dt() / work_.stage->settings.substeps));
    // Just inside the slice, so that a signal which jumps at its end counts on its own side.
    power_ = loads_.evaluate(time + length * (1 - 1e-9), length / 2, kicks_);
    secondKick();

    measureSecondKick();
    result.doubtful = contactWork_.doubtful;
    result.overlapError = contactWork_.overlap / work_.tolerances.overlap;
    measureLinks(result);
    measureBodies(result);
    result.explained -= contactWork_.own + (rings_ ? contactWork_.passedOn : 0);
    return result;
}

bool Slice::rest(double length, double step) {
    const auto isStill = [this](SolidIndex body) { return work_.solid(body).still; };
    const auto isActive = [](const LinkData* link) {
        return link->motorSpeed != nullptr || link->spring != nullptr;
    };
    if (loads_.any() || !std::ranges::all_of(work_.island->bodies, isStill) ||
        std::ranges::any_of(work_.links, isActive)) {
        return false;
    }
    closed_.clear();
    std::ranges::copy_if(work_.touching, std::back_inserter(closed_), &Contact::loaded);
    work_.beginSystem(work_.island->bodies, length);
    work_.putContacts(closed_, [&](const Contact& contact, auto most) {
        Patch patch = contact.patch(most);
        patch.guess = contact.force * length;
        std::ranges::transform(contact.force.normal, patch.biases.begin(),
                               [](double force) { return force > 0 ? 0 : infinity; });
        return patch;
    });
    for (const LinkData* link : work_.links) {
        const std::span<SolverRow> rows = work_.addLink(*link, length);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].impulse = link->forces[i] / link->scaleOf(i) * length;
            rows[i].high = link->types()[i].role == RowRole::Stop && rows[i].impulse == 0 ? 0 : rows[i].high;
        }
    }
    work_.solver.warmStart(std::exchange(work_.reuse, Solver::Reuse::Nothing));
    work_.residual = work_.solver.check();
    const auto staysSlow = [&](SolidIndex body) {
        const Solid& solid = work_.solid(body);
        return solid.squaredSpeedOf(work_.solver.velocity(solid.slot)) * square(work_.dt()) <=
               square(work_.tolerances.still * solid.size);
    };
    if (work_.residual > work_.noise || !std::ranges::all_of(work_.island->bodies, staysSlow)) {
        return false;
    }
    work_.takeVelocities(work_.island->bodies);
    forEachIndex(work_.size(),
                 [&](std::size_t i) { work_.body(i).displace(work_.body(i).velocity() * length); });
    forEachIndex(closed_.size(), [&](std::size_t i) {
        closed_[i]->force = work_.solver.patches.impulses(i) * (1 / length);
        closed_[i]->book(closed_[i]->force, length / step);
    });
    return true;
}

} // namespace joule::contact
