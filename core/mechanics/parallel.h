#pragma once

#include "core/mechanics/wide.h"

#include <cstddef>
#include <vector>

namespace joule {

/// While one exists, the chunks that this thread asks for stay on it.
class OnOneThread {
public:
    explicit OnOneThread(bool applies);
    OnOneThread(const OnOneThread&) = delete;
    OnOneThread& operator=(const OnOneThread&) = delete;
    ~OnOneThread();

private:
    bool before_;
};

using ChunkFunction = void (*)(const void* context, std::size_t begin, std::size_t end);
void runChunks(std::size_t count, std::size_t grain, ChunkFunction function, const void* context,
               bool isEven);

/// Calls `work(begin, end)` for each run of `grain` indices below `count`, on any threads. The runs do not
/// depend on how many threads there are, so neither do the results. Runs of even cost stay with one thread
/// from call to call; others go to whichever is free.
template <class Work>
void inChunks(std::size_t count, std::size_t grain, const Work& work, bool isEven = true) {
    if (count <= grain) {
        return count > 0 ? work(std::size_t{0}, count) : void();
    }
    const auto call = [](const void* context, std::size_t begin, std::size_t end) {
        (*static_cast<const Work*>(context))(begin, end);
    };
    runChunks(count, grain, call, &work, isEven);
}

/// Bodies or contacts that are worth a thread.
inline constexpr std::size_t usualGrain = 512;

/// Calls `work(index)` for each index below `count`, inlined `onWidest`.
template <class Work>
void forEachIndex(std::size_t count, const Work& work) {
    inChunks(count, usualGrain, [&](std::size_t begin, std::size_t end) {
        onWidest([&] {
            for (std::size_t i = begin; i < end; ++i) {
                work(i);
            }
        });
    });
}

/// Calls `work(index, sum)` likewise, and joins the runs' sums in their order by `Sum::add`.
template <class Sum, class Work>
Sum sumOver(std::size_t count, const Work& work) {
    Sum total;
    std::vector<Sum> later(count > usualGrain ? (count - 1) / usualGrain : 0);
    inChunks(count, usualGrain, [&](std::size_t begin, std::size_t end) {
        (begin == 0 ? total : later[begin / usualGrain - 1]) = onWidest([&] {
            Sum sum;
            for (std::size_t i = begin; i < end; ++i) {
                work(i, sum);
            }
            return sum;
        });
    });
    for (const Sum& sum : later) {
        total.add(sum);
    }
    return total;
}

} // namespace joule
