#include "plugins/bullet/limits.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>

namespace joule::bullet {
namespace {

constexpr double sleepingSpeed = 0.8; // m/s

double substepOf(const Model& model, const Settings& settings) {
    return model.scene->settings.number("dt") / settings.substeps;
}

/// `ball1`, or `ball1 and 3 more`, of the moving bodies that pass a test; empty if none does.
template <class Test>
std::string namesWhere(const Model& model, Test test) {
    std::string first;
    std::size_t count = 0;
    for (BodyIndex index = 0; index < model.bodies.size(); ++index) {
        if (!model.bodies[index].fixed && test(model.bodies[index], model.start[index]) && count++ == 0) {
            first = model.nameOf(index);
        }
    }
    return count > 1 ? fmt::format("{} and {} more", first, count - 1) : first;
}

bool isOutsideTunedSizes(const Body& body, const BodyState& /*state*/) {
    const Vec3& half = body.halfSize;
    const double size = 2 * (body.shape == Shape::Box ? std::max({half.x, half.y, half.z}) : body.radius);
    return body.shape != Shape::Particle && (size < 0.2 || size > 5);
}

/// Of the thickest medium in the scene, Pa·s.
double highestViscosity(const Model& model) {
    double viscosity = model.environment.air ? model.environment.air->viscosity : 0;
    for (const Fluid& fluid : model.fluids) {
        viscosity = std::max(viscosity, fluid.medium.viscosity);
    }
    return viscosity;
}

} // namespace

Region extentOf(const Model& model) {
    if (model.bodies.empty()) {
        return {};
    }
    Region extent{.min = Vec3(infinity), .max = Vec3(-infinity)};
    for (std::size_t index = 0; index < model.bodies.size(); ++index) {
        extent.min = glm::min(extent.min, model.start[index].position - model.bodies[index].radius);
        extent.max = glm::max(extent.max, model.start[index].position + model.bodies[index].radius);
    }
    return extent;
}

double expectedPairsWithin(const Model& model, double gap) {
    double solids = 0;
    double radii = 0;
    for (const Body& body : model.bodies) {
        solids += body.shape != Shape::Particle && !body.fixed ? 1 : 0;
        radii += body.fixed ? 0 : body.radius;
    }
    const double span = 2 * (gap + 2 * radii / std::max(solids, 1.0));
    const Vec3 share = span / glm::max(extentOf(model).size(), Vec3(span));
    return solids * solids / 2 * share.x * share.y * share.z;
}

void refuseTheImpossible(const Model& model, const Settings& settings) {
    if (model.environment.periodic) {
        throw InputError("world", "bounds.periodic", "Bullet has no periodic bounds");
    }
    if (substepOf(model, settings) < std::numeric_limits<double>::epsilon()) {
        throw InputError("", "dt", "Bullet takes a step below 2.2e-16 s for no step at all");
    }
    // Bullet pads every bounding box by 2 cm, so tiny bodies all count as neighbours.
    if (expectedPairsWithin(model, 0.04) > 3e6 + 50 * static_cast<double>(model.bodies.size())) {
        throw InputError(
            "solver", "engine",
            "Bullet keeps a contact for every two bodies within some centimetres, and this scene "
            "has millions of such pairs; scale it up, or use fewer bodies");
    }
    constexpr std::ptrdiff_t mostForDirect = 500;
    if (settings.direct && std::ranges::count(model.bodies, false, &Body::fixed) > mostForDirect) {
        throw InputError("solver", "bullet.constraint_solver",
                         fmt::format("`direct` is dense, and takes at most {} moving bodies", mostForDirect));
    }
}

std::vector<std::string> warningsFor(const Model& model, const Settings& settings) {
    std::vector<std::string> warnings;
    const auto warn = [&](const char* what, const std::string& names) {
        if (!names.empty()) {
            warnings.push_back(fmt::format("{}: {}", what, names));
        }
    };
    warn("Bullet is tuned for bodies of 0.2 to 5 m, which these are not",
         namesWhere(model, isOutsideTunedSizes));
    warn("Bullet cannot collide bodies over 500 km across, so these pass through everything",
         namesWhere(model, [](const Body& body, const BodyState&) { return isTooLarge(body); }));
    const double substep = substepOf(model, settings);
    warn("Bullet turns a body by at most 45° a substep, and these spin faster",
         namesWhere(model, [&](const Body&, const BodyState& state) {
             return glm::length(state.angularVelocity) * substep > pi / 4;
         }));
    const double viscosity = highestViscosity(model);
    warn("Bullet overshoots viscous drag that stops a body within two substeps; raise solver.substeps for",
         namesWhere(model, [&](const Body& body, const BodyState&) {
             return 6 * pi * viscosity * body.radius * 2 * substep > body.mass;
         }));
    if (settings.sleep && model.environment.gravity == Vec3(0)) {
        warn("Bullet puts a body to sleep after 2 s below 0.8 m/s, even in free flight, unless solver.sleep "
             "is "
             "false; these start that slowly",
             namesWhere(model, [](const Body&, const BodyState& state) {
                 return state.velocity != Vec3(0) && glm::length(state.velocity) < sleepingSpeed;
             }));
    }
    for (const Joint& joint : model.joints) {
        if (joint.limits.high < infinity && !hasUsableLimits(joint)) {
            warn("Bullet leaves out hinge limits that span a full turn", model.idOf(joint.object));
        }
    }
    const Record solver = model.scene->solver();
    for (const char* name : {"method", "integrator", "tolerance", "contact_scheme"}) {
        if (solver.declares(name) && solver.has(name) && solver.value(name).text() != "auto") {
            warnings.push_back(fmt::format("solver.{} is ignored by Bullet", name));
        }
    }
    return warnings;
}

} // namespace joule::bullet
