#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <typeinfo>

namespace joule {

/// Remembers what the last few files were read as, since each run of a sweep asks for the same ones.
/// It goes by a file's bytes, so an edit is never missed. Any thread may use it.
class FileCache {
public:
    /// `options` holds all that the result depends on, apart from the bytes.
    template <class Parse>
    auto get(const std::string& bytes, const std::string& options, const Parse& parse) {
        using Result = decltype(parse());
        return std::static_pointer_cast<const Result>(find(
            bytes, typeid(Result).name() + options, [&] { return std::make_shared<const Result>(parse()); }));
    }

private:
    struct Entry {
        std::string bytes;
        std::string key;
        std::shared_ptr<const void> result;
    };

    std::shared_ptr<const void> find(const std::string& bytes, const std::string& key,
                                     const std::function<std::shared_ptr<const void>()>& parse);

    std::mutex mutex_;
    std::deque<std::shared_ptr<const Entry>> entries_;
};

} // namespace joule
