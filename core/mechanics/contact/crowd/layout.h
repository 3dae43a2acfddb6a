#pragma once

#include "core/mechanics/contact/crowd/batch.h"
#include "core/mechanics/contact/stage.h"

#include <vector>

namespace joule::contact::crowd {

/// Indices from `begin` up to `end`.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
};

/// A slab of the crowd, which one thread can solve while others solve theirs.
struct Slab {
    /// Its first place stands for everything that cannot move.
    Range places{};
    Range patches{};
    Range points{};
    /// The most that the last iteration changed a velocity by, m/s.
    double residual = 0;
};

/// Gives each body of a crowd a place, and each contact a lane of a batch. The contacts within a slab are
/// coloured so that those of one colour share no moving body, and each batch is of one colour.
/// Nothing here depends on the number of threads.
class Layout {
public:
    void build(const Stage& stage, const Island& crowd);

    /// The last has no bodies, and holds the contacts between slabs.
    std::vector<Slab> slabs;
    /// For each solid; `none` if it cannot move.
    std::vector<std::uint32_t> placeOf;
    /// For each place; `none` for the first of a slab.
    std::vector<SolidIndex> bodyAt;
    /// For each lane of each batch; null where a batch is not full.
    std::vector<Contact*> patchLanes;
    std::vector<Contact*> pointLanes;

private:
    void cutIntoSlabs(const Stage& stage, const Island& crowd);
    std::uint32_t binOf(const Touch& touch);

    std::vector<double> samples_;
    std::vector<std::uint8_t> slabOf_;
    /// For each place, the colours taken by patches and by points, within its slab and between slabs.
    std::vector<std::array<std::uint32_t, 4>> taken_;
    std::vector<std::uint32_t> bins_;
    std::vector<std::size_t> next_;
};

} // namespace joule::contact::crowd
