#include "core/mechanics/contact/solid.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// The turn by a rotation vector.
Quat turnBy(const Vec3& angles) {
    const double x = lengthSquared(angles) / 4;
    if (x < 4e-3) { // the series is exact to rounding here
        return {1 - x / 2 * (1 - x / 12 * (1 - x / 30 * (1 - x / 56))),
                angles * (0.5 * (1 - x / 6 * (1 - x / 20 * (1 - x / 42 * (1 - x / 72)))))};
    }
    const double half = std::sqrt(x);
    return {std::cos(half), angles * (std::sin(half) / (2 * half))};
}

/// Euler's equations by the implicit midpoint rule, with the Cayley turn that goes with it. Together they
/// keep energy and angular momentum exactly, for any step; stretching the step by tan(θ/2)/(θ/2) makes a
/// steady spin turn by the right angle too.
void tumble(const Body& body, double time, Quat& rotation, Vec3& spin) {
    const double x = lengthSquared(spin * time) / 4;
    const double half = time / 2 * (1 + x / 3 * (1 + x * 0.4 * (1 + x * 17 / 42 * (1 + x * 62 / 153))));
    const Vec3& inertia = body.inertia;
    const Vec3 gain = half * body.inverseInertia *
                      Vec3(inertia.y - inertia.z, inertia.z - inertia.x, inertia.x - inertia.y);
    Vec3 middle = spin;
    for (int i = 0; i < 30; ++i) {
        const Vec3 last = middle;
        middle.x = spin.x + gain.x * middle.y * middle.z;
        middle.y = spin.y + gain.y * middle.z * middle.x;
        middle.z = spin.z + gain.z * middle.x * middle.y;
        if (lengthSquared(middle - last) <= 1e-28 * lengthSquared(middle)) {
            break;
        }
    }
    rotation = rotation * Quat(1, middle * half);
    spin = 2.0 * middle - spin;
}

} // namespace

Pose Solid::poseAt(double time) const {
    if (time == 0 || !moves) {
        return {state.position, axes};
    }
    return {state.position + time * (state.velocity + time / 2 * expected),
            turningReach > 0 ? glm::mat3_cast(turnBy(state.angularVelocity * time) * state.rotation) : axes};
}

void Solid::setState(const BodyState& to) {
    state = to;
    followRotation();
}

void Solid::followRotation() {
    if (turningReach > 0 || !isotropic) {
        axes = glm::mat3_cast(state.rotation);
    }
    if (!isotropic && !planar) {
        const Mat3 own =
            body->principalAxes == noRotation ? axes : glm::mat3_cast(state.rotation * body->principalAxes);
        const Vec3& inverse = body->inverseInertia;
        inverseInertia =
            Mat3(own[0] * inverse.x, own[1] * inverse.y, own[2] * inverse.z) * glm::transpose(own);
    }
}

void Solid::flyTurning(double time) {
    if (isotropic || planar) {
        displace(velocity() * time);
        return;
    }
    constexpr double largestTurn = 0.25;
    const double parts = std::min(std::ceil(glm::length(state.angularVelocity * time) / largestTurn), 1e5);
    Quat frame = state.rotation * body->principalAxes;
    Vec3 ownSpin = glm::conjugate(frame) * state.angularVelocity;
    for (int part = 0; part < parts; ++part) {
        tumble(*body, time / parts, frame, ownSpin);
        frame = glm::normalize(frame);
    }
    const Vec3 spin = frame * ownSpin;
    state.rotation = frame * glm::conjugate(body->principalAxes);
    state.angle += time * (state.angularVelocity.z + spin.z) / 2;
    state.angularVelocity = spin;
    state.position += time * state.velocity;
    followRotation();
}

void Solid::displace(const Twist& by) {
    state.position += by.linear;
    if (by.angular != Vec3(0)) {
        state.angle += by.angular.z;
        const Quat turned = turnBy(by.angular) * state.rotation;
        state.rotation =
            turned * (1.5 - 0.5 * glm::dot(turned, turned)); // one Newton step back to unit length
    }
    followRotation();
}

} // namespace joule::contact
