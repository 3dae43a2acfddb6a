#include "core/mechanics/forces/pair_force.h"
#include "core/mechanics/method.h"
#include "core/mechanics/ode/ode_method.h"

namespace joule {
namespace {

/// A few bodies can afford digits that a cloth cannot, and no tolerance can go below the tree's own error.
double usualTolerance(const Model& model, bool isRough) {
    if (isRough) {
        return 1e-2;
    }
    return model.bodies.size() <= 64 ? 1e-12 : 1e-9;
}

} // namespace

std::unique_ptr<Engine> makeOdeMethod(World& world, double time) {
    const Record solver = world.model.scene->solver();
    const bool isRough = usesTree(world.model);
    ode::Settings settings{.integrator = solver.text("integrator"),
                           .tolerance = solver.has("tolerance") ? solver.number("tolerance")
                                                                : usualTolerance(world.model, isRough),
                           .substeps = solver.has("substeps") ? solver.integer("substeps") : 1,
                           .yieldsToCrowds = solver.text("method") == "auto"};
    if (settings.integrator == "auto") {
        settings.integrator = isRough && !solver.has("tolerance") ? "verlet" : "adaptive";
    }
    if (isRough) {
        settings.warnings.emplace_back(
            "The tree sums pair forces to about a thousandth; set solver.pair_forces "
            "to direct for exact ones.");
    }
    if (solver.has("tolerance") && settings.integrator != "adaptive") {
        settings.warnings.push_back("solver.tolerance is ignored by " + settings.integrator + ".");
    }
    return ode::makeMethod(world, time, std::move(settings));
}

} // namespace joule
