#include "core/lab/simulation.h"
#include "core/scene/scene_file.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace {

using namespace joule;

/// The arguments are the number of balls, and the packing in percent.
Scene gasFor(const benchmark::State& state) {
    const auto count = static_cast<double>(state.range(0));
    const double side = std::cbrt(count * pi / 6 / (static_cast<double>(state.range(1)) / 100));
    return parseScene(fmt::format(R"({{"joule": 1, "dt": 0.5,
        "world": {{"gravity": [0, 0, 0], "bounds": {{"min": [0, 0, 0], "max": [{0}, {0}, {0}]}}}},
        "objects": [{{"id": "gas", "type": "gas", "count": {1}, "radius": 0.5, "speed": 1}}]}})",
                                  side, count));
}

void placing(benchmark::State& state) {
    const Scene scene = gasFor(state);
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(buildModel(scene));
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

void colliding(benchmark::State& state) {
    Simulation run(gasFor(state));
    for ([[maybe_unused]] auto round : state) {
        run.step();
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(run.read("world.collisions")));
}

BENCHMARK(placing)->ArgsProduct({{10'000, 100'000}, {10, 45}})->Unit(benchmark::kMillisecond);
BENCHMARK(colliding)
    ->ArgsProduct({{1000, 10'000, 100'000, 1'000'000}, {10, 40}})
    ->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
