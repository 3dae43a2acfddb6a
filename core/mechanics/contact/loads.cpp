#include "core/mechanics/contact/loads.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

namespace {

/// All that is not in the assembly's net.
void evaluateTerms(Stage& stage, Assembly& assembly, double time, Power& power, double ahead,
                   std::span<const Six> kicks) {
    const Selection& members = assembly.forces->selection();
    World& world = assembly.forces->world;
    for (std::size_t i = 0; i < members.bodies.size(); ++i) {
        const Solid& solid = stage.solids[members.bodies[i]];
        world.states[i] = solid.state;
        if (ahead > 0 && solid.moves) {
            world.states[i].velocity += solid.expected * ahead;
            world.states[i].angularVelocity += narrow(kicks[solid.index].angular);
        }
    }
    for (std::size_t i = 0; i < members.links.size(); ++i) {
        world.linkStates[i] = stage.links[members.links[i]].state;
    }
    world.forces.evaluate(time, world.states, assembly.loads, !assembly.net);
    for (const Load& load : assembly.loads) {
        power.supplied += load.supplied;
        power.dissipated += load.dissipated;
    }
}

/// The limit of this method is (h·ω/2)² + h·γ = 1.
double stableSlice(const FastestMode& mode) {
    return 2 * stableShare / (mode.dampingRate + std::sqrt(square(mode.dampingRate) + mode.squaredFrequency));
}

} // namespace

void evaluateLoads(Stage& stage, Assembly& assembly, double time, Power& power, double ahead,
                   std::span<const Six> kicks) {
    const std::span<const BodyIndex> bodies = assembly.forces->selection().bodies;
    const World& world = assembly.forces->world;
    const bool hasTerms = !assembly.net || world.forces.anyButSprings();
    if (hasTerms) {
        evaluateTerms(stage, assembly, time, power, ahead, kicks);
    }
    const auto load = [&, gravity = stage.model.environment.gravity](Solid& solid, BodyIndex i,
                                                                     const Vec3& springs) {
        solid.setLoad({springs + solid.mass * gravity + (hasTerms ? assembly.loads[i].force : Vec3(0)),
                       hasTerms ? assembly.loads[i].torque : Vec3(0)});
        solid.expected = solid.held ? solid.expected : solid.acceleration.linear;
    };
    const auto forEachMoving = [&, solids = stage.solids.data()](const auto& visit) {
        for (BodyIndex i = 0; i < bodies.size(); ++i) {
            if (Solid& solid = solids[bodies[i]]; solid.moves) {
                visit(solid, i);
            }
        }
    };
    if (!assembly.net) {
        forEachMoving([&](Solid& solid, BodyIndex i) { load(solid, i, Vec3(0)); });
        return;
    }
    SpringNet& net = *assembly.net;
    const double stored = net.potential();
    const Vec3 freedom(1, 1, stage.planar ? 0 : 1);
    onWidest([&] {
        // The forces at either end of the flight act on half of its way each.
        Wide whole{};
        Wide dampers{};
        forEachMoving([&](const Solid& solid, BodyIndex i) {
            net.addPower(i, solid.state.velocity, whole, dampers);
            net.place(i, solid.state.position, solid.state.velocity + solid.expected * ahead);
        });
        net.evaluate(world.states);
        forEachMoving([&](Solid& solid, BodyIndex i) {
            net.addPower(i, solid.state.velocity, whole, dampers);
            load(solid, i, net.force(i) * freedom);
        });
        power.damperWork -= sumOf(dampers) * ahead;
        power.springError += net.potential() - stored + sumOf(whole - dampers) * ahead;
    });
}

void Loads::begin() {
    assemblies_.clear();
    std::ranges::copy_if(work_.island->assemblies, std::back_inserter(assemblies_),
                         [](const Assembly* assembly) { return assembly->forces != nullptr; });
}

Power Loads::evaluate(double time, double ahead, std::span<const Six> kicks) {
    Power power;
    for (Assembly* assembly : assemblies_) {
        evaluateLoads(*work_.stage, *assembly, time, power, ahead, kicks);
    }
    return power;
}

void Loads::shareHeat(double time) const {
    for (const Assembly* assembly : assemblies_) {
        for (BodyIndex i = 0; i < assembly->loads.size(); ++i) {
            if (const BodyIndex body = assembly->members.bodies[i]; work_.solid(body).moves) {
                work_.stage->histories[body].heat += assembly->loads[i].dissipated * time;
                work_.stage->histories[body].work += assembly->net ? assembly->net->dissipated(i) * time : 0;
            }
        }
    }
}

void Loads::boundSprings() {
    springSlice_ = infinity;
    for (const Assembly* assembly : assemblies_) {
        const double slice = assembly->longestSlice;
        const bool binds = assembly->net && slice < work_.dt() / work_.stage->settings.substeps;
        springSlice_ = std::min(springSlice_, binds ? assembly->net->longestStep(slice, stableSlice) : slice);
    }
}

double Loads::longestSlice() const {
    double longest = springSlice_;
    for (const Assembly* assembly : assemblies_) {
        const World& world = assembly->forces->world;
        longest = std::min(longest, world.forces.timeToEdge(world.states));
    }
    return longest;
}

} // namespace joule::contact
