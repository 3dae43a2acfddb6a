// The half of `Impacts` that looks ahead.
#include "core/math/parabola.h"
#include "core/mechanics/contact/constants.h"
#include "core/mechanics/contact/impacts.h"

#include <algorithm>
#include <functional>

namespace joule::contact {

/// A slower bounce would be over within a step under the force that presses the pair together, so it rests.
double Impacts::slowestBounce(const Contact& contact) const {
    if (contact.surface.restitution == 0) {
        return infinity;
    }
    const Solid& a = work_.solid(contact.a);
    const Solid& b = work_.solid(contact.b);
    double pressing = std::max(glm::dot(contact.normal, a.expected - b.expected), 0.0) / 2;
    if (contact.loaded) {
        pressing =
            std::sqrt(std::max(lengthSquared(a.acceleration.linear), lengthSquared(b.acceleration.linear)));
    } else if (a.held || b.held) {
        const auto along = [&](const Solid& s) {
            return std::abs(glm::dot(contact.normal, s.acceleration.linear));
        };
        pressing = std::max({pressing, along(a) / 2, along(b) / 2});
    }
    return pressing * work_.dt() / contact.surface.restitution +
           noiseAt(b.state.position, contact.size) / work_.dt();
}

bool Impacts::isStruck(const LinkData& link, double closing) const {
    return budget_ > 0 && work_.stage->settings.scheme == Scheme::Auto && closing > timedSpeed(link.size);
}

/// Follows a pair's free flight by Newton's method on the gaps, which never overshoots between convex shapes
/// that do not turn. If they were apart, their contact takes the points at `time`, where they touch or pass
/// closest: the normal at the start would stop things that only fly by.
[[gnu::noinline]] void Impacts::search(const Pair& pair, double from, double& time) const {
    Contact& contact = *pair.contact;
    const Solid& a = work_.solid(pair.a);
    const Solid& b = work_.solid(pair.b);
    const double play = work_.playOf(contact);
    const double slowest = slowestImpact(contact);
    const double spin = std::max(a.rimSpeed() / std::max(a.turningReach, 1e-300),
                                 b.rimSpeed() / std::max(b.turningReach, 1e-300));
    const bool isApart = !contact.loaded && contact.smallestGap > play;
    const double touching = noiseAt(b.state.position, contact.size / 100);
    std::optional<Contact> copy;
    Contact* ahead = &contact;
    double now = from;
    for (int iteration = 0; iteration < 200; ++iteration) {
        const Twist motion = ahead->relative(a.velocityAt(now), b.velocityAt(now));
        const double acceleration = glm::dot(ahead->normal, b.expected - a.expected);
        double wait = infinity;
        double speed = 0;
        for (const Point& point : ahead->points()) {
            const double rate = ahead->rateAt(point, motion);
            const bool isClosed = point.gap <= touching || (point.gap <= play && rate >= -slowest);
            const double own =
                isClosed ? (rate < -slowest ? 0 : infinity) : timeToClose(point.gap, rate, acceleration);
            if (own < wait) {
                wait = own;
                speed = -(rate + acceleration * own);
            }
        }
        // Straight paths and the present normal are off by about this much at the end of the slice.
        const double left = planned_ - now;
        const double sweep = glm::length(motion.linear) * left;
        const double bend = (a.radius == infinity ? 0 : square(sweep) / contact.size) +
                            spin * left * ((a.rimSpeed() + b.rimSpeed()) * left + sweep);
        const bool isStraight =
            bend < 2 * work_.tolerances.slop * contact.size || (!isApart && spin * left < largestTurn);
        const double step = std::min(wait, spin * left > largestTurn ? largestTurn / 2 / spin : infinity);
        const bool bounces = step <= left && speed > slowestBounce(contact);
        if (wait == 0 || step > left * (1 + 1e-9) || (isStraight && !bounces) || step < 1e-12 * planned_) {
            if (wait <= left * (1 + 1e-9) && speed > slowest) {
                contact.impactTime = std::min(now + wait, planned_);
                contact.impactSpeed = speed;
            }
            return;
        }
        now += step;
        const Touch touch = work_.stage->touchOf(pair, marginOf(a, b, contact.size, planned_), now);
        if (touch.manifold.points().empty()) {
            return;
        }
        ahead = isApart || copy ? ahead : &copy.emplace(contact);
        ahead->renew(touch);
        time = isApart ? now : time;
    }
}

/// Whether `search` could find anything from the start of the slice, by the rates that the points have then.
inline bool Impacts::mayStrike(const Contact& contact, std::size_t most, double slowest) const {
    const Solid& a = work_.solid(contact.a);
    const Solid& b = work_.solid(contact.b);
    const auto spins = [this](const Solid& solid) {
        return solid.turningReach > 0 &&
               lengthSquared(solid.state.angularVelocity) * square(planned_) >= square(largestTurn);
    };
    const double gain = std::max(glm::dot(contact.normal, a.expected - b.expected), 0.0) * planned_;
    const double play = work_.playOf(contact);
    const bool isApart = !contact.loaded && contact.smallestGap > play;
    bool may = spins(a) || spins(b);
    for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
        const Point& point = contact.items[i];
        const double way = std::max(gain / 2 - point.startRate, 0.0) * planned_ * (1 + 1e-6);
        may = may || (point.gap - way <= play && (isApart || gain - point.startRate > slowest));
    }
    return may && !(a.still && b.still);
}

