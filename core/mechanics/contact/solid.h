#pragma once

#include "core/mechanics/model.h"

#include <cstdint>
#include <vector>

namespace joule::contact {

/// Position among the solids: the model's bodies, then the world, the grounds and the walls of the bounds.
using SolidIndex = std::uint32_t;
inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// A linear and an angular part, in the world's frame: a velocity, an acceleration or a displacement.
struct Motion {
    Vec3 linear{0};
    Vec3 angular{0};

    Motion operator+(const Motion& other) const { return {linear + other.linear, angular + other.angular}; }
    Motion operator-(const Motion& other) const { return {linear - other.linear, angular - other.angular}; }
    Motion operator*(double factor) const { return {linear * factor, angular * factor}; }
    /// The velocity of the point at `arm` from the centre.
    Vec3 at(const Vec3& arm) const { return linear + glm::cross(angular, arm); }
};

struct Pose {
    Vec3 position{0};
    /// The body's axes as columns. A plane's normal is the second.
    Mat3 axes{1};
};

/// In a pair, the earlier form comes first. A particle is a sphere of radius zero.
enum class Form : std::uint8_t { Plane, Box, Sphere };

/// A body, ground or wall as the contact method sees it.
struct alignas(64) Solid {
    Form form = Form::Sphere;
    bool moves = false;
    bool awake = false;
    /// A contact or a link pushed on it in the last slice.
    bool held = false;
    /// It has not moved measurably since its contacts were found.
    bool still = false;
    /// Its place in the system that is being solved.
    std::uint32_t slot = 0;
    /// Of the sphere around it.
    double radius = 0;
    /// Radius or shortest half edge, to which all tolerances are relative; infinite for particles and planes.
    double size = infinity;
    double inverseMass = 0;
    /// When in this slice it last bounced; negative if it has not.
    double struckAt = -1;
    Motion velocity{};
    /// The best guess at its acceleration, supports included.
    Vec3 expected{0};
    Pose pose{};
    /// In the world's frame.
    Mat3 inverseInertia{0};
    Vec3 halfSize{0};
    /// By gravity and the other forces, without contacts and links.
    Motion acceleration{};
    Quat rotation = noRotation;
    double angle = 0;
    /// One for each axis that it can turn about, else zero.
    Vec3 turns{0};
    Vec3 inertia{0};
    Surface surface{};
    /// A wall of the bounds has no surface of its own.
    bool isWall = false;
    /// Work that contacts and links have taken from it in this slice, J.
    double heat = 0;

    /// Where free flight at the expected acceleration takes it.
    Pose poseAt(double time) const;
    Motion velocityAt(double time) const { return {velocity.linear + expected * time, velocity.angular}; }
    /// The most that turning moves its surface towards another, m/s.
    double rimSpeed() const { return form == Form::Box ? glm::length(velocity.angular) * radius : 0; }

    /// Whether it moves by next to nothing in this time.
    bool isSlow(double time) const {
        const double speedSquared =
            lengthSquared(velocity.linear) + square(radius) * lengthSquared(velocity.angular);
        return speedSquared * square(time) <= square(1e-9 * std::min(size, radius));
    }

    /// Moves on without force or torque, keeping energy and angular momentum.
    void fly(double time);
    /// Moves it and leaves its velocity alone.
    void displace(const Motion& by);
    void setRotation(const Quat& to);
    /// Of spinning at `spin`, about its centre.
    Vec3 spinMomentum(const Vec3& spin) const;
    BodyState state() const;
};

std::vector<Solid> makeSolids(const Model& model, std::span<const BodyState> states);

/// The distance below which two positions near `place` count as one, for things of this size.
inline double noiseAt(const Vec3& place, double size) {
    constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
    return 1e-9 * size + rounding * (std::abs(place.x) + std::abs(place.y) + std::abs(place.z));
}

/// As glm::abs, which branches.
inline Vec3 magnitudes(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// The index of the largest part.
inline int largestAxis(const Vec3& v) { return v.x > v.y ? (v.x > v.z ? 0 : 2) : (v.y > v.z ? 1 : 2); }

/// A unit vector across `normal`; in the x-y plane wherever `normal` is.
inline Vec3 tangentOf(const Vec3& normal) {
    return glm::normalize(std::abs(normal.z) < 0.9 ? Vec3(-normal.y, normal.x, 0)
                                                   : Vec3(0, -normal.z, normal.y));
}

} // namespace joule::contact
