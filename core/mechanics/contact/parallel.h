#pragma once

#include <cstddef>

namespace joule::contact {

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
void runChunks(std::size_t count, std::size_t grain, ChunkFunction function, const void* context);

/// Calls `work(begin, end)` for each run of `grain` indices below `count`, on any threads. The runs do not
/// depend on how many threads there are, so neither do the results.
template <class Work>
void inChunks(std::size_t count, std::size_t grain, const Work& work) {
    const auto call = [](const void* context, std::size_t begin, std::size_t end) {
        (*static_cast<const Work*>(context))(begin, end);
    };
    runChunks(count, grain, call, &work);
}

/// Calls `work(item)` for each item.
template <class Items, class Work>
void forEach(Items& items, std::size_t grain, const Work& work) {
    inChunks(items.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            work(items[i]);
        }
    });
}

} // namespace joule::contact
