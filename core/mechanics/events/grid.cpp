#include "core/mechanics/events/grid.h"

#include <glm/common.hpp>

namespace joule::events {

void Grid::reset(const GridShape& shape, std::size_t balls) {
    shape_ = shape;
    const Coordinates border = glm::min(shape.count - 1, 1);
    const Coordinates padded = shape.count + 2 * border;
    stride_ = {1, padded.x, padded.x * padded.y};
    first_ = border.x * stride_.x + border.y * stride_.y + border.z * stride_.z;
    const auto cells = static_cast<std::size_t>(stride_.z) * static_cast<std::size_t>(padded.z);
    refill(cells_, cells, {});
    refill(firstStanding_, cells, nobody);
    refill(firstStay_, cells, nobody);
    nextStanding_.resize(balls);
    stays_.clear();
    freeStay_ = nobody;

    for (Side side = 0; side < allSides; ++side) {
        const int axis = side / 2;
        const int high = side % 2;
        std::vector<double>& exits = exits_[side];
        refill(exits, static_cast<std::size_t>(shape.count[axis]), 0.0);
        for (int at = 0; at < shape.count[axis]; ++at) {
            const double face = shape.region.min[axis] + (at + high) * shape.cell[axis];
            exits[static_cast<std::size_t>(at)] = (high != 0 ? face : -face) + shape.slack;
        }
        if (shape.wraps[axis] == 0) {
            (high != 0 ? exits.back() : exits.front()) = infinity;
        }
    }
    for (Side side = 0; side <= allSides; ++side) {
        const Block block = beside(Coordinates(0), side);
        const Coordinates low = glm::max(block.low, -border);
        const Coordinates high = glm::min(block.high, border);
        offsets_[side].clear();
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    offsets_[side].push_back(cellAt({x, y, z}) - cellAt(Coordinates(0)));
                }
            }
        }
    }
}

Coordinates Grid::coordinatesOf(const Vec3& position) const {
    return glm::clamp((position - shape_.region.min) / shape_.cell, Vec3(0), Vec3(shape_.count - 1));
}

Block Grid::beside(const Coordinates& at, Side side) {
    Block block{.low = at - 1, .high = at + 1};
    if (side != allSides) {
        (side % 2 != 0 ? block.low : block.high)[side / 2] += side % 2 != 0 ? 2 : -2;
    }
    return block;
}

Block Grid::reachOf(const Coordinates& at, double radius) const {
    const double reach = radius + shape_.residentRadius + 2 * shape_.slack;
    const Coordinates cells = glm::min(glm::ceil(reach / shape_.cell), Vec3(shape_.count));
    return {.low = at - cells, .high = at + cells};
}

Block Grid::reachOf(const Region& bounds) const {
    const double reach = shape_.residentRadius + 2 * shape_.slack;
    const Vec3 beyond = shape_.count * shape_.wraps;
    const auto cellOf = [&](const Vec3& position) -> Coordinates {
        return glm::clamp(glm::floor((position - shape_.region.min) / shape_.cell), -beyond,
                          Vec3(shape_.count - 1) + beyond);
    };
    return {.low = cellOf(bounds.min - reach), .high = cellOf(bounds.max + reach)};
}

Id* Grid::listStanding(std::uint32_t cell, Id* out) const {
    for (Id ball = firstStanding_[cell]; ball != nobody; ball = nextStanding_[ball]) {
        *out++ = ball;
    }
    return out;
}

Id Grid::takeStanding(std::uint32_t cell, Id ball) {
    Id* link = &firstStanding_[cell];
    while (*link != ball && nextStanding_[*link] != nobody) {
        link = &nextStanding_[*link];
    }
    return std::exchange(*link, nextStanding_[*link]);
}

void Grid::addGuest(const Block& block, Id guest) {
    forEachRun(block, [&](std::uint32_t first, std::uint32_t count, const Coordinates& image) {
        for (std::uint32_t cell = first; cell < first + count; ++cell) {
            if (freeStay_ == nobody) {
                freeStay_ = static_cast<std::uint32_t>(stays_.size());
                stays_.emplace_back();
            }
            const std::uint32_t index = std::exchange(freeStay_, stays_[freeStay_].next);
            stays_[index] = {.guest = guest, .next = std::exchange(firstStay_[cell], index), .image = -image};
        }
    });
}

void Grid::removeGuest(const Block& block, Id guest) {
    forEachRun(block, [&](std::uint32_t first, std::uint32_t count, const Coordinates& /*image*/) {
        for (std::uint32_t cell = first; cell < first + count; ++cell) {
            std::uint32_t* link = &firstStay_[cell];
            while (stays_[*link].guest != guest) {
                link = &stays_[*link].next;
            }
            const std::uint32_t index = std::exchange(*link, stays_[*link].next);
            stays_[index].next = std::exchange(freeStay_, index);
        }
    });
}

} // namespace joule::events
