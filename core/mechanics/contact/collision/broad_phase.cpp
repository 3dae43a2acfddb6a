#include "core/mechanics/contact/collision/broad_phase.h"

#include "core/mechanics/contact/parallel.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace joule::contact {
namespace {

constexpr std::size_t mostLevels = 200;
/// Around a body, in its sizes: what it needs clear, and what it is given to move in.
constexpr double clearance = 0.02;
constexpr double padding = 0.12;

bool overlap(const Region& a, const Region& b) {
    return (int{a.min.x <= b.max.x} & int{b.min.x <= a.max.x} & int{a.min.y <= b.max.y} &
            int{b.min.y <= a.max.y} & int{a.min.z <= b.max.z} & int{b.min.z <= a.max.z}) != 0;
}

bool reaches(const Region& box, const Solid& plane) {
    const Vec3& normal = plane.pose.axes[1];
    return box.min.x <= box.max.x && glm::dot(normal, box.centre() - plane.pose.position) <=
                                         glm::dot(magnitudes(normal), box.size()) / 2;
}

double longestEdge(const Region& box) {
    const Vec3 size = box.size();
    return std::max({size.x, size.y, size.z});
}

glm::vec<3, std::int64_t> cellOf(const Vec3& place, double inverseCell) {
    return glm::floor(glm::clamp(place * inverseCell, -1e18, 1e18));
}

} // namespace

BroadPhase::BroadPhase(std::span<const Solid> solids, std::size_t bodies, double typicalSize)
    : solids_(solids), typicalSize_(typicalSize), entries_(bodies), oldBoxes_(bodies), placeInLevel_(bodies),
      buckets_(std::bit_ceil(4 * bodies + 1), none) {
    double smallest = typicalSize;
    for (const Solid& solid : solids.first(bodies)) {
        smallest = solid.radius > 0 ? std::min(smallest, solid.radius) : smallest;
    }
    finestCell_ = 3.6 * smallest;
}

Region BroadPhase::needs(const Solid& solid, double time) const {
    const Mat3& axes = solid.pose.axes;
    Vec3 half(solid.radius);
    if (solid.form == Form::Box) {
        half = Mat3(magnitudes(axes[0]), magnitudes(axes[1]), magnitudes(axes[2])) * solid.halfSize;
        half += std::min(solid.rimSpeed() * time, solid.radius);
    }
    // A support may give way or a flight may end, so this allows for both no acceleration and all of it.
    const Vec3 coast = solid.velocity.linear * time;
    const Vec3 fall = solid.acceleration.linear * (square(time) / 2);
    half += clearance * (solid.radius > 0 ? solid.size : typicalSize_);
    const Vec3 zero(0);
    return {.min = solid.pose.position - half + glm::min(coast, zero) + glm::min(fall, zero),
            .max = solid.pose.position + half + glm::max(coast, zero) + glm::max(fall, zero)};
}

// Cells along x get keys in a row, so that a search reads neighbouring buckets.
std::uint32_t BroadPhase::keyOf(const Cell& cell, std::size_t level) {
    const std::uint64_t row = static_cast<std::uint64_t>(cell.y) * 0x9E3779B97F4A7C15U +
                              static_cast<std::uint64_t>(cell.z) * 0xC2B2AE3D27D4EB4FU +
                              level * 0x165667B19E3779F9U;
    return static_cast<std::uint32_t>((row >> 32U) + static_cast<std::uint64_t>(cell.x));
}

void BroadPhase::insert(SolidIndex body) {
    Entry& entry = entries_[body];
    const double edge = longestEdge(entry.box);
    std::size_t level = 0;
    double cell = finestCell_;
    while (cell < edge && level < mostLevels) {
        cell *= 2;
        ++level;
    }
    while (levels_.size() <= level) {
        levels_.push_back({.inverseCell = std::ldexp(1 / finestCell_, -static_cast<int>(levels_.size()))});
    }
    Level& home = levels_[level];
    home.reach = std::max(home.reach, edge / 2);
    placeInLevel_[body] = static_cast<std::uint32_t>(home.members.size());
    home.members.push_back(body);
    entry.level = static_cast<std::uint8_t>(level);
    entry.key = keyOf(cellOf(entry.box.centre(), home.inverseCell), level);
    entry.next = std::exchange(buckets_[entry.key & (buckets_.size() - 1)], body);
}

