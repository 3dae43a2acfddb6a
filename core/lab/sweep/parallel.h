#pragma once

#include <cstddef>
#include <functional>

namespace joule {

/// Asked from any thread, after every step of every run: whether the user wants to stop.
using Cancelled = std::function<bool()>;

/// Starts the jobs in their order on all cores that the process may use, until they are done or cancelled.
void runInParallel(std::size_t jobs, const std::function<void(std::size_t)>& job, const Cancelled& cancelled);

} // namespace joule
