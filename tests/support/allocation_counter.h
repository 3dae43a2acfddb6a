#pragma once

#include <atomic>
#include <cstdlib>
#include <new>

// Replaces the program's allocator, so only a test's one source file can include this.
namespace joule::test {
inline std::atomic<std::size_t> allocations = 0;
} // namespace joule::test

void* operator new(std::size_t size) {
    ++joule::test::allocations;
    void* memory = std::malloc(size + 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++joule::test::allocations;
    return std::malloc(size + 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
