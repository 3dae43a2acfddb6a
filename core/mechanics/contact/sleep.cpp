#include "core/mechanics/contact/sleep.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// Steps for which an island has to rest.
constexpr double restingSteps = 30;
/// Resting speeds in units of √(acceleration·size). A direct solve comes to a true stop; a crowd trembles.
constexpr double directRest = 1e-6;
constexpr double crowdRest = 1e-3;

} // namespace

Sleep::Sleep(Stage& stage) : stage_(stage), rests_(stage.model.bodies.size()) {}

bool Sleep::isSupported(const Island& island) const {
    const auto isRooted = [this](SolidIndex a, SolidIndex b) {
        return !stage_.solids[a].moves || !stage_.solids[b].moves;
    };
    return std::ranges::none_of(island.links, [](const Link* link) { return link->motorSpeed != 0; }) &&
           (std::ranges::any_of(island.touches,
                                [&](const Touch& t) { return isRooted(t.a, t.b) && t.contact->loaded; }) ||
            std::ranges::any_of(island.links, [&](const Link* l) { return isRooted(l->a, l->b); }));
}

void Sleep::settle(std::span<const Island> islands, double time) {
    const bool rough = stage_.settings.scheme != Scheme::Auto;
    for (const Island& island : islands) {
        const double limit = square(island.crowded || rough ? crowdRest : directRest);
        double shortest = infinity;
        for (const SolidIndex body : island.bodies) {
            const Solid& solid = stage_.solids[body];
            const double size = solid.radius > 0 ? solid.radius : stage_.typicalSize;
            const double speedSquared =
                lengthSquared(solid.velocity.linear) + square(size) * lengthSquared(solid.velocity.angular);
            const bool rests =
                solid.held && speedSquared <= limit * size * glm::length(solid.acceleration.linear);
            rests_[body].time = rests ? rests_[body].time + time : 0;
            shortest = std::min(shortest, rests_[body].time);
        }
        if (shortest < restingSteps * stage_.settings.dt || !isSupported(island)) {
            continue;
        }
        SolidIndex last = island.bodies.back();
        for (const SolidIndex body : island.bodies) {
            Solid& solid = stage_.solids[body];
            solid.awake = false;
            solid.still = true;
            solid.velocity = {};
            solid.expected = Vec3(0);
            rests_[body] = {.load = solid.acceleration, .next = std::exchange(last, body)};
        }
        changed_ = true;
    }
}

void Sleep::wake(SolidIndex body) {
    for (; stage_.solids[body].moves && !stage_.solids[body].awake; body = rests_[body].next) {
        stage_.solids[body].awake = true;
        changed_ = true;
    }
}

void Sleep::watchLoads() {
    for (SolidIndex body = 0; body < rests_.size(); ++body) {
        const Solid& solid = stage_.solids[body];
        const Motion change = solid.acceleration - rests_[body].load;
        if (lengthSquared(change.linear) + square(solid.radius) * lengthSquared(change.angular) >
            1e-12 * lengthSquared(solid.acceleration.linear)) {
            rests_[body].load = solid.acceleration;
            rests_[body].time = 0;
            wake(body);
        }
    }
    for (const Link& link : stage_.links) {
        if (link.motorSpeed != 0) {
            wake(link.a);
            wake(link.b);
        }
    }
}

void Sleep::wakeTouched() {
    if (!anyAsleep_) {
        return;
    }
    for (const Touch& touch : stage_.contacts.touching()) {
        wake(touch.a);
        wake(touch.b);
    }
}

bool Sleep::commit() {
    if (!changed_) {
        return false;
    }
    changed_ = false;
    anyAsleep_ = false;
    stage_.awake.clear();
    for (SolidIndex body = 0; body < rests_.size(); ++body) {
        if (stage_.solids[body].awake) {
            stage_.awake.push_back(body);
        } else if (stage_.solids[body].moves) {
            anyAsleep_ = true;
        }
    }
    stage_.contacts.sortBySleep();
    return true;
}

} // namespace joule::contact