/// The points are those at `time`, and the search for an impact began at `from`.
inline void Impacts::findRooms(Contact& contact, std::size_t most, double slowest, double from,
                               double time) const {
    const double acceleration =
        glm::dot(contact.normal, work_.solid(contact.b).expected - work_.solid(contact.a).expected);
    const double play = work_.playOf(contact);
    for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
        Point& point = contact.items[i];
        const double room =
            (point.gap > play ? point.gap : 0) - time * (point.startRate + acceleration * time / 2);
        // An overlap that only free flight would have made by then is not to be.
        point.room = std::max(room + std::min(point.gap + contact.startDepth, 0.0), std::min(room, 0.0));
        // The slice may end long before `time`, so no more is asked than that what was set back comes out.
        point.room = time > from ? std::max(point.room, -from * std::max(point.startRate, 0.0)) : point.room;
        const double wait = point.gap > play ? std::clamp(contact.impactTime, time, planned_) : time;
        if (-point.startRate - acceleration * wait > slowest) {
            point.room = infinity;
        }
    }
}

/// The pair's points are those at `from`. True if it has taken those of a later time.
bool Impacts::foresee(const Pair& pair, double from) const {
    Contact& contact = *pair.contact;
    contact.impactTime = infinity;
    contact.startDepth = from > 0 ? contact.startDepth : std::max(-contact.smallestGap, 0.0);
    const auto look = [&](std::size_t most, double time, bool hasSearched) {
        const Twist start = work_.motionOf(contact);
        const double slowest = slowestImpact(contact);
        for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
            contact.items[i].startRate = contact.rateAt(contact.items[i], start);
        }
        if (!hasSearched && mayStrike(contact, most, slowest)) {
            return false;
        }
        findRooms(contact, most, slowest, from, time);
        std::array<double, 4> loads = contact.force.normal;
        for (std::size_t i = 0; most > 1 && !(contact.force.pressed() > 0) && i < contact.count; ++i) {
            loads[i] = static_cast<double>(contact.items[i].gap <= contact.smallestGap + 1e-3 * contact.size);
        }
        contact.locate(loads, most);
        const Vec3 slip = contact.startSlip = contact.slipOf(start);
        contact.startRubbing =
            lengthSquared(slip) +
            (most > 1 ? square(contact.radius * glm::dot(start.angular, contact.normal)) : 0);
        contact.slides = contact.startRubbing > square(10 * (work_.noise + work_.residual));
        return true;
    };
    if (from > 0 || !withMost(contact, [&](auto most) { return look(most, 0, false); })) {
        double time = from;
        if (!work_.solid(pair.a).still || !work_.solid(pair.b).still) {
            search(pair, from, time);
        }
        contact.settled = contact.settled && time == 0;
        look(4, time, true);
        return time > from;
    }
    return false;
}

