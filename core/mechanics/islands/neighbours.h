#pragma once

#include "core/mechanics/collision/broad_phase.h"
#include "core/mechanics/contact/stage.h"

namespace joule::islands {

using contact::Pair;
using contact::Solid;
using contact::SolidIndex;
using contact::Stage;

/// The pairs that may meet within a step. Each body reserves the room that it can reach at its speed, in any
/// direction. The broad phase holds a padded box around that, so that a slow body costs it nothing.
class Neighbours {
public:
    explicit Neighbours(Stage& stage);

    void reserve(std::span<const SolidIndex> bodies, double step);
    /// Whether a body has ended its step outside its room.
    bool hasLeft(SolidIndex body) const;
    void widen(SolidIndex body, double step);
    /// Brings the pairs up to date with the rooms. It moves them in memory.
    void update();

    /// Whether the rooms of two bodies meet.
    bool mayMeet(const Pair& pair) const;
    /// In the order of their fixtures, whatever their history.
    LargeArray<Pair> pairs;

private:
    struct Reach {
        Vec3 centre{0};
        /// How far its centre may go.
        double distance = 0;
        double radius = 0;
    };

    Region boundsOf(const Solid& solid, std::uint32_t fixture) const;
    void place(SolidIndex body, double step);
    bool isNear(const Pair& pair) const;

    Stage& stage_;
    /// False where nothing can ever touch.
    bool any_;
    std::uint32_t firstPlane_;
    BroadPhase broadPhase_;
    std::vector<Region> rooms_;
    std::vector<Reach> reaches_;
    std::vector<BroadPhase::ItemPair> found_;
    LargeArray<Pair> merged_;
    /// By fixture: whether its box has changed since the last update.
    std::vector<std::uint8_t> isPlaced_;
};

} // namespace joule::islands
