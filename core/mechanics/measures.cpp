#include "core/mechanics/measures.h"

#include <algorithm>

namespace joule {

std::optional<double> readLedger(const World& world, Measure what) {
    const Ledger& ledger = world.ledger;
    switch (what) {
    case Measure::Dissipated:
        return ledger.dissipated;
    case Measure::Supplied:
        return ledger.supplied;
    case Measure::Collisions:
        return static_cast<double>(ledger.collisions);
    case Measure::Pressure:
        return world.model.environment.periodic ? ledger.virial : ledger.wallImpulse;
    default:
        return std::nullopt;
    }
}

ContactSums::ContactSums(const Model& model)
    : bodies_(model.bodies.size()),
      up_(model.environment.gravity == Vec3(0) ? Vec3(0) : -glm::normalize(model.environment.gravity)) {}

void ContactSums::add(BodyIndex body, const Vec3& push) {
    if (body < bodies_) {
        sums_.resize(bodies_);
        sums_[body].total += push;
        sums_[body].support += std::max(0.0, glm::dot(push, up_));
    }
}

double ContactSums::read(Measure what, std::size_t body) const {
    if (what == Measure::ContactSupport) {
        return sums_.empty() ? 0 : sums_[body].support;
    }
    return partOf(total(body), what, Measure::ContactForceX);
}

} // namespace joule
