#include "core/mechanics/gas/bins.h"

#include <algorithm>
#include <utility>

namespace joule::gas {

Bins::Bins(const Region& region, std::size_t count, double radius) : region_(region), radius_(radius) {
    const Vec3 size = region.size();
    const auto binsFor = [&](double edge) { return glm::max(glm::ceil(size / edge), 1.0); };
    double edge = std::max({2.5 * radius, 1e-7 * glm::length(size), std::numeric_limits<double>::min()});
    for (Vec3 bins = binsFor(edge); bins.x * bins.y * bins.z > 2 * static_cast<double>(count);
         bins = binsFor(edge)) {
        edge *= 1.1;
    }
    binsPerMetre_ = 1 / edge;
    count_ = binsFor(edge);
    heads_.assign(indexOf(count_ - 1U) + 1, none);
    entries_.reserve(count);
}

void Bins::clear() {
    std::ranges::fill(heads_, none);
    entries_.clear();
}

void Bins::add(std::uint32_t sphere, const Vec3& centre) {
    const auto entry = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({.sphere = sphere, .next = std::exchange(heads_[indexOf(binOf(centre))], entry)});
}

} // namespace joule::gas
