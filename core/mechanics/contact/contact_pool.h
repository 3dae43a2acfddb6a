#pragma once

#include "core/mechanics/contact/contact.h"

#include <memory>
#include <mutex>

namespace joule::contact {

/// Keeps a scene's contacts close together in memory. Any thread may take one or give one back.
class ContactPool {
public:
    struct Return {
        void operator()(Contact* contact) const;
    };
    using Owner = std::unique_ptr<Contact, Return>;

    /// The pool has to outlive it.
    Owner take(const Contact& value);

private:
    struct Entry : Contact {
        ContactPool* pool = nullptr;
    };

    std::mutex mutex_;
    std::vector<LargeArray<Entry>> blocks_;
    std::vector<Entry*> free_;
    std::size_t capacity_ = 0;
};

} // namespace joule::contact
