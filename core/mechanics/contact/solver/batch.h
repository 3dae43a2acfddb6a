#pragma once

#include "core/mechanics/contact/solver/rows.h"

#include <type_traits>
#include <variant>

namespace joule::contact {

/// One vector of each of the contacts in a batch.
struct alignas(32) Wide3 {
    Wide x, y, z;

    Vec3 at(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void put(std::size_t lane, const Vec3& v) {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
};

/// A batch holds contacts of one kind. Each kind is a cheaper case of the one before.
enum class Kind : std::uint8_t {
    Patch, ///< up to four points
    Point,
    Round ///< a point whose normal goes through the centres of bodies that turn alike about all axes
};
inline constexpr std::size_t kinds = 3;

/// One of the two bodies of each contact.
struct BatchSide {
    /// From its centre to the centre of pressure.
    Wide3 arm;
    Wide inverseMass;
    /// xx, xy, xz, yy, yz, zz
    std::array<Wide, 6> inverseInertia;
};

struct alignas(32) RoundSide {
    /// The arm along the normal.
    Wide lever;
    Wide inverseMass;
    /// The lever over the moment of inertia.
    Wide turning;
};

/// Rolling resistance: a torque of at most `coefficient` times the normal force.
struct BatchRolling {
    Wide coefficient;
    Wide3 impulse;
    Wide3 last;
};

/// Contacts that share no moving body, side by side. All is worked out at each one's centre of pressure, in
/// its frame: the points push along the normal and tilt about the two tangents; friction slides and twists.
template <Kind Own>
struct alignas(32) Batch {
    static constexpr Kind kind = Own;
    static constexpr std::size_t points = Own == Kind::Patch ? 4 : 1;
    /// Friction has two rows, and a third where it can twist.
    static constexpr std::size_t rows = points + (points == 1 ? 2 : 3);

    std::array<std::array<Slot, lanes>, 2> slots;
    Wide3 normal;
    Wide3 tangent;
    std::array<std::conditional_t<Own == Kind::Round, RoundSide, BatchSide>, 2> sides;
    /// The friction impulse is at most base + coefficient × the normal one.
    Wide frictionCoefficient;
    Wide frictionBase;
    /// The points, then friction, as in `SolverRow`.
    std::array<Wide, rows> impulse;
    std::array<Wide, rows> last;
    std::array<Wide, points + 2> bias;
    /// Of each point: before the start, 1 if it is there; then its effective mass. Friction's comes last.
    std::array<Wide, points + 1> mass;
    /// How the rate of each row answers to an impulse at each point.
    std::array<std::array<Wide, Own == Kind::Round ? 1 : rows>, points> coupling;
    /// Of each point from the centre, along the tangent and across it; then the lever of twisting friction.
    [[no_unique_address]] std::conditional_t<points == 1, std::monostate, std::array<Wide, 2 * points + 1>>
        layout;

    Vec3 arm(std::size_t end, std::size_t lane) const {
        if constexpr (Own == Kind::Round) {
            return normal.at(lane) * sides[end].lever[lane];
        } else {
            return sides[end].arm.at(lane);
        }
    }
};

/// A sweep works on up to so many batches of one colour at once, since each waits long for its own results.
inline constexpr std::size_t mostAbreast = 4;

/// A run of batches of one kind.
template <Kind Own>
struct Batches {
    std::span<Batch<Own>> contacts;
    /// For each batch, how many from it on are of its colour, up to `mostAbreast`.
    const std::uint8_t* abreast = nullptr;
    /// One for each batch; null if nothing resists rolling.
    BatchRolling* rolling = nullptr;
};

/// Finds the effective masses, and applies what the velocities have not had of the impulses.
template <Kind Own>
void warmStart(Batches<Own> batches, Six* velocities, bool planar);

/// One pass of projected Gauss-Seidel. The impulses first go on by `momentum` times their last change, which
/// the velocities have had already.
template <Kind Own>
Change sweep(Batches<Own> batches, Six* velocities, bool planar, double momentum);

} // namespace joule::contact
