#pragma once

#include <cstddef>
#include <vector>

namespace joule {

void* allocateLarge(std::size_t bytes);
void freeLarge(void* memory, std::size_t bytes);

template <class Element>
struct LargeAllocator {
    using value_type = Element;

    LargeAllocator() = default;
    template <class Other>
    LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    Element* allocate(std::size_t count) {
        return static_cast<Element*>(allocateLarge(count * sizeof(Element)));
    }
    void deallocate(Element* memory, std::size_t count) { freeLarge(memory, count * sizeof(Element)); }
    bool operator==(const LargeAllocator&) const = default;
};

/// An array that is read all over, so it asks for huge pages: with small ones, nearly every access would have
/// to look up its address first.
template <class Element>
using LargeArray = std::vector<Element, LargeAllocator<Element>>;

/// `assign` with room to spare, so that an array whose size wavers is not allocated again.
template <class Array>
void refill(Array& array, std::size_t size, const typename Array::value_type& value) {
    if (array.capacity() < size) {
        array.clear();
        array.reserve(size + size / 2);
    }
    array.assign(size, value);
}

} // namespace joule