void Impacts::foresee(LinkData& link) {
    const std::span<const ConstraintRow> rows = work_.rowsOf(link);
    for (std::size_t i = 0; i < rows.size() && link.spring == nullptr; ++i) {
        const double scale = link.scaleOf(i);
        const double rate = link.startRates[i] = work_.rateOf(link, rows[i]);
        const RowRole role = link.types()[i].role;
        if (rows[i].acts && role == RowRole::Hold && isStruck(link, std::abs(rate) * scale)) {
            schedule(nullptr, 0, std::abs(rate) * scale);
        } else if (rows[i].acts && role == RowRole::Stop) {
            double acceleration = rows[i].bias;
            for (std::size_t end = 0; end < link.ends; ++end) {
                acceleration +=
                    glm::dot(rows[i].jacobians[end].linear, work_.solid(link.solids[end]).expected);
            }
            const bool isClosed = rows[i].error * scale <= work_.tolerances.play * link.size;
            const double wait = isClosed ? 0 : timeToClose(rows[i].error, rate, acceleration);
            if (wait <= planned_ && isStruck(link, -rate * scale)) {
                schedule(nullptr, wait, -rate * scale);
            }
        }
    }
}

void Impacts::foreseeAll() {
    events_.clear();
    const std::span<Pair* const> near = work_.near;
    isDue_.resize(near.size());
    hasMoved_.resize(near.size());
    forEachIndex(near.size(), [&](std::size_t i) {
        work_.prefetch<1>(near[std::min(i + 3 * prefetchLead, near.size() - 1)]);
        work_.prefetch(*near[std::min(i + prefetchLead, near.size() - 1)]);
        hasMoved_[i] = foresee(*near[i], 0) ? 1 : 0;
        isDue_[i] = near[i]->contact->impactTime < infinity ? 1 : 0;
    });
    if (work_.stage->hasEdges && std::ranges::count(hasMoved_, 1) > 0) {
        touches_.burySeams();
    }
    for (std::size_t i = 0; i < near.size(); ++i) {
        if (isDue_[i] != 0 && !near[i]->isBuried) {
            schedule(near[i], near[i]->contact->impactTime, near[i]->contact->impactSpeed);
        }
    }
    std::ranges::for_each(work_.links, [this](LinkData* link) { foresee(*link); });
}

std::uint32_t Impacts::bouncesOf(const Pair* pair) const {
    const auto of = [this](const Solid& solid) { return solid.moves ? bounces_[solid.index] : 0; };
    return pair == nullptr ? 0 : of(work_.solid(pair->a)) + of(work_.solid(pair->b));
}

void Impacts::schedule(Pair* pair, double time, double speed) {
    events_.push_back({time, pair, speed, bouncesOf(pair), scheduled_++});
    std::ranges::push_heap(events_, std::greater{});
}

double Impacts::resolve(double planned) {
    planned_ = planned;
    timedRate_ = work_.tolerances.relative * std::sqrt(static_cast<double>(work_.size())) / planned;
    budget_ = 2000 + 8 * std::ssize(work_.island->bodies);
    blows_.clear();
    error_ = 0;
    bounces_.assign(work_.size(), 0);
    foreseeAll();
    double slice = planned;
    bool hasBounced = false;
    while (!events_.empty() && budget_ > 0) {
        std::ranges::pop_heap(events_, std::greater{});
        const Event event = events_.back();
        events_.pop_back();
        if (event.bounces != bouncesOf(event.pair)) {
            continue;
        }
        const Contact* contact = event.pair == nullptr ? nullptr : event.pair->contact.get();
        const bool isNow =
            event.time == 0 || (contact != nullptr && event.time * event.speed <= work_.playOf(*contact));
        const bool bounces = contact != nullptr && event.speed > slowestBounce(*contact);
        const bool matters = work_.stage->settings.scheme == Scheme::Auto &&
                             (!bounces || event.speed > timedSpeed(contact->size));
        if (matters && !isNow) {
            slice = event.time;
            break;
        }
        if (bounces) {
            bounce(event);
            hasBounced = true;
        } else {
            stop();
            budget_ -= budget_ / 4 + 100;
            touches_.find(planned);
            foreseeAll();
        }
    }
    if (budget_ <= 0) { // whatever was left to an impact is now the solver's
        touches_.find(planned);
        foreseeAll();
    } else if (hasBounced) {
        touches_.list();
    }
    return slice;
}

} // namespace joule::contact
