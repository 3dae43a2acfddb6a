#include "core/mechanics/contact/solver/block_cholesky.h"

#include "core/math/assert.h"

#include <algorithm>
#include <ranges>

namespace joule::contact {
namespace {

constexpr std::uint32_t unranked = ~std::uint32_t{0};

Six times(const SixBySix& block, const Six& v) {
    return (block[0] * v[0] + block[1] * v[1]) + (block[2] * v[2] + block[3] * v[3]) +
           (block[4] * v[4] + block[5] * v[5]);
}

Six transposedTimes(const SixBySix& block, const Six& v) {
    return {sumsOf(block[0].products(v), block[1].products(v), block[2].products(v), Wide{}),
            sumsOf(block[3].products(v), block[4].products(v), block[5].products(v), Wide{})};
}

/// Replaces A = L·Lᵀ by L⁻ᵀ, so that all later work is products.
bool invertRoot(SixBySix& block) {
    SixBySix rest = block;
    block = {Six{{1, 0, 0, 0}, {}}, Six{{0, 1, 0, 0}, {}}, Six{{0, 0, 1, 0}, {}},
             Six{{}, {1, 0, 0, 0}}, Six{{}, {0, 1, 0, 0}}, Six{{}, {0, 0, 1, 0}}};
    bool isPositive = true;
#pragma GCC unroll 6
    for (std::size_t j = 0; j < 6; ++j) {
        isPositive = isPositive && rest[j][j] > 0;
        const double inverse = 1 / rest[j][j];
#pragma GCC unroll 6
        for (std::size_t k = j + 1; k < 6; ++k) {
            const double factor = -rest[j][k] * inverse;
            rest[k].add(rest[j], factor);
            block[k].add(block[j], factor);
        }
        block[j] = block[j] * std::sqrt(inverse);
    }
    return isPositive;
}

} // namespace

void BlockCholesky::eliminate(Slot body) {
    rank_[body] = static_cast<std::uint32_t>(order_.size());
    order_.push_back(body);
    const std::vector<Slot>& clique = neighbours_[body];
    for (const Slot neighbour : clique) {
        std::vector<Slot>& list = neighbours_[neighbour];
        std::erase(list, body);
        if (clique.size() > 1) {
            marks_[neighbour] = ++mark_;
            std::ranges::for_each(list, [this](Slot other) { marks_[other] = mark_; });
            std::ranges::copy_if(clique, std::back_inserter(list),
                                 [this](Slot other) { return marks_[other] != mark_; });
        }
    }
    const auto degree = static_cast<double>(clique.size());
    products_ += 3 + degree * (degree + 3) / 2;
}

bool BlockCholesky::analyse(const Rows& rows, double mostProducts) {
    const std::size_t count = rows.bodies.velocities.size();
    neighbours_.resize(std::max(neighbours_.size(), count));
    marks_.resize(neighbours_.size());
    std::for_each_n(neighbours_.begin(), count, [](auto& list) { list.clear(); });
    rank_.assign(count, 0);
    for (const Group& group : rows.groups) {
        for (std::uint32_t i = 0; i < group.ends; ++i) {
            rank_[group.slots[i]] = unranked;
            for (std::uint32_t j = 0; j < i; ++j) {
                if (std::ranges::count(neighbours_[group.slots[i]], group.slots[j]) == 0) {
                    neighbours_[group.slots[i]].push_back(group.slots[j]);
                    neighbours_[group.slots[j]].push_back(group.slots[i]);
                }
            }
        }
    }
    order_.clear();
    products_ = 0;
    const auto involved = static_cast<std::size_t>(std::ranges::count(rank_, unranked));
    // Trees go from all their leaves in turn, so that one body's work seldom waits for that of the last.
    leaves_.clear();
    for (Slot body = 1; body < count; ++body) {
        if (rank_[body] == unranked && neighbours_[body].size() <= 1) {
            leaves_.push_back(body);
        }
    }
    for (std::size_t done = 0; done < leaves_.size();) { // which grows meanwhile
        const Slot leaf = leaves_[done++];
        eliminate(leaf);
        std::ranges::copy_if(neighbours_[leaf], std::back_inserter(leaves_),
                             [this](Slot parent) { return neighbours_[parent].size() == 1; });
    }
    for (std::size_t degree = 2; order_.size() < involved;) {
        std::size_t least = count;
        for (Slot body = 1; body < count; ++body) {
            if (rank_[body] == unranked && neighbours_[body].size() <= degree) {
                eliminate(body);
                least = 0;
            } else if (rank_[body] == unranked) {
                least = std::min(least, neighbours_[body].size());
            }
        }
        if (products_ > mostProducts) {
            return false;
        }
        degree = least > 0 ? least : std::max<std::size_t>(degree - 1, 2);
    }
    if (products_ > mostProducts) {
        return false;
    }
    start_.resize(count);
    std::size_t blocks = 0;
    for (const Slot body : order_) {
        std::ranges::sort(neighbours_[body], {}, [this](Slot other) { return rank_[other]; });
        start_[body] = std::exchange(blocks, blocks + 1 + neighbours_[body].size());
    }
    blocks_.resize(blocks);
    return true;
}

SixBySix& BlockCholesky::at(Slot row, Slot column) {
    const std::vector<Slot>& later = neighbours_[column];
    const auto found = std::ranges::find(later, row);
    JOULE_ASSERT(found != later.end());
    return blocks_[start_[column] + 1 + static_cast<std::size_t>(found - later.begin())];
}

void BlockCholesky::reset(std::span<const MassMatrix> masses) {
    onWidest([&] {
        for (const Slot body : order_) {
            const MassMatrix& mass = masses[body];
            SixBySix* block = &blocks_[start_[body]];
            *block = {Six{mass.linear * Wide{1, 0, 0, 0}, {}},
                      Six{mass.linear * Wide{0, 1, 0, 0}, {}},
                      Six{mass.linear * Wide{0, 0, 1, 0}, {}},
                      Six{{}, mass.angular[0]},
                      Six{{}, mass.angular[1]},
                      Six{{}, mass.angular[2]}};
            std::fill_n(block + 1, neighbours_[body].size(), SixBySix{});
        }
    });
}

void BlockCholesky::add(const Group& group, std::span<const Six* const> left, std::span<const Six> right) {
    onWidest([&] {
        for (std::uint32_t i = 0; i < group.ends; ++i) {
            for (std::uint32_t j = 0; j < group.ends; ++j) {
                const Slot row = group.slots[i];
                const Slot column = group.slots[j];
                if (rank_[row] < rank_[column]) {
                    continue;
                }
                SixBySix& target = i == j ? blocks_[start_[row]] : at(row, column);
                SixBySix sum = target;
                for (std::size_t k = 0; k < left.size(); ++k) {
#pragma GCC unroll 6
                    for (std::size_t part = 0; part < 6; ++part) {
                        sum[part].add(left[k][i], right[k * group.ends + j][part]);
                    }
                }
                target = sum;
            }
        }
    });
}

bool BlockCholesky::factor() {
    return onWidest([this] {
        for (const Slot body : order_) {
            SixBySix& pivot = blocks_[start_[body]];
            if (!invertRoot(pivot)) {
                return false;
            }
            const std::vector<Slot>& later = neighbours_[body];
            const std::span column(&pivot + 1, later.size());
            for (SixBySix& block : column) {
                const SixBySix own = block;
                std::ranges::transform(pivot, block.begin(), [&](const Six& v) { return times(own, v); });
            }
            for (std::size_t j = 0; j < later.size(); ++j) {
                SixBySix* target = &blocks_[start_[later[j]]];
                subtractProduct(*target, column[j], column[j]);
                const Slot* row = neighbours_[later[j]].data();
                for (std::size_t i = j + 1; i < later.size(); ++i) {
                    do {
                        ++target;
                    } while (*row++ != later[i]);
                    subtractProduct(*target, column[i], column[j]);
                }
            }
        }
        return true;
    });
}

void BlockCholesky::solve(std::span<Six> values) const {
    onWidest([&] {
        for (const Slot body : order_) {
            const SixBySix* block = &blocks_[start_[body]];
            const Six own = values[body] = transposedTimes(*block, values[body]);
            for (const Slot row : neighbours_[body]) {
                values[row] = values[row] - times(*++block, own);
            }
        }
        for (const Slot body : std::views::reverse(order_)) {
            const SixBySix* block = &blocks_[start_[body]];
            Six own = values[body];
            for (const Slot row : neighbours_[body]) {
                own = own - transposedTimes(*++block, values[row]);
            }
            values[body] = times(blocks_[start_[body]], own);
        }
    });
}

} // namespace joule::contact
