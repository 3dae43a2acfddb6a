#include "core/mechanics/method.h"
#include "core/mechanics/ode/colliders.h"

namespace joule {

std::optional<std::string> odeObstacle(const Model& model) {
    if (model.environment.periodic) {
        return "the bounds are periodic";
    }
    std::vector<bool> isHeld(model.bodies.size());
    const auto hold = [&](const auto& links) {
        for (const auto& link : links) {
            for (const BodyIndex body : {link.from.body, link.to.body}) {
                if (body != noBody) {
                    isHeld[body] = true;
                }
            }
        }
    };
    hold(model.springs);
    hold(model.tethers);
    hold(model.joints);
    ode::Colliders colliders(model);
    std::vector<ode::Pair> pairs;
    colliders.findPairs({.from = model.start, .to = model.start}, pairs);
    const double dt = model.scene->settings.number("dt");
    for (const ode::Pair& pair : pairs) {
        const ode::Gap gap = colliders.gap(pair, model.start);
        if (gap.distance > 2 * pair.skin) {
            continue;
        }
        if (colliders.isFlat(pair)) {
            return colliders.describe(pair, "touches");
        }
        // A saved run may start a few skins deep, and a typed position is rounded to some digits.
        if (gap.distance < -1e4 * pair.skin - 1e-6 * model.bodies[pair.a].radius) {
            return colliders.describe(pair, "overlaps");
        }
        // Whether a link lifts a body off is found out once it runs.
        const auto fall = [&](BodyIndex body) {
            return body == noBody || model.bodies[body].fixed || isHeld[body]
                       ? 0
                       : glm::dot(model.environment.gravity, gap.normal);
        };
        if (std::abs(gap.rate) * dt <= pair.skin && (fall(pair.b) - fall(pair.a)) * square(dt) > pair.skin) {
            return colliders.describe(pair, "rests on");
        }
    }
    return std::nullopt;
}

} // namespace joule
