#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

/// The data of the SIMD solver. It is in floats, and in units that make a typical size, mass and substep 1.
namespace joule::contact::crowd {

inline constexpr std::size_t lanes = 8;

/// One number of each of the contacts in a batch.
using Lane = std::array<float, lanes>;
using Lane3 = std::array<Lane, 3>;
/// A symmetric matrix: xx, xy, xz, yy, yz, zz.
using Lane6 = std::array<Lane, 6>;

/// A body's velocity or displacement: three linear parts, a zero, three angular parts, a zero.
struct alignas(32) Twist {
    std::array<float, 8> parts{};
};

struct BatchPoint {
    /// At the start of the slice, and now.
    Lane startGap;
    Lane gap;
    Lane mass;
    Lane impulse;
};

/// What a manifold has more than a single point: it can tilt and twist.
struct BatchPatch {
    /// Of each point from the patch's centre, along the tangent and across it.
    std::array<Lane, 4> x;
    std::array<Lane, 4> y;
    Lane radius;
    Lane twist;
};

struct NoPatch {};

/// Contacts that share no moving body, side by side. All is worked out at the centre of each patch, in its
/// frame: the points push along the normal and tilt about the two tangents; friction slides and twists.
template <std::size_t Points>
struct alignas(32) Batch {
    static constexpr std::size_t pushes = Points == 1 ? 1 : 3;
    static constexpr std::size_t rubs = Points == 1 ? 2 : 3;

    std::array<std::uint32_t, lanes> a;
    std::array<std::uint32_t, lanes> b;
    Lane3 normal;
    Lane3 tangent;
    Lane3 armA;
    Lane3 armB;
    Lane inverseMassA;
    Lane inverseMassB;
    Lane6 inverseInertiaA;
    Lane6 inverseInertiaB;
    Lane friction;
    Lane frictionMass;
    std::array<Lane, 2> slide;
    std::array<BatchPoint, Points> points;
    /// How the speeds of pushing, and those of rubbing, answer to pushing.
    std::array<Lane, (pushes + 1) * pushes / 2> pushByPush;
    std::array<Lane, rubs * pushes> rubByPush;
    /// Over all substeps: the impulse along the normal, the tangent and across.
    Lane3 total;
    [[no_unique_address]] std::conditional_t<Points == 1, NoPatch, BatchPatch> patch;
};

enum class Pass : std::uint8_t {
    Start, ///< works out the masses, and applies the impulses that the batches come with
    Push,  ///< solves with soft contacts, which push overlaps out
    Relax, ///< takes the gaps from the displacements, and solves without that push
};

/// A run of batches, and what they act on.
struct Work {
    std::span<Batch<4>> patches;
    std::span<Batch<1>> points;
    Twist* velocities = nullptr;
    const Twist* displacements = nullptr;
    float inverseSubstep = 1;
    /// Of a soft contact: its speed of pushing for each unit of overlap, and the share of its impulse that
    /// it lets go of in each solve.
    float pushRate = 0;
    float leak = 0;
    /// Zero in a planar world.
    float freedomZ = 1;
    /// One contact at a time, for comparison. The results are the same.
    bool scalar = false;
};

/// With the widest instructions that the processor has.
void run(Pass pass, const Work& work);

} // namespace joule::contact::crowd
