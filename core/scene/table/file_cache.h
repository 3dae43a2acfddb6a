#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace joule::table {

/// Remembers what the last few files were read as, since each run of a sweep asks for the same ones.
/// It goes by a file's bytes, so an edit is never missed. Any thread may use it.
template <class Result>
class FileCache {
public:
    template <class Parse>
    std::shared_ptr<const Result> get(const std::string& bytes, const std::string& options,
                                      const Parse& parse) {
        for (const auto& entry : snapshot()) {
            if (entry->options == options && entry->bytes == bytes) {
                return {entry, &entry->result};
            }
        }
        if (bytes.size() > largestFile) {
            return std::make_shared<const Result>(parse());
        }
        const auto entry = std::make_shared<const Entry>(Entry{bytes, options, parse()});
        const std::scoped_lock lock(mutex_);
        entries_.push_front(entry);
        entries_.resize(std::min(entries_.size(), mostEntries));
        return {entry, &entry->result};
    }

private:
    static constexpr std::size_t mostEntries = 12;
    static constexpr std::size_t largestFile = std::size_t{16} << 20U;

    struct Entry {
        std::string bytes;
        std::string options;
        Result result;
    };

    std::deque<std::shared_ptr<const Entry>> snapshot() {
        const std::scoped_lock lock(mutex_);
        return entries_;
    }

    std::mutex mutex_;
    std::deque<std::shared_ptr<const Entry>> entries_;
};

} // namespace joule::table
