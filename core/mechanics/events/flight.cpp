#include "core/mechanics/events/flight.h"

namespace joule::events {

double distanceFlown(const Vec3& velocity, const Vec3& gravity, double duration) {
    const double gainSquared = lengthSquared(gravity) * square(duration);
    if (gainSquared <= 1e-8 * lengthSquared(velocity)) {
        return glm::length(velocity + gravity * (duration / 2)) * duration;
    }
    // ∫ √(across² + along²) d(along) / g
    const double g = glm::length(gravity);
    const double along = glm::dot(velocity, gravity) / g;
    const double across = glm::length(velocity - gravity * (along / g));
    const auto primitive = [&](double speed) {
        const double bend = across > 1e-9 * std::abs(speed) ? square(across) * std::asinh(speed / across) : 0;
        return (speed * std::sqrt(square(speed) + square(across)) + bend) / (2 * g);
    };
    return primitive(along + g * duration) - primitive(along);
}

} // namespace joule::events
