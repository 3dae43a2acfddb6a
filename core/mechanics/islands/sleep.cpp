#include "core/mechanics/islands/sleep.h"

#include "core/mechanics/contact/constants.h"
#include "core/mechanics/contact/loads.h"

#include <algorithm>

namespace joule::islands {

using namespace contact;

Sleep::Sleep(Stage& stage) : stage_(stage), rests_(stage.model.bodies.size()) {}

std::span<const SolidIndex> Sleep::awake() {
    if (std::exchange(hasChanged_, false)) {
        awake_.clear();
        for (SolidIndex body = 0; body < rests_.size(); ++body) {
            if (stage_.solids[body].awake) {
                awake_.push_back(body);
            }
        }
    }
    return awake_;
}

bool Sleep::isSupported(const Island& island, bool isRooted) const {
    for (const Assembly* assembly : island.assemblies) {
        for (const std::uint32_t index : assembly->members.links) {
            const LinkData& link = stage_.links[index];
            if (link.motorSpeed != nullptr && link.motorSpeed->at(time_) != 0) {
                return false;
            }
            isRooted =
                isRooted || !stage_.solids[link.solids[0]].moves || !stage_.solids[link.solids[1]].moves;
        }
    }
    return isRooted;
}

void Sleep::settle(const Island& island, bool restsOnFixed, double step) {
    const double tolerance = Tolerances::of(stage_.settings, island.bodies.size()).relative;
    const double limit = stage_.settings.scheme != Scheme::Auto
                             ? fastestRest
                             : std::clamp(restShare * tolerance, slowestRest, fastestRest);
    double shortest = infinity;
    for (const SolidIndex body : island.bodies) {
        const Solid& solid = stage_.solids[body];
        const double size = solid.radius > 0 ? solid.radius : solid.size;
        const bool rests = solid.held && solid.squaredSpeedOf(solid.velocity()) <=
                                             square(limit) * size * glm::length(solid.acceleration.linear);
        rests_[body].time = rests ? rests_[body].time + step : 0;
        shortest = std::min(shortest, rests_[body].time);
    }
    if (shortest < restingSteps * stage_.settings.dt || !isSupported(island, restsOnFixed)) {
        return;
    }
    SolidIndex last = island.bodies.back();
    for (const SolidIndex body : island.bodies) {
        Solid& solid = stage_.solids[body];
        solid.awake = false;
        solid.setVelocity({});
        solid.expected = solid.meanAcceleration = Vec3(0);
        rests_[body] = {.load = solid.load, .next = std::exchange(last, body)};
    }
    sleepers_ += island.bodies.size();
    hasChanged_ = true;
}

void Sleep::wake(SolidIndex body) {
    for (; stage_.solids[body].moves && !stage_.solids[body].awake; body = rests_[body].next) {
        stage_.solids[body].awake = true;
        --sleepers_;
        hasChanged_ = true;
    }
}

void Sleep::watchForces(double time) {
    time_ = time;
    if (!any()) {
        return;
    }
    for (const LinkData& link : stage_.links) {
        if (link.motorSpeed != nullptr && link.motorSpeed->at(time) != 0) {
            std::ranges::for_each(link.solids, [this](SolidIndex end) { wake(end); });
        }
    }
    if (const std::optional<Pull>& pull = stage_.world.forces.pull(); pull && pull->at.body != noBody) {
        wake(pull->at.body);
    }
    const auto sleeps = [this](BodyIndex body) {
        return stage_.solids[body].moves && !stage_.solids[body].awake;
    };
    for (std::size_t i = 0; stage_.world.forces.any() && i < stage_.assemblies.size(); ++i) {
        Assembly& assembly = stage_.assemblies[i];
        if (!assembly.forces || std::ranges::none_of(assembly.members.bodies, sleeps)) {
            continue;
        }
        Power power;
        evaluateLoads(stage_, assembly, time, power);
        for (const BodyIndex body : assembly.members.bodies) {
            const Solid& solid = stage_.solids[body];
            const Twist change = solid.load - rests_[body].load;
            if (lengthSquared(change.linear) + lengthSquared(change.angular) / square(solid.size) >
                1e-12 * lengthSquared(solid.load.linear)) {
                wake(body);
            }
        }
    }
}

} // namespace joule::islands
