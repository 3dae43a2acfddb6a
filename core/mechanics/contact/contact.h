#pragma once

#include "core/mechanics/collision/narrow_phase.h"
#include "core/mechanics/contact/solid.h"
#include "core/mechanics/contact/solver/patches.h"

namespace joule::contact {

/// A manifold between two solids, with its arms from the second's centre.
struct Touch {
    Manifold manifold{};
    /// From the first's centre to the second's.
    Vec3 offset{0};
};

/// What is known of a point of a contact. Rates are those of its gap.
struct Point {
    /// From the centre of the second solid.
    Vec3 arm{0};
    /// Negative in an overlap.
    double gap = 0;
    /// How far it may close in the coming slice, which makes it a speculative contact; infinite if an impact
    /// is to stop it.
    double room = 0;
    /// At the start of the slice, and after the first kick. That is NaN for a point that has come up since.
    double startRate = 0;
    double midRate = 0;
    /// J̇·v: as the last slice found it, and as far as the one before agrees.
    double lastCurvature = 0;
    double curvature = 0;
};

/// What is kept of two colliders from one slice to the next. Forces are those on `b`. A pile has so many that
/// passes over them wait on memory, so what the short ones read comes first, and a lone point's data is
/// together.
struct alignas(64) Contact {
    SolidIndex a = 0;
    SolidIndex b = 0;
    /// Of its solids in the system that it was last put in.
    std::array<Slot, 2> slots{};
    std::uint32_t count = 0;
    /// What it is to the solver while it has one point.
    Kind kindOfPoint = Kind::Point;
    bool rolls = false;
    /// It pushed in the last slice.
    bool loaded = false;
    bool slides = false;
    bool isDisc = false;
    /// Both were still when its points were found.
    bool settled = false;

    /// In this slice: it has pushed in the first kick, and takes part in the second; a point has been struck,
    /// and hard enough to count as a collision; the surfaces slip.
    bool pushes = false;
    bool isClosed = false;
    bool strikes = false;
    bool counts = false;
    bool rubs = false;
    /// Of the smaller solid.
    double size = 0;
    double smallestGap = infinity;
    /// The deepest overlap at the start of the slice.
    double startDepth = 0;
    /// What it has taken from the bodies in this slice, J.
    double work = 0;

    /// Means over the step, impacts included.
    Vec3 meanNormal{0};
    Vec3 meanFriction{0};
    /// The mean over the last slice, from which the next solve starts.
    Traction force{};
    /// Of this slice's first kick, and once the second is measured, of both.
    Traction impulses{};
    /// From `a` to `b`.
    Vec3 normal{0, 1, 0};
    Vec3 offset{0};
    /// Friction acts at the centre of pressure, and against twist with this lever.
    Vec3 centre{0};
    double radius = 0;
    /// The two surfaces together. `rollingResistance` is a length here: the most torque over the force.
    Surface surface{};
    /// When in the slice it is next struck, and how fast; infinite if it is not.
    double impactTime = infinity;
    double impactSpeed = 0;
    /// The square of the speed at which it slips and twists at the start of the slice.
    double startRubbing = 0;
    /// As for a point, of the slip at the centre.
    Vec3 startSlip{0};
    Vec3 midSlip{0};
    Vec3 lastSlipCurvature{0};
    Vec3 slipCurvature{0};
    std::array<Point, 4> items{};
    /// The shares of several points in the load, from which `centre` and `radius` were found.
    std::array<double, 4> shares{};
    /// The classic schemes keep friction point by point.
    std::array<glm::vec3, 4> pointFriction{};

    std::span<Point> points() { return {items.data(), count}; }
    std::span<const Point> points() const { return {items.data(), count}; }
    /// `count`, which is a constant in the code for lone points.
    std::size_t countUpTo(std::size_t most) const { return most == 1 ? 1 : count; }

    /// The velocity of `b` against `a` at the centre of `b`.
    Twist relative(const Twist& ofA, const Twist& ofB) const {
        return {ofB.linear - ofA.at(offset), ofB.angular - ofA.angular};
    }
    double rateAt(const Point& point, const Twist& motion) const {
        return glm::dot(normal, motion.at(point.arm));
    }
    Vec3 slipOf(const Twist& motion) const {
        const Vec3 velocity = motion.at(centre);
        return velocity - glm::dot(velocity, normal) * normal;
    }
    /// The work of these impulses at this relative motion.
    double workOf(const Traction& given, const Twist& motion) const;
    double frictionCoefficient() const {
        return slides ? surface.friction : std::max(surface.friction, surface.staticFriction);
    }

    /// Takes new points, each of which inherits from the old ones that are nearest to it.
    void renew(const Touch& touch);
    /// The same for one that has one point and keeps it. False, and nothing done, if its normal has jumped.
    bool movePoint(const Vec3& newNormal, const Manifold::Point& point, const Vec3& newOffset) {
        if (!(glm::dot(newNormal, normal) > sameNormal)) {
            return false;
        }
        normal = newNormal;
        offset = newOffset;
        items[0].arm = point.arm;
        smallestGap = items[0].gap = point.gap;
        return true;
    }
    /// Finds `centre` and `radius` for these loads on the points, of which one at least is positive.
    /// Returns how far that has moved the centre among the points.
    Vec3 locate(const std::array<double, 4>& loads, std::size_t most = 4) {
        centre = items[0].arm;
        radius = 0;
        return countUpTo(most) == 1 ? Vec3(0) : spread(loads);
    }
    /// Its geometry and friction, with no point acting yet.
    Patch patch(std::size_t most) const {
        Patch patch{.normal = normal,
                    .arms = {centre + offset, centre},
                    .friction = {.coefficient = frictionCoefficient()},
                    .radius = radius,
                    .rolling = surface.rollingResistance};
        for (std::size_t i = 0; countUpTo(most) > 1 && i < count; ++i) {
            patch.offsets[i] = items[i].arm - centre;
        }
        return patch;
    }
    void book(const Traction& given, double perStep) {
        meanNormal += normal * (given.pressed() * perStep);
        meanFriction += given.friction * perStep;
    }

private:
    /// The cosine within which a normal is the one that it was.
    static constexpr double sameNormal = 0.95;

    Vec3 spread(const std::array<double, 4>& loads);
};

/// The smaller of two, or zero where their signs differ: what two slices in a row agree on is no impact.
inline double minmod(double a, double b) { return std::max(std::min(a, b), std::min(std::max(a, b), 0.0)); }
inline Vec3 minmod(const Vec3& a, const Vec3& b) {
    return {minmod(a.x, b.x), minmod(a.y, b.y), minmod(a.z, b.z)};
}

} // namespace joule::contact
