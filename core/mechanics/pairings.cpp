#include "core/mechanics/pairings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace joule {
namespace {

/// Both ways of combining are monotonic, so the extreme pair is among the extreme bodies of each kind.
/// A few are kept, because the two most extreme may be joined.
std::vector<BodyIndex> extremeBodies(const Model& model, double (*rank)(const Surface&)) {
    constexpr std::size_t kept = 8;
    std::array<std::vector<BodyIndex>, 4> kinds;
    const auto before = [&](BodyIndex a, BodyIndex b) {
        return rank(model.bodies[a].surface) < rank(model.bodies[b].surface);
    };
    for (BodyIndex index = 0; index < model.bodies.size(); ++index) {
        const Body& body = model.bodies[index];
        auto& best = kinds[(body.fixed ? 2U : 0U) + (body.shape == Shape::Particle ? 1U : 0U)];
        if (best.size() < kept || before(index, best.back())) {
            best.insert(std::ranges::upper_bound(best, index, before), index);
            best.resize(std::min(best.size(), kept));
        }
    }
    std::vector<BodyIndex> all;
    for (const auto& best : kinds) {
        all.insert(all.end(), best.begin(), best.end());
    }
    return all;
}

/// The pair with the lowest `combine`, whose second surface is null for the bounds.
template <class Combine>
std::optional<Pairing> lowestPairing(const Model& model, double (*rank)(const Surface&), Combine combine) {
    std::optional<Pairing> lowest;
    const auto consider = [&](BodyIndex body, const Surface* other, const std::string& otherName) {
        const double value = combine(model.bodies[body].surface, other);
        if (!lowest || value < lowest->value) {
            lowest = Pairing{.names = model.nameOf(body) + " and " + otherName, .value = value};
        }
    };
    const std::vector<BodyIndex> bodies = extremeBodies(model, rank);
    for (const BodyIndex body : bodies) {
        if (model.bodies[body].fixed) {
            continue;
        }
        for (const BodyIndex other : bodies) {
            if (other != body && model.canCollide(body, other)) {
                consider(body, &model.bodies[other].surface, model.nameOf(other));
            }
        }
        for (const Ground& ground : model.grounds) {
            consider(body, &ground.surface, model.idOf(ground.object));
        }
        if (model.environment.bounds && !model.environment.periodic) {
            consider(body, nullptr, "the bounds");
        }
    }
    return lowest;
}

} // namespace

std::optional<Pairing> leastElasticPairing(const Model& model) {
    return lowestPairing(
        model, [](const Surface& surface) { return surface.restitution; },
        [&](const Surface& own, const Surface* other) {
            return other ? model.environment.combineRestitution(own.restitution, other->restitution)
                         : own.restitution;
        });
}

std::optional<Pairing> roughestPairing(const Model& model) {
    std::optional<Pairing> pairing = lowestPairing(
        model, [](const Surface& surface) { return -surface.friction; },
        [](const Surface& own, const Surface* other) {
            return other ? -Environment::combineFriction(own.friction, other->friction) : -0.0;
        });
    if (pairing) {
        pairing->value = -pairing->value;
    }
    return pairing;
}

std::optional<std::string> lossyPairing(const Model& model) {
    if (const auto pairing = leastElasticPairing(model); pairing && pairing->value < 1) {
        return fmt::format("{} meet with a restitution of {:.6g}", pairing->names, pairing->value);
    }
    if (const auto pairing = roughestPairing(model); pairing && pairing->value > 0) {
        return fmt::format("{} meet with a friction of {:.6g}", pairing->names, pairing->value);
    }
    return std::nullopt;
}

} // namespace joule
