#include "core/lab/sweep/parallel.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>

namespace joule {

void runInParallel(std::size_t jobs, const std::function<void(std::size_t)>& job,
                   const Cancelled& cancelled) {
    std::atomic<std::size_t> next = 0;
    tbb::task_group workers;
    for (int i = 0; i < tbb::this_task_arena::max_concurrency(); ++i) {
        workers.run([&] {
            for (std::size_t mine = next++;
                 mine < jobs && !cancelled() && !tbb::is_current_task_group_canceling(); mine = next++) {
                // An engine that waits for its own parallel work must not pick up another whole run
                // meanwhile.
                tbb::this_task_arena::isolate([&] { job(mine); });
            }
        });
    }
    workers.wait();
}

} // namespace joule