void BroadPhase::remove(SolidIndex body) {
    const Entry& entry = entries_[body];
    std::uint32_t* link = &buckets_[entry.key & (buckets_.size() - 1)];
    while (*link != body) {
        link = &entries_[*link].next;
    }
    *link = entry.next;
    std::vector<SolidIndex>& members = levels_[entry.level].members;
    members[placeInLevel_[body]] = members.back();
    placeInLevel_[members.back()] = placeInLevel_[body];
    members.pop_back();
}

void BroadPhase::findPairs(SolidIndex body, std::vector<SolidPair>& newPairs) const {
    const Region& box = entries_[body].box;
    const Region& oldBox = oldBoxes_[body];
    const auto test = [&](SolidIndex other) {
        const Entry& entry = entries_[other];
        if (overlap(box, entry.box) && (!entry.renewed || other < body) &&
            !overlap(oldBox, entry.renewed ? oldBoxes_[other] : entry.box)) {
            newPairs.push_back({other, body});
        }
    };
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        const Level& level = levels_[index];
        if (level.members.empty()) {
            continue;
        }
        const Cell low = cellOf(box.min - level.reach, level.inverseCell);
        const Cell high = cellOf(box.max + level.reach, level.inverseCell);
        const Vec3 cells(high - low + Cell(1));
        if (!(cells.x * cells.y * cells.z < static_cast<double>(level.members.size()))) {
            std::ranges::for_each(level.members, test);
            continue;
        }
        for (Cell cell = low; cell.z <= high.z; ++cell.z) {
            for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
                const std::uint32_t first = keyOf(cell, index);
                const auto width = static_cast<std::uint32_t>(cells.x);
                for (std::uint32_t key = first; key != first + width; ++key) {
                    for (auto i = buckets_[key & (buckets_.size() - 1)]; i != none; i = entries_[i].next) {
                        if (entries_[i].key == key && entries_[i].level == index) {
                            test(i);
                        }
                    }
                }
            }
        }
    }
    for (auto plane = static_cast<SolidIndex>(entries_.size() + 1); plane < solids_.size(); ++plane) {
        if (reaches(box, solids_[plane]) && !reaches(oldBox, solids_[plane])) {
            newPairs.push_back({plane, body});
        }
    }
}

bool BroadPhase::update(std::span<const SolidIndex> bodies, double time, std::vector<SolidPair>& newPairs) {
    newPairs.clear();
    renewed_.clear();
    for (const SolidIndex body : bodies) {
        const Solid& solid = solids_[body];
        Entry& entry = entries_[body];
        const Region needed = needs(solid, time);
        if (entry.box.contains(needed.min) && entry.box.contains(needed.max)) {
            continue;
        }
        if (entry.box.min.x <= entry.box.max.x) {
            remove(body);
        }
        const double size = solid.radius > 0 ? solid.size : typicalSize_;
        const Vec3 ahead = glm::clamp(solid.velocity.linear * (3 * time), -size / 2, size / 2);
        oldBoxes_[body] = entry.box;
        entry.box = {.min = needed.min - padding * size + glm::min(ahead, Vec3(0)),
                     .max = needed.max + padding * size + glm::max(ahead, Vec3(0))};
        entry.renewed = true;
        insert(body);
        renewed_.push_back(body);
    }

    constexpr std::size_t grain = 128;
    found_.resize(std::max(found_.size(), renewed_.size() / grain + 1));
    inChunks(renewed_.size(), grain, [this](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            findPairs(renewed_[i], found_[begin / grain]);
        }
    });
    for (std::vector<SolidPair>& pairs : found_) {
        newPairs.insert(newPairs.end(), pairs.begin(), pairs.end());
        pairs.clear();
    }
    for (const SolidIndex body : renewed_) {
        entries_[body].renewed = false;
    }
    return !renewed_.empty();
}

bool BroadPhase::meet(SolidIndex a, SolidIndex b) const {
    return a < entries_.size() ? overlap(entries_[a].box, entries_[b].box)
                               : reaches(entries_[b].box, solids_[a]);
}

} // namespace joule::contact
