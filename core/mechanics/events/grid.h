#pragma once

#include "core/mechanics/events/grid_shape.h"
#include "core/mechanics/large_array.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace joule::events {

/// A ball's place in the method's arrays. Solids and then grounds are numbered on from the balls.
using Id = std::uint32_t;
inline constexpr Id nobody = ~Id{0};

using Coordinates = glm::ivec3;
/// A face of a cell or of the bounds: 2·axis for the low one, and one more for the high one.
using Side = std::uint8_t;
/// In place of a side: all around.
inline constexpr Side allSides = 6;

/// Cells from `low` to `high`, both included. Along a periodic axis it may reach past the ends.
struct Block {
    Coordinates low{0};
    Coordinates high{0};
};

/// Who is near whom. A ball that fits a cell is a resident of the one that holds its centre. A larger
/// ball, or a solid, is a guest in every cell whose residents it could touch.
class Grid {
public:
    /// Empties it.
    void reset(const GridShape& shape, std::size_t balls);
    const GridShape& shape() const { return shape_; }
    std::size_t cellCount() const { return cells_.size(); }

    Coordinates coordinatesOf(const Vec3& position) const;
    std::uint32_t cellAt(const Coordinates& at) const {
        return static_cast<std::uint32_t>(first_ + at.x * stride_.x + at.y * stride_.y + at.z * stride_.z);
    }
    /// Where a ball leaves its cell by a side, as a distance along that side's outward direction.
    double exitPlane(Side side, int coordinate) const {
        return exits_[side][static_cast<std::size_t>(coordinate)];
    }

    /// The cells next to a cell on one side, or all around it and itself.
    static Block beside(const Coordinates& at, Side side);
    /// Where a large ball is a guest.
    Block reachOf(const Coordinates& at, double radius) const;
    /// Where a solid is a guest.
    Block reachOf(const Region& bounds) const;

    void addResident(std::uint32_t cell, Id ball) {
        Cell& home = cells_[cell];
        if (home.count < seats) [[likely]] {
            home.seated[home.count] = ball;
        } else {
            nextStanding_[ball] = std::exchange(firstStanding_[cell], ball);
        }
        ++home.count;
    }

    void removeResident(std::uint32_t cell, Id ball) {
        Cell& home = cells_[cell];
        const Id last = --home.count < seats ? home.seated[home.count] : takeStanding(cell, ball);
        for (Id& seat : home.seated) {
            seat = seat == ball ? last : seat;
        }
    }

    void addGuest(const Block& block, Id guest);
    void removeGuest(const Block& block, Id guest);
    bool hasGuests() const { return !stays_.empty(); }
    std::size_t stayCount() const { return stays_.size(); }

    /// Whether cells next to this one lie across a periodic boundary.
    bool isAtSeam(const Coordinates& at) const {
        const auto atEnd = [&](int axis) {
            return shape_.wraps[axis] != 0 && (at[axis] == 0 || at[axis] == shape_.count[axis] - 1);
        };
        return shape_.wraps.x != 0 && (atEnd(0) || atEnd(1) || atEnd(2));
    }

    /// Appends a cell's residents, and returns the new end. It may scribble on four places past that.
    Id* listResidents(std::uint32_t cell, Id* out) const {
        // Copying every seat, taken or not, saves a branch that no processor could predict.
        const Cell& home = cells_[cell];
        std::memcpy(out, &home, sizeof(Cell));
        if (home.count > seats) [[unlikely]] {
            return listStanding(cell, out + seats);
        }
        return out + home.count;
    }

    /// The same for the cells `beside` one that is not at a seam.
    Id* listResidentsBeside(std::uint32_t cell, Side side, Id* out) const {
        for (const std::uint32_t offset : offsets_[side]) {
            out = listResidents(cell + offset, out);
        }
        return out;
    }

    /// Starts to load those cells.
    void fetchBeside(std::uint32_t cell, Side side) const {
        for (const std::uint32_t offset : offsets_[side]) {
            __builtin_prefetch(&cells_[cell + offset]);
        }
    }
    /// The cell across a side that is not at a seam.
    std::uint32_t cellAcross(std::uint32_t cell, Side side) const {
        return cell + static_cast<std::uint32_t>((2 * (side % 2) - 1) * (&stride_.x)[side / 2]);
    }
    void fetch(std::uint32_t cell) const { __builtin_prefetch(&cells_[cell]); }

    /// Calls `visit(first cell, number of cells, image)` for each run along x. The image counts the
    /// periods by which those cells are shifted to lie in the block.
    template <class Visit>
    void forEachRun(Block block, Visit visit) const;

    /// Calls `visit(guest, image)`, with the periods by which the guest is shifted to lie at this cell.
    template <class Visit>
    void forEachGuest(std::uint32_t cell, Visit visit) const {
        for (std::uint32_t index = firstStay_[cell]; index != nobody; index = stays_[index].next) {
            visit(stays_[index].guest, Coordinates(stays_[index].image));
        }
    }

private:
    static constexpr std::uint32_t seats = 3;

    /// Residents beyond the seats stand in a linked list.
    struct alignas(16) Cell {
        std::array<Id, seats> seated{};
        std::uint32_t count = 0;
    };

    struct Stay {
        Id guest = nobody;
        std::uint32_t next = nobody;
        glm::vec<3, std::int8_t> image{0};
    };

    Id* listStanding(std::uint32_t cell, Id* out) const;
    /// Takes this ball off the cell's list, or if it is seated, another.
    Id takeStanding(std::uint32_t cell, Id ball);

    GridShape shape_;
    /// A layer of empty cells lies around the real ones, so that looking around needs no test.
    Coordinates stride_{0};
    int first_ = 0;
    std::array<std::vector<double>, 6> exits_;
    std::array<std::vector<std::uint32_t>, 7> offsets_;
    LargeArray<Cell> cells_;
    std::vector<Id> firstStanding_;
    std::vector<Id> nextStanding_;
    std::vector<std::uint32_t> firstStay_;
    std::vector<Stay> stays_;
    std::uint32_t freeStay_ = nobody;
};

template <class Visit>
void Grid::forEachRun(Block block, Visit visit) const {
    const Coordinates& count = shape_.count;
    constexpr int mostPeriods = 2;
    block.low = glm::max(block.low, -mostPeriods * count * shape_.wraps);
    block.high = glm::min(block.high, count - 1 + mostPeriods * count * shape_.wraps);
    const auto periodOf = [&](int coordinate, int axis) {
        const bool isInside = coordinate >= 0 && coordinate < count[axis];
        return isInside ? 0 : (coordinate + mostPeriods * count[axis]) / count[axis] - mostPeriods;
    };
    for (int z = block.low.z; z <= block.high.z; ++z) {
        for (int y = block.low.y; y <= block.high.y; ++y) {
            for (int x = block.low.x; x <= block.high.x;) {
                const Coordinates image(periodOf(x, 0), periodOf(y, 1), periodOf(z, 2));
                const int end = std::min(block.high.x + 1, (image.x + 1) * count.x);
                visit(cellAt(Coordinates(x, y, z) - image * count), static_cast<std::uint32_t>(end - x),
                      image);
                x = end;
            }
        }
    }
}

} // namespace joule::events
