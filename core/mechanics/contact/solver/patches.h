#pragma once

#include "core/geometry/geometry.h"
#include "core/mechanics/contact/solver/batch.h"

#include <tuple>

namespace joule::contact {

/// The impulses or forces of a contact on its second body, in the world's frame.
struct Traction {
    std::array<double, 4> normal{};
    Vec3 friction{0};
    /// Torques: of friction about the normal, and against rolling.
    double twist = 0;
    Vec3 rolling{0};

    double pressed() const { return (normal[0] + normal[1]) + (normal[2] + normal[3]); }
    Traction operator*(double factor) const {
        return {{normal[0] * factor, normal[1] * factor, normal[2] * factor, normal[3] * factor},
                friction * factor,
                twist * factor,
                rolling * factor};
    }
    /// Becomes own × itself + factor × other.
    void mix(double own, const Traction& other, double factor) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < normal.size(); ++i) {
            normal[i] = own * normal[i] + factor * other.normal[i];
        }
        friction = own * friction + factor * other.friction;
        twist = own * twist + factor * other.twist;
        rolling = own * rolling + factor * other.rolling;
    }
};

/// A contact as the solver sees it. Sliding and twisting share one limit: F² + (τ/radius)² ≤ (μ·N)².
struct Patch {
    Vec3 normal{0};
    /// From each body's centre to the centre of pressure.
    std::array<Vec3, 2> arms{};
    /// Of each point, from the centre of pressure.
    std::array<Vec3, 4> offsets{};
    /// The speed at which each point may close; infinite for one that takes no part.
    std::array<double, 4> biases{infinity, infinity, infinity, infinity};
    Vec3 slipBias{0};
    Cone friction{};
    double radius = 0;
    /// The most torque against rolling over the normal force, m.
    double rolling = 0;
    Traction guess{};
    /// The part of the guess that the velocities have had.
    Traction applied{};
};

/// What the layout has to know of a patch.
struct PatchEnds {
    std::array<Slot, 2> slots{};
    Kind kind = Kind::Patch;
    bool rolls = false;
};

/// The most points that a contact has, as far as is known when its code is compiled.
template <std::size_t Count>
using Most = std::integral_constant<std::size_t, Count>;

/// The contacts of a system, in batches for SIMD. They are coloured so that those of one colour share no
/// moving body, and each batch is of one colour. A large system is cut into slabs, which threads solve side
/// by side. Nothing depends on the number of threads.
class Patches {
public:
    explicit Patches(Bodies& bodies) : bodies_(bodies) {}

    /// Gives each patch a lane. `slabOf` has a number below `slabs` for each slot, unless there is one slab.
    void layOut(std::span<const PatchEnds> ends, bool planar, std::size_t slabs = 1,
                std::span<const std::uint8_t> slabOf = {});
    std::size_t size() const { return places_.size(); }
    /// Puts the patch that `fill(most)` gives. Each is put once. Different ones may be put and read on
    /// different threads.
    template <class Fill>
    void put(std::size_t index, const PatchEnds& ends, const Fill& fill);
    Traction impulses(std::size_t index) const;
    void setFriction(std::size_t index, double coefficient);

    void warmStart();
    Change sweep(double momentum);
    /// Whether one sweep solves them exactly: all are round, and no two share a moving body.
    bool areApart() const { return areApart_; }

    /// Adds a group for each patch, and takes the impulses back from those groups, which start at `first`.
    void appendTo(Rows& rows) const;
    void takeFrom(const Rows& rows, std::size_t first);

private:
    struct Place {
        std::uint32_t lane = 0; ///< counted through all batches of its kind
        Kind kind = Kind::Patch;
    };
    template <Kind Own>
    struct Store {
        LargeArray<Batch<Own>> batches;
        std::vector<std::uint8_t> abreast;
        std::vector<BatchRolling> rolling;
    };
    /// Where a slab's batches of each kind start.
    using Starts = std::array<std::uint32_t, kinds>;

    std::uint32_t binOf(const PatchEnds& ends, Kind kind, std::span<const std::uint8_t> slabOf);
    /// Calls `visit(store)` with that of a kind.
    template <class Self, class Visit>
    static decltype(auto) visitStore(Self& self, Kind kind, const Visit& visit) {
        return kind == Kind::Round   ? visit(std::get<2>(self.stores_))
               : kind == Kind::Point ? visit(std::get<1>(self.stores_))
                                     : visit(std::get<0>(self.stores_));
    }
    /// Calls `visit(batch, rolling, lane)` with the place of a patch.
    template <class Self, class Visit>
    static decltype(auto) visit(Self& self, std::size_t index, const Visit& visit) {
        const Place place = self.places_[index];
        return visitStore(self, place.kind, [&](auto& store) {
            const std::size_t batch = place.lane / lanes;
            // A colour's batches are met in their order, and each lane asks for a share of the next.
            constexpr std::size_t share = sizeof(store.batches[0]) / lanes;
            const void* next = &store.batches[std::min(batch + 1, store.batches.size() - 1)];
#pragma GCC unroll 12
            for (std::size_t offset = 0; offset < share; offset += 64) {
                __builtin_prefetch(static_cast<const char*>(next) + place.lane % lanes * share + offset);
            }
            const bool rolls = store.batches[batch].kind != Kind::Round && self.rolls_;
            return visit(store.batches[batch], rolls ? &store.rolling[batch] : nullptr, place.lane % lanes);
        });
    }
    template <class Work>
    void forEachSlab(const Work& work);
    template <Kind Own>
    void putSides(Batch<Own>& batch, std::size_t lane, const PatchEnds& ends, const Patch& patch) const;

