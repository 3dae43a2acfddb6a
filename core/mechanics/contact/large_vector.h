#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <vector>

namespace joule::contact {

/// Puts a large array on huge pages. On small ones a pile spends a quarter of its time on page walks.
template <class Item>
class OnHugePages {
public:
    using value_type = Item; // NOLINT(readability-identifier-naming): the standard's name

    OnHugePages() = default;
    template <class Other>
    explicit OnHugePages(const OnHugePages<Other>& /*other*/) {}

    Item* allocate(std::size_t count) {
        const std::size_t unit = unitOf(count);
        const std::size_t bytes = (count * sizeof(Item) + unit - 1) / unit * unit;
        void* memory = ::operator new(bytes, std::align_val_t{unit});
        if (unit == hugePage) {
            madvise(memory, bytes, MADV_HUGEPAGE); // a hint, which may be refused
        }
        return static_cast<Item*>(memory);
    }
    void deallocate(Item* items, std::size_t count) {
        ::operator delete(items, std::align_val_t{unitOf(count)});
    }
    bool operator==(const OnHugePages&) const = default;

private:
    static constexpr std::size_t hugePage = std::size_t{2} << 20U;

    static std::size_t unitOf(std::size_t count) {
        return count * sizeof(Item) >= hugePage / 4 ? hugePage : std::max(alignof(Item), sizeof(void*));
    }
};

template <class Item>
using LargeVector = std::vector<Item, OnHugePages<Item>>;

} // namespace joule::contact
