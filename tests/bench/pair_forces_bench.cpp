#include "core/math/random.h"
#include "core/mechanics/forces/direct_sum.h"
#include "core/mechanics/forces/tree.h"

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

namespace {

using namespace joule;

/// The arguments are the number of sources, spread evenly over a cube, and of threads.
template <class Sum>
void measure(benchmark::State& state, Sum sum) {
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      static_cast<std::size_t>(state.range(1)));
    pairs::Sources sources(static_cast<std::size_t>(state.range(0)));
    Random random(1);
    for (std::size_t i = 0; i < sources.count; ++i) {
        sources.x[i] = random.uniform();
        sources.y[i] = random.uniform();
        sources.z[i] = random.uniform();
        sources.strength[i] = 1;
    }
    for ([[maybe_unused]] auto round : state) {
        sum(sources);
        benchmark::DoNotOptimize(sources.fieldX.data());
    }
    state.SetItemsProcessed(state.iterations() * state.range(0) * (state.range(0) - 1) / 2);
}

void direct(benchmark::State& state) { measure(state, pairs::sumFieldDirectly); }

void tree(benchmark::State& state) {
    pairs::Tree cells(0.5);
    measure(state, [&](pairs::Sources& sources) { cells.sum(sources); });
}

BENCHMARK(direct)->ArgsProduct({{512, 1024, 2048, 4096}, {1, 2}})->Unit(benchmark::kMillisecond);
BENCHMARK(tree)
    ->ArgsProduct({{512, 1024, 2048, 4096, 10'000, 100'000}, {1, 2}})
    ->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
