#pragma once

#include "core/mechanics/contact/solid.h"

#include <array>
#include <span>
#include <vector>

namespace joule::contact {

struct SolidPair {
    SolidIndex a = 0;
    SolidIndex b = 0;
};

/// Finds the solids that are near each other. Each body has a padded box in a hashed grid with a level for
/// each size, and costs nothing further until it is about to leave that box.
class BroadPhase {
public:
    /// The solids outlive this. A particle is padded as if it had the typical size.
    BroadPhase(std::span<const Solid> solids, std::size_t bodies, double typicalSize);

    /// Renews the boxes of those bodies that could leave theirs within `time`, and lists the pairs whose
    /// boxes meet now and did not before. True if any box was renewed.
    bool update(std::span<const SolidIndex> bodies, double time, std::vector<SolidPair>& newPairs);
    /// Whether the boxes of a pair still meet. A plane comes first.
    bool meet(SolidIndex a, SolidIndex b) const;

private:
    using Cell = glm::vec<3, std::int64_t>;

    struct Entry {
        Region box{.min = Vec3(infinity), .max = Vec3(-infinity)};
        std::uint32_t next = none;
        std::uint32_t key = 0;
        std::uint8_t level = 0;
        bool renewed = false;
    };

    struct Level {
        double inverseCell = 0;
        /// Half the longest edge of any box that has been in it.
        double reach = 0;
        std::vector<SolidIndex> members{};
    };

    Region needs(const Solid& solid, double time) const;
    static std::uint32_t keyOf(const Cell& cell, std::size_t level);
    void insert(SolidIndex body);
    void remove(SolidIndex body);
    void findPairs(SolidIndex body, std::vector<SolidPair>& newPairs) const;

    std::span<const Solid> solids_;
    double typicalSize_;
    double finestCell_ = 0;
    std::vector<Entry> entries_;
    /// Of a renewed entry, its box before.
    std::vector<Region> oldBoxes_;
    std::vector<std::uint32_t> placeInLevel_;
    std::vector<std::uint32_t> buckets_;
    std::vector<Level> levels_;
    std::vector<SolidIndex> renewed_;
    std::vector<std::vector<SolidPair>> found_;
};

} // namespace joule::contact