    Bodies& bodies_;
    bool planar_ = false;
    bool rolls_ = false;
    bool areApart_ = false;
    std::vector<Place> places_;
    /// The last but one holds the batches between slabs.
    std::vector<Starts> slabs_;
    std::tuple<Store<Kind::Patch>, Store<Kind::Point>, Store<Kind::Round>> stores_;
    /// For each slot, the colours taken by each kind within its slab, and then between slabs.
    std::vector<std::array<std::uint32_t, 2 * kinds>> taken_;
    std::vector<std::uint32_t> next_;
    std::vector<Change> changes_;
};

template <Kind Own>
void Patches::putSides(Batch<Own>& batch, std::size_t lane, const PatchEnds& ends, const Patch& patch) const {
#pragma GCC unroll 2
    for (std::size_t end = 0; end < 2; ++end) {
        const Slot slot = ends.slots[end];
        const MassMatrix& inverse = bodies_.inverseMasses[slot];
        auto& side = batch.sides[end];
        batch.slots[end][lane] = slot;
        side.inverseMass[lane] = inverse.linear[0];
        if constexpr (Own == Kind::Round) {
            const double lever = slot == 0 ? 0 : glm::dot(patch.arms[end], patch.normal);
            side.lever[lane] = lever;
            side.turning[lane] = lever * inverse.angular[0][0];
        } else {
            side.arm.put(lane, slot == 0 ? Vec3(0) : patch.arms[end]);
            side.inverseInertia[0][lane] = inverse.angular[0][0];
            side.inverseInertia[1][lane] = inverse.angular[0][1];
            side.inverseInertia[2][lane] = inverse.angular[0][2];
            side.inverseInertia[3][lane] = inverse.angular[1][1];
            side.inverseInertia[4][lane] = inverse.angular[1][2];
            side.inverseInertia[5][lane] = inverse.angular[2][2];
        }
    }
}

template <class Fill>
void Patches::put(std::size_t index, const PatchEnds& ends, const Fill& fill) {
    visit(*this, index, [&]<Kind Own>(Batch<Own>& batch, BatchRolling* rolling, std::size_t lane) {
        constexpr std::size_t points = Batch<Own>::points;
        const Patch patch = fill(Most<points>{});
        const Vec3 tangent = tangentOf(patch.normal);
        const Vec3 across = glm::cross(patch.normal, tangent);
        const auto putInPlane = [&](auto& values, std::size_t first, const Vec3& vector) {
            values[first][lane] = glm::dot(vector, tangent);
            values[first + 1][lane] = glm::dot(vector, across);
        };
        putSides(batch, lane, ends, patch);
        batch.normal.put(lane, patch.normal);
        batch.tangent.put(lane, tangent);
        batch.frictionCoefficient[lane] = patch.friction.coefficient;
        batch.frictionBase[lane] = patch.friction.base;
        putInPlane(batch.bias, points, patch.slipBias);
        putInPlane(batch.impulse, points, patch.guess.friction);
        putInPlane(batch.last, points, patch.applied.friction);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < points; ++i) {
            const bool acts = patch.biases[i] < infinity;
            batch.bias[i][lane] = acts ? patch.biases[i] : 0;
            batch.mass[i][lane] = acts ? 1 : 0;
            batch.impulse[i][lane] = acts ? patch.guess.normal[i] : 0;
            batch.last[i][lane] = patch.applied.normal[i];
            if constexpr (points > 1) {
                putInPlane(batch.layout, 2 * i, patch.offsets[i]);
            }
        }
        if constexpr (points > 1) {
            const double most = patch.friction.coefficient * patch.guess.pressed();
            const double inverse = patch.radius > 0 ? 1 / patch.radius : 0;
            batch.layout.back()[lane] = patch.radius;
            batch.impulse.back()[lane] = std::clamp(patch.guess.twist * inverse, -most, most);
            batch.last.back()[lane] = patch.applied.twist * inverse;
        }
        if (rolling != nullptr) {
            rolling->coefficient[lane] = patch.rolling;
            rolling->impulse.put(lane, patch.guess.rolling);
            rolling->last.put(lane, patch.applied.rolling);
        }
    });
}

inline Traction Patches::impulses(std::size_t index) const {
    return visit(*this, index,
                 []<Kind Own>(const Batch<Own>& batch, const BatchRolling* rolling, std::size_t lane) {
                     constexpr std::size_t points = Batch<Own>::points;
                     const Vec3 tangent = batch.tangent.at(lane);
                     Traction traction{.friction = tangent * batch.impulse[points][lane] +
                                                   glm::cross(batch.normal.at(lane), tangent) *
                                                       batch.impulse[points + 1][lane],
                                       .rolling = rolling == nullptr ? Vec3(0) : rolling->impulse.at(lane)};
#pragma GCC unroll 4
                     for (std::size_t i = 0; i < points; ++i) {
                         traction.normal[i] = batch.impulse[i][lane];
                     }
                     if constexpr (points > 1) {
                         traction.twist = batch.impulse[points + 2][lane] * batch.layout.back()[lane];
                     }
                     return traction;
                 });
}

} // namespace joule::contact
