#pragma once

#include "core/scene/error.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>

/// Each harness defines this. InputError is the one right way to turn bytes down.
void tryInput(std::string_view bytes);

inline void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        tryInput({reinterpret_cast<const char*>(data), size});
    } catch (const joule::InputError& error) {
        require(!error.problems().empty());
    }
    return 0;
}
