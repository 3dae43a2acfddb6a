#include "core/mechanics/forces/direct_sum.h"

#include "core/mechanics/forces/pair_kernels.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace joule::pairs {
namespace {

constexpr std::size_t smallestBlock = 256;
constexpr std::size_t mostBlocks = 255;

/// The sources cut into an odd number of blocks. The cut depends on their count alone.
struct Blocks {
    explicit Blocks(std::size_t sources)
        : total(sources), count(std::min(sources / smallestBlock, mostBlocks) | 1U) {}

    Block operator[](std::size_t i) const {
        return {.begin = std::min(padded(total * i / count), total),
                .end = std::min(padded(total * (i + 1) / count), total)};
    }

    std::size_t total;
    std::size_t count;
};

} // namespace

void sumFieldDirectly(Sources& sources) {
    for (const std::span<double> field : {sources.fieldX, sources.fieldY, sources.fieldZ}) {
        std::ranges::fill(field, 0.0);
    }
    const Blocks blocks(sources.count);
    if (blocks.count == 1) {
        addMutualField(sources, blocks[0], blocks[0]);
        return;
    }
    // A round-robin tournament: in a round each block meets one other, or itself, so no two tasks write
    // to one place and every sum has a fixed order.
    const std::size_t n = blocks.count;
    for (std::size_t round = 0; round < n; ++round) {
        tbb::parallel_for(std::size_t{0}, n / 2 + 1, [&](std::size_t match) {
            addMutualField(sources, blocks[(round + match) % n], blocks[(round + n - match) % n]);
        });
    }
}

double sumPotentialDirectly(const Sources& sources) {
    const Blocks blocks(sources.count);
    if (blocks.count == 1) {
        return potentialWithLater(sources, blocks[0]);
    }
    std::array<double, mostBlocks> parts{};
    tbb::parallel_for(std::size_t{0}, blocks.count,
                      [&](std::size_t i) { parts[i] = potentialWithLater(sources, blocks[i]); });
    return std::accumulate(parts.begin(), parts.end(), 0.0);
}

} // namespace joule::pairs
