#include "core/mechanics/contact/crowd/layout.h"

#include <algorithm>
#include <bit>

namespace joule::contact::crowd {
namespace {

/// One more than a mask has bits: contacts of a body that has used them all up get a batch each.
constexpr std::uint32_t colours = 33;
constexpr std::size_t mostSlabs = 16;

} // namespace

void Layout::cutIntoSlabs(const Stage& stage, const Island& crowd) {
    std::size_t count = 1;
    for (std::size_t needed = 1500; crowd.touches.size() >= needed && count < mostSlabs; needed *= 6) {
        count *= 2;
    }
    const std::size_t stride = crowd.bodies.size() / 256 + 1;
    const auto sampled = [&](std::size_t i) -> const Vec3& {
        return stage.solids[crowd.bodies[i]].pose.position;
    };
    Region extent{.min = sampled(0), .max = sampled(0)};
    for (std::size_t i = 0; i < crowd.bodies.size(); i += stride) {
        extent = {.min = glm::min(extent.min, sampled(i)), .max = glm::max(extent.max, sampled(i))};
    }
    const Vec3 size = extent.size() * Vec3(1.2, 1, 1.1); // so that a cube-shaped pile does not keep changing
    const int axis = largestAxis(size);
    samples_.clear();
    for (std::size_t i = 0; i < crowd.bodies.size(); i += stride) {
        samples_.push_back(sampled(i)[axis]);
    }
    std::ranges::sort(samples_);
    std::array<double, mostSlabs> cuts{};
    for (std::size_t i = 1; i < count; ++i) {
        // A little off the body itself, whose neighbours in a regular pile would hop from side to side.
        cuts[i] = samples_[i * samples_.size() / count] + 0.37 * stage.typicalSize;
    }

    slabs.assign(count + 1, Slab{.places = {.begin = 0, .end = 1}});
    for (const SolidIndex body : crowd.bodies) {
        const double along = stage.solids[body].pose.position[axis];
        std::size_t slab = 0;
        for (std::size_t i = 1; i < count; ++i) {
            slab += along > cuts[i] ? 1U : 0U;
        }
        slabOf_[body] = static_cast<std::uint8_t>(slab);
        ++slabs[slab].places.end;
    }
    std::size_t places = 0;
    for (Slab& slab : slabs) {
        const std::size_t begin = std::exchange(places, places + slab.places.size());
        slab.places = {.begin = begin, .end = begin + 1};
    }
    bodyAt.assign(places, none);
    for (const SolidIndex body : crowd.bodies) {
        placeOf[body] = static_cast<std::uint32_t>(slabs[slabOf_[body]].places.end++);
        bodyAt[placeOf[body]] = body;
    }
}

/// Bins are in the order of slab, kind and colour.
std::uint32_t Layout::binOf(const Touch& touch) {
    const SolidIndex a = placeOf[touch.a] == none ? touch.b : touch.a;
    const SolidIndex b = placeOf[touch.b] == none ? touch.a : touch.b;
    const bool between = slabOf_[a] != slabOf_[b];
    const std::size_t slab = between ? slabs.size() - 1 : slabOf_[a];
    const std::size_t kind = touch.onePoint ? 1 : 0;
    std::uint32_t& takenA = taken_[placeOf[a]][kind + (between ? 2 : 0)];
    std::uint32_t& takenB = taken_[placeOf[b]][kind + (between ? 2 : 0)];
    const std::uint32_t both = takenA | takenB;
    const std::uint32_t lowestFree = ~both & (both + 1);
    takenA |= lowestFree;
    takenB |= lowestFree;
    return static_cast<std::uint32_t>(2 * slab + kind) * colours +
           static_cast<std::uint32_t>(std::countr_one(both));
}

void Layout::build(const Stage& stage, const Island& crowd) {
    placeOf.resize(stage.solids.size(), none);
    slabOf_.resize(stage.solids.size());
    cutIntoSlabs(stage, crowd);

    taken_.assign(bodyAt.size(), {});
    next_.assign(2 * slabs.size() * colours, 0);
    bins_.resize(crowd.touches.size());
    const auto spacing = [](std::size_t bin) { return bin % colours == colours - 1 ? lanes : 1; };
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        bins_[i] = binOf(crowd.touches[i]);
        next_[bins_[i]] += spacing(bins_[i]);
    }

    std::array<std::size_t, 2> batches{};
    for (std::size_t bin = 0; bin < next_.size(); ++bin) {
        const std::size_t kind = bin / colours % 2;
        Slab& slab = slabs[bin / colours / 2];
        Range& range = kind == 0 ? slab.patches : slab.points;
        range.begin = bin % colours == 0 ? batches[kind] : range.begin;
        const std::size_t count = std::exchange(next_[bin], batches[kind] * lanes);
        range.end = batches[kind] += (count + lanes - 1) / lanes;
    }
    patchLanes.assign(batches[0] * lanes, nullptr);
    pointLanes.assign(batches[1] * lanes, nullptr);
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        const Touch& touch = crowd.touches[i];
        (touch.onePoint ? pointLanes : patchLanes)[next_[bins_[i]]] = touch.contact;
        next_[bins_[i]] += spacing(bins_[i]);
    }
}

} // namespace joule::contact::crowd
