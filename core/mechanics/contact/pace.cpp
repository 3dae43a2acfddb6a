#include "core/mechanics/contact/pace.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// Radians a slice.
constexpr double largestTurn = 0.15;
constexpr double fineTurn = 0.01;

/// The square of how fast a link turns, or would tremble under its load.
double squaredRateOf(const Link& link, const Solid& a, const Solid& b) {
    const double force = link.joint != nullptr ? link.jointForce() : std::abs(link.tension());
    double swing = 0;
    double tremble = 0;
    for (const auto& [solid, anchor] : {std::pair(&a, link.anchorA), std::pair(&b, link.anchorB)}) {
        if (solid->moves && (anchor != Vec3(0) || (link.joint != nullptr && link.joint->isHinge))) {
            const Mat3& give = solid->inverseInertia;
            // A wheel on its axle follows no curve, however fast it spins.
            swing = std::max(swing,
                             lengthSquared(glm::cross(solid->velocity.angular, solid->pose.axes * anchor)) /
                                 square(link.size));
            swing = anchor == Vec3(0) ? swing : std::max(swing, lengthSquared(solid->velocity.angular) / 10);
            tremble += force * glm::length(anchor) * std::max({give[0][0], give[1][1], give[2][2]}) / 8;
        }
    }
    if (link.joint == nullptr) {
        swing = std::max(swing, lengthSquared(b.velocity.linear - a.velocity.linear) / square(link.size));
        tremble += force * (a.inverseMass + b.inverseMass) / link.size;
    }
    // Trembling only has to stay stable.
    return std::max(swing, tremble * square(largestTurn / 0.7));
}

} // namespace

double longestSliceForTurning(const Stage& stage) {
    double tipping = 0;
    for (const SolidIndex body : stage.awake) {
        if (const Solid& solid = stage.solids[body]; solid.form == Form::Box && solid.held && !solid.still) {
            tipping = std::max(tipping, lengthSquared(solid.acceleration.linear) / square(solid.radius));
        }
    }
    double swinging = 0;
    double hanging = 0;
    for (const Link& link : stage.links) {
        const Solid& a = stage.solids[link.a];
        const Solid& b = stage.solids[link.b];
        if (a.awake || b.awake) {
            swinging = std::max(swinging, squaredRateOf(link, a, b));
            const double pull =
                std::max(glm::length(a.acceleration.linear), glm::length(b.acceleration.linear));
            hanging = a.still && b.still ? hanging : std::max({hanging, swinging, pull / link.size});
        }
    }
    const double dt = stage.settings.dt;
    return std::min({std::max(0.25 / std::sqrt(std::sqrt(tipping)), dt / 16),
                     std::max(largestTurn / std::sqrt(swinging), dt / 128),
                     stage.isSmall() ? std::max(fineTurn / std::sqrt(hanging), dt / 8) : infinity});
}

double longestSliceForContacts(const Stage& stage, double time) {
    const auto speedOf = [time](const Solid& solid) {
        return solid.rimSpeed() + glm::length(solid.expected) * time / 2;
    };
    double fastest = 0;
    double smallest = stage.typicalSize;
    for (const SolidIndex body : stage.awake) {
        const Solid& solid = stage.solids[body];
        if (!solid.still) {
            fastest = std::max(fastest, glm::length(solid.velocity.linear) + speedOf(solid));
        }
        smallest = std::min(smallest, solid.size);
    }
    // A large scene pays for every slice with all of its bodies.
    const double share = stage.model.bodies.size() > 256 ? 0.5 : 0.25;
    if (2 * fastest * time <= share * smallest) {
        return time;
    }

    double longest = time;
    for (const Candidate& pair : stage.contacts.candidates()) {
        const Solid& a = stage.solids[pair.a];
        const Solid& b = stage.solids[pair.b];
        const double size = stage.contacts.sizeOf(a, b);
        const Vec3 relative = b.velocity.linear - a.velocity.linear + (b.expected - a.expected) * (time / 2);
        const bool plane = a.form == Form::Plane;
        const double sweep =
            plane ? std::max(-glm::dot(relative, a.pose.axes[1]), 0.0) : glm::length(relative);
        const double speed = sweep + a.rimSpeed() + b.rimSpeed();
        if (speed * longest <= share * size || (plane && b.radius == 0)) {
            continue;
        }
        Manifold manifold;
        collideAt(stage.contacts.pairing(pair.a, pair.b, speed * longest), 0, manifold);
        // A box that lies flat, or a ball, may go on to glide or roll as fast as it likes.
        const double gap = manifold.smallestGap();
        const double closing = std::abs(glm::dot(relative, manifold.normal)) + a.rimSpeed() + b.rimSpeed();
        const bool glides =
            a.form == Form::Box && !a.moves && gap < 1e-3 * size && closing * longest <= share * size;
        if (!glides) {
            longest = std::min(longest, std::max(gap, share * size) / speed);
        }
    }
    return std::max(longest, std::min(time, stage.settings.dt / 256));
}

} // namespace joule::contact
