#include "core/lab/simulation.h"
#include "core/mechanics/contact/crowd/crowd_stepper.h"
#include "core/mechanics/contact/islands.h"

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

namespace {

using namespace joule;

Scene pileOf(bool balls) {
    Object pile(balls ? "grid" : "pyramid", "pile");
    pile.set("rows", balls ? 25.0 : 50.0).set("position", Vec3(0, balls ? 12.49 : 24.99, 0));
    if (balls) {
        pile.set("shape", "ball").set("columns", 20.0).set("layers", 20.0);
    }
    return {.objects = {Object("ground", "floor"), pile}};
}

/// The substeps of one step, without collision or packing. The arguments say whether the pile is of balls,
/// whether the solve is scalar, and on how many threads.
void crowdSolve(benchmark::State& state) {
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      static_cast<std::size_t>(state.range(2)));
    const auto model = Simulation(pileOf(state.range(0) != 0)).model();
    contact::Stage stage(*model, model->start);
    const double dt = stage.settings.dt;
    stage.contacts.findCandidates(stage.awake, dt);
    stage.contacts.collideAll(stage.awake, dt, false);
    contact::Islands islands;
    islands.build(stage);
    contact::crowd::CrowdStepper stepper(stage, state.range(1) != 0);
    for ([[maybe_unused]] auto round : state) {
        state.PauseTiming();
        stepper.pack(islands.crowd(), dt);
        state.ResumeTiming();
        stepper.solve();
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(islands.crowd().touches) * 2 *
                            stepper.substeps());
}

BENCHMARK(crowdSolve)
    ->ArgNames({"balls", "scalar", "threads"})
    ->ArgsProduct({{0, 1}, {0, 1}, {1, 2}})
    ->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
