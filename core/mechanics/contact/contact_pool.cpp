#include "core/mechanics/contact/contact_pool.h"

#include <algorithm>
#include <ranges>

namespace joule::contact {

void ContactPool::Return::operator()(Contact* contact) const {
    auto* entry = static_cast<Entry*>(contact);
    const std::scoped_lock lock(entry->pool->mutex_);
    entry->pool->free_.push_back(entry);
}

ContactPool::Owner ContactPool::take(const Contact& value) {
    std::unique_lock lock(mutex_);
    if (free_.empty()) {
        LargeArray<Entry>& block = blocks_.emplace_back(std::clamp<std::size_t>(capacity_, 8, 8192));
        capacity_ += block.size();
        free_.reserve(capacity_); // so that giving back cannot fail
        for (Entry& entry : std::views::reverse(block)) {
            free_.push_back(&entry);
        }
    }
    Entry* entry = free_.back();
    free_.pop_back();
    lock.unlock();
    *entry = {value, this};
    return Owner(entry);
}

} // namespace joule::contact
