#include "core/lab/comparison/differences.h"

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

double distanceIn(const Environment& environment, const Vec3& a, const Vec3& b) {
    Vec3 apart = a - b;
    if (environment.periodic && environment.bounds) {
        const Vec3 period = environment.bounds->size();
        for (int axis = 0; axis < (environment.planar ? 2 : 3); ++axis) {
            apart[axis] = std::remainder(apart[axis], period[axis]);
        }
    }
    return glm::length(apart);
}

bool haveSameBodies(const LaneRecord& a, const LaneRecord& b) {
    return a.model() && b.model() && a.model()->bodies.size() == b.model()->bodies.size() &&
           a.tracked() == b.tracked();
}

/// For each tracked body, the furthest that it has been from its start.
std::vector<double> excursionsOf(const LaneRecord& lane) {
    std::vector<double> furthest(lane.tracked().size());
    const LaneRecord::Checkpoints checkpoints = lane.checkpoints();
    for (const auto& checkpoint : checkpoints) {
        for (std::size_t body = 0; body < furthest.size(); ++body) {
            const Vec3 moved = checkpoint->positions[body] - checkpoints.front()->positions[body];
            furthest[body] = std::max(furthest[body], lengthSquared(moved));
        }
    }
    std::ranges::for_each(furthest, [](double& distance) { distance = std::sqrt(distance); });
    return furthest;
}

} // namespace

Difference differenceOf(const LaneRecord& lane, const LaneRecord& reference) {
    Difference difference;
    const std::size_t bodies = haveSameBodies(lane, reference) ? lane.tracked().size() : 0;
    const double extent = bodies > 0 ? std::ranges::max(excursionsOf(reference)) : 0;
    const double slack = 1e-6 * std::min(lane.score().dt, reference.score().dt);
    const LaneRecord::Checkpoints theirs = reference.checkpoints();
    auto match = theirs.begin();
    const LaneRecord::Checkpoints ours = lane.checkpoints();
    std::size_t shared = 0;
    for (const auto& own : ours) {
        match = std::find_if(match, theirs.end(),
                             [&](const auto& other) { return other->time >= own->time - slack; });
        if (match == theirs.end() || (*match)->time > own->time + slack) {
            continue;
        }
        const Checkpoint& other = **match;
        ++shared;
        for (std::size_t body = 0; body < bodies; ++body) {
            const Model& model = *reference.model();
            const double distance =
                distanceIn(model.environment, own->positions[body], other.positions[body]);
            const double radius = model.bodies[lane.tracked()[body]].radius;
            difference.distance = std::max(difference.distance.value_or(0), distance);
            if (!difference.partingTime && distance > (radius > 0 ? radius / 10 : extent / 100)) {
                difference.partingTime = own->time;
            }
        }
        if (own->temperatures.size() == other.temperatures.size()) {
            for (std::size_t node = 0; node < other.temperatures.size(); ++node) {
                difference.temperature =
                    std::max(difference.temperature.value_or(0),
                             std::abs(own->temperatures[node] - other.temperatures[node]));
            }
        }
    }
    // That lanes start alike says nothing once they have moved on.
    return shared == 1 && ours.size() > 1 ? Difference{} : difference;
}

std::vector<std::optional<double>> restingDrifts(const LaneRecords& lanes) {
    std::vector<std::vector<double>> excursions;
    std::vector<bool> isWitness;
    for (const auto& lane : lanes) {
        excursions.push_back(excursionsOf(*lane));
        // One that stopped early has not seen what moves later.
        isWitness.push_back(lane->score().state <= LaneState::Finished);
    }
    std::vector<std::optional<double>> drifts(lanes.size());
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        for (std::size_t other = 0; other < lanes.size(); ++other) {
            if (!isWitness[other] || !haveSameBodies(*lanes[lane], *lanes[other])) {
                continue;
            }
            const Model& model = *lanes[other]->model();
            for (std::size_t index = 0; index < excursions[lane].size(); ++index) {
                const BodyIndex body = lanes[lane]->tracked()[index];
                const bool startsStill =
                    model.start[body].velocity == Vec3(0) && model.start[body].angularVelocity == Vec3(0);
                if (startsStill && excursions[other][index] < model.bodies[body].radius / 4) {
                    drifts[lane] = std::max(drifts[lane].value_or(0), excursions[lane][index]);
                }
            }
        }
    }
    return drifts;
}

} // namespace joule
