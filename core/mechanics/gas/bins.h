#pragma once

#include "core/math/linear.h"

#include <glm/common.hpp>

#include <cstdint>
#include <vector>

namespace joule::gas {

/// Finds, among spheres of about one size, those that may be near a point.
class Bins {
public:
    /// For so many spheres up to a radius, with their centres in a region.
    Bins(const Region& region, std::size_t count, double radius);

    void clear();
    void add(std::uint32_t sphere, const Vec3& centre);

    /// Calls `visit(sphere)` for at least those within `reach` of the point, until it returns false.
    /// Returns whether it never did.
    template <class Visit>
    bool allNear(const Vec3& point, double reach, Visit visit) const {
        const Vec3 low = point - (reach + radius_);
        const Vec3 high = point + (reach + radius_);
        const Vec3 gap = glm::max(low - region_.max, region_.min - high);
        if (gap.x > 0 || gap.y > 0 || gap.z > 0) {
            return true;
        }
        const glm::uvec3 first = binOf(low);
        const glm::uvec3 last = binOf(high);
        for (std::uint32_t z = first.z; z <= last.z; ++z) {
            for (std::uint32_t y = first.y; y <= last.y; ++y) {
                for (std::uint32_t x = first.x; x <= last.x; ++x) {
                    for (std::uint32_t at = heads_[indexOf({x, y, z})]; at != none; at = entries_[at].next) {
                        if (!visit(entries_[at].sphere)) {
                            return false;
                        }
                    }
                }
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Entry {
        std::uint32_t sphere;
        std::uint32_t next;
    };

    glm::uvec3 binOf(const Vec3& point) const {
        return glm::clamp((point - region_.min) * binsPerMetre_, Vec3(0), Vec3(count_ - 1U));
    }
    std::size_t indexOf(const glm::uvec3& bin) const { return bin.x + count_.x * (bin.y + count_.y * bin.z); }

    Region region_;
    double radius_;
    double binsPerMetre_;
    glm::uvec3 count_;
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
};

} // namespace joule::gas
