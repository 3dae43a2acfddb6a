#pragma once

#include "core/mechanics/islands/sleep.h"

namespace joule::islands {

using contact::Island;

/// Sorts the bodies that are awake into islands: the assemblies that may meet within the step.
class Partition {
public:
    /// It wakes whatever an awake body may meet.
    void build(Stage& stage, Neighbours& neighbours, Sleep& sleep);

    /// In the order of their first bodies. Their pairs are valid until the neighbours are next updated.
    std::span<Island> islands() { return islands_; }
    std::span<const Island> islands() const { return islands_; }
    /// Of all islands.
    std::span<const SolidIndex> bodies() const { return bodies_; }
    /// Of a body that was awake at the last `build`.
    std::uint32_t islandOf(SolidIndex body) const { return islandOf_[body]; }

private:
    DisjointSets sets_;
    /// `none` for what cannot move, or sleeps.
    std::vector<std::uint32_t> islandOf_;
    /// For each assembly its island, and the assemblies that are awake.
    std::vector<std::uint32_t> numbers_;
    std::vector<std::uint32_t> active_;
    std::vector<Island> islands_;
    /// Of each island, where its next body, pair and assembly go.
    std::vector<std::array<std::size_t, 3>> next_;
    std::vector<SolidIndex> bodies_;
    std::vector<Pair*> pairs_;
    std::vector<Assembly*> assemblies_;
};

} // namespace joule::islands
