#include "core/mechanics/contact/tally.h"

#include <algorithm>

namespace joule::contact {

Tally::Tally(Stage& stage, World& world)
    : stage_(stage), world_(world), earlier_(stage.model), forces_(stage.model) {}

void Tally::beginStep(double step) {
    step_ = step;
    earlier_.clear();
    hasForces_ = false;
}

void Tally::addImpact(SolidIndex a, SolidIndex b, const Vec3& impulse) {
    earlier_.addPair(a, b, impulse / step_);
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
    for (const Touch& touch : stage_.contacts.touching()) {
        if (touch.a >= firstWall) {
            world_.ledger.wallImpulse += glm::length(touch.contact->force) * time;
        }
        if (!isLast) {
            earlier_.addPair(touch.a, touch.b, touch.contact->force * lastShare_);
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

const ContactSums& Tally::forces() {
    if (!std::exchange(hasForces_, true)) {
        forces_ = earlier_;
        for (const Contact& contact : stage_.contacts.all()) {
            if (contact.manifold.count > 0) {
                const bool awake = stage_.solids[contact.a].awake || stage_.solids[contact.b].awake;
                forces_.addPair(contact.a, contact.b, contact.force * (awake ? lastShare_ : 1));
            }
        }
    }
    return forces_;
}

} // namespace joule::contact
