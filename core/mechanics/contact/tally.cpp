#include "core/mechanics/contact/tally.h"

#include <algorithm>

namespace joule::contact {

Tally::Tally(Stage& stage, World& world) : stage_(stage), world_(world), earlier_(stage.solids.size()) {}

void Tally::beginStep(double step) {
    step_ = step;
    totals_.clear();
    if (std::exchange(anyEarlier_, false)) {
        std::ranges::fill(earlier_, Sum{});
    }
}

void Tally::add(std::vector<Sum>& sums, SolidIndex a, SolidIndex b, const Vec3& force) const {
    const Vec3& gravity = stage_.model.environment.gravity;
    const double upward = gravity == Vec3(0) ? force.y : -glm::dot(force, glm::normalize(gravity));
    sums[a].force -= force;
    sums[b].force += force;
    sums[upward > 0 ? b : a].support += std::abs(upward);
}

void Tally::addImpact(SolidIndex a, SolidIndex b, const Vec3& impulse) {
    anyEarlier_ = true;
    add(earlier_, a, b, impulse / step_);
    if (stage_.solids[a].isWall) {
        world_.ledger.wallImpulse += glm::length(impulse);
    }
}

// Within a slice, contacts also pass energy from body to body. Only the balance is heat, and it is shared
// among the bodies that lost energy.
void Tally::bookHeat() {
    double balance = -gained_;
    double lost = 0;
    for (const SolidIndex body : stage_.awake) {
        balance += stage_.solids[body].heat;
        lost += std::max(stage_.solids[body].heat, 0.0);
    }
    gained_ = std::max(-balance, 0.0);
    const bool byPlace = !stage_.model.heatZones.empty();
    if (balance > 0 && !byPlace) {
        world_.dissipate(Vec3(0), balance);
    }
    for (const SolidIndex body : stage_.awake) {
        Solid& solid = stage_.solids[body];
        if (byPlace && balance > 0 && solid.heat > 0) {
            world_.dissipate(solid.pose.position, balance * solid.heat / lost);
        }
        solid.heat = 0;
    }
}

void Tally::endSlice(double time, bool isLast) {
    bookHeat();
    for (Link& link : stage_.links) {
        world_.ledger.supplied += std::exchange(link.supplied, 0);
    }
    lastShare_ = time / step_;
    world_.ledger.wallImpulse += sleepingWallForce_ * time;
    if (isLast && !stage_.model.environment.bounds) {
        return;
    }
    const std::size_t firstWall = stage_.model.bodies.size() + 1 + stage_.model.grounds.size();
    anyEarlier_ = anyEarlier_ || !isLast;
    for (const Touch& touch : stage_.contacts.touching()) {
        if (touch.a >= firstWall) {
            world_.ledger.wallImpulse += glm::length(touch.contact->force) * time;
        }
        if (!isLast) {
            add(earlier_, touch.a, touch.b, touch.contact->force * lastShare_);
        }
    }
}

void Tally::recountSleepers() {
    sleepingWallForce_ = 0;
    for (const Contact& contact : stage_.contacts.all()) {
        if (contact.manifold.count > 0 && stage_.solids[contact.a].isWall &&
            !stage_.solids[contact.b].awake) {
            sleepingWallForce_ += glm::length(contact.force);
        }
    }
}

const std::vector<Tally::Sum>& Tally::totals() {
    if (totals_.empty()) {
        totals_ = earlier_;
        for (const Contact& contact : stage_.contacts.all()) {
            if (contact.manifold.count > 0) {
                const bool awake = stage_.solids[contact.a].awake || stage_.solids[contact.b].awake;
                add(totals_, contact.a, contact.b, contact.force * (awake ? lastShare_ : 1));
            }
        }
    }
    return totals_;
}

} // namespace joule::contact
