#pragma once

#include "core/geometry/form.h"
#include "core/math/twist.h"
#include "core/mechanics/model.h"

#include <cstdint>

namespace joule::contact {

/// Position among the solids: the model's bodies, then the world, the grounds and the walls of the bounds.
using SolidIndex = std::uint32_t;
inline constexpr std::uint32_t none = ~std::uint32_t{0};

inline Twist velocityOf(const BodyState& state) { return {state.velocity, state.angularVelocity}; }

/// A body, ground or wall as the contact method sees it.
struct alignas(64) Solid {
    BodyState state{};
    bool moves = false;
    bool awake = false;
    /// A contact or a link pushed on it in the last slice.
    bool held = false;
    /// It has not moved measurably since its contacts were found.
    bool still = false;
    bool isotropic = true;
    bool planar = false;
    /// A wall of the bounds has no surface of its own.
    bool isWall = false;
    /// Its place in the system that is being solved, and in its island.
    std::uint32_t slot = 0;
    std::uint32_t index = 0;
    /// The best guess at its acceleration, supports included.
    Vec3 expected{0};
    /// Of the sphere around it; infinite for a plane.
    double radius = 0;
    /// The most that turning by a radian moves its surface outwards.
    double turningReach = 0;
    /// Its half thickness, to which all tolerances are relative. A particle has that of what it hangs on.
    double size = infinity;

    double inverseMass = 0;
    double mass = 0;
    /// About any axis, if it is isotropic.
    double moment = 0;
    /// Gravity and the other forces, without contacts and links; and what they alone would do to it.
    Twist load{};
    Twist acceleration{};
    /// With them, over the last slice.
    Vec3 meanAcceleration{0};
    /// In the world's frame. Those of a sphere that turns alike about all axes are not kept up to date.
    Mat3 axes{1};
    Mat3 inverseInertia{0};
    /// Null for the world and for planes.
    const Body* body = nullptr;

    Twist velocity() const { return velocityOf(state); }
    void setVelocity(const Twist& to) {
        state.velocity = to.linear;
        state.angularVelocity = to.angular;
    }
    /// Where free flight at the expected acceleration takes it.
    Pose poseAt(double time) const;
    Twist velocityAt(double time) const { return {state.velocity + expected * time, state.angularVelocity}; }
    /// The most that turning moves its surface towards another, m/s.
    double rimSpeed() const {
        return turningReach > 0 ? glm::length(state.angularVelocity) * turningReach : 0;
    }
    /// The square of the speed that a motion gives its rim.
    double squaredSpeedOf(const Twist& motion) const {
        return lengthSquared(motion.linear) + square(radius) * lengthSquared(motion.angular);
    }
    double kineticEnergy(const BodyState& at) const {
        return isotropic
                   ? (mass * lengthSquared(at.velocity) + moment * lengthSquared(at.angularVelocity)) / 2
                   : joule::kineticEnergy(*body, at);
    }

    void setLoad(const Twist& to) {
        load = to;
        acceleration = {to.linear * inverseMass,
                        to.angular == Vec3(0) ? Vec3(0) : inverseInertia * to.angular};
    }
    /// Takes a state, and brings what follows from its rotation up to date.
    void setState(const BodyState& to);
    /// Moves on without force or torque, keeping energy and angular momentum.
    void fly(double time) {
        if (state.angularVelocity == Vec3(0)) {
            state.position += state.velocity * time;
        } else {
            flyTurning(time);
        }
    }
    /// Moves it and leaves its velocity alone.
    void displace(const Twist& by);

private:
    void flyTurning(double time);
    void followRotation();
};

/// One collider of a solid.
struct Fixture {
    SolidIndex solid = 0;
    /// Whether its frame is the solid's own.
    bool isCentred = true;
    Collider collider{};

    Pose poseAt(const Pose& ofSolid) const { return isCentred ? ofSolid : ofSolid * collider.pose; }
};

/// The distance below which two positions near `place` count as one, for things of this size.
inline double noiseAt(const Vec3& place, double size) {
    constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
    return 1e-9 * size + rounding * (std::abs(place.x) + std::abs(place.y) + std::abs(place.z));
}

} // namespace joule::contact
