#include "core/mechanics/large_array.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace joule {
namespace {

constexpr std::size_t cacheLine = 64;
constexpr std::size_t hugePage = std::size_t{2} << 20U;

std::size_t alignmentFor(std::size_t bytes) { return bytes >= hugePage / 4 ? hugePage : cacheLine; }

} // namespace

void* allocateLarge(std::size_t bytes) {
    const std::size_t alignment = alignmentFor(bytes);
    const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
    void* memory = ::operator new(size, std::align_val_t{alignment});
#ifdef __linux__
    if (alignment == hugePage) {
        madvise(memory, size, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void freeLarge(void* memory, std::size_t bytes) {
    ::operator delete(memory, std::align_val_t{alignmentFor(bytes)});
}

} // namespace joule
