#include "core/scene/file_cache.h"

#include <algorithm>

namespace joule {

std::shared_ptr<const void> FileCache::find(const std::string& bytes, const std::string& key,
                                            const std::function<std::shared_ptr<const void>()>& parse) {
    constexpr std::size_t mostEntries = 16;
    constexpr std::size_t largestFile = std::size_t{16} << 20U;
    // Comparing and parsing take long, and are done without the lock.
    std::unique_lock lock(mutex_);
    const auto known = entries_;
    lock.unlock();
    for (const auto& entry : known) {
        if (entry->key == key && entry->bytes == bytes) {
            return entry->result;
        }
    }
    std::shared_ptr<const void> result = parse();
    if (bytes.size() <= largestFile) {
        auto entry = std::make_shared<const Entry>(Entry{.bytes = bytes, .key = key, .result = result});
        lock.lock();
        entries_.push_front(std::move(entry));
        entries_.resize(std::min(entries_.size(), mostEntries));
    }
    return result;
}

} // namespace joule
