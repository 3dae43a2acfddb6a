#include "plugins/bullet/settings.h"

#include "core/mechanics/pairings.h"

#include <algorithm>
#include <cmath>

namespace joule::bullet {
namespace {

struct Choice {
    const char* preset;
    std::string reason;
};

bool isCrowd(const Model& model) { return std::ranges::count(model.bodies, false, &Body::fixed) > 20; }

/// A sweep takes all other bodies to stand still, which in a crowd adds more error than it removes.
bool needsSweeps(const Model& model) {
    return !isCrowd(model) || std::ranges::any_of(model.bodies, &Body::fixed);
}

/// The elastic preset keeps bounces but lets whatever rests creep, so it needs a scene that stays lively.
Choice presetFor(const Model& model) {
    constexpr double lively = 0.5;

    const std::optional<Pairing> dullest = leastElasticPairing(model);
    if (!dullest) {
        return {.preset = "stock", .reason = "nothing in the scene can collide"};
    }
    if (dullest->value == 0 || (dullest->value < lively && model.environment.gravity != Vec3(0))) {
        return {.preset = "stock", .reason = dullest->names + " hardly bounce, and stock settings rest best"};
    }

    if (dullest->value < 1 && isCrowd(model) && model.environment.gravity != Vec3(0)) {
        return {.preset = "stock", .reason = "the bodies end in a pile, and stock settings rest best"};
    }
    return {.preset = "elastic", .reason = "everything bounces, and stock settings would spoil the bounces"};
}

template <class Number>
void takeIfGiven(const Record& record, std::string_view name, Number& setting) {
    if (record.has(name)) {
        setting = static_cast<Number>(record.number(name));
    }
}

} // namespace

Settings chooseSettings(const Model& model) {
    const Record solver = model.scene->solver();
    const Record own = solver.record("bullet");
    Settings settings{.preset = own.text("preset"), .reason = "the scene names this preset"};
    if (settings.preset == "auto") {
        Choice choice = presetFor(model);
        settings.preset = choice.preset;
        settings.reason = std::move(choice.reason);
    }
    if (settings.preset == "elastic") {
        settings.restitutionThreshold = 0;
        settings.splitImpulseThreshold = 0;
        settings.contactProcessingThreshold = 0;
        settings.continuous = needsSweeps(model);
    }
    settings.sleep = solver.flag("sleep");
    settings.direct = own.text("constraint_solver") == "direct";
    settings.frictionDirections = settings.direct ? 2 : 1;
    settings.errorReduction = own.number("error_reduction");
    settings.warmStarting = own.number("warm_starting");
    if (own.text("continuous") != "auto") {
        settings.continuous = own.text("continuous") == "on";
    }
    takeIfGiven(solver, "substeps", settings.substeps);
    takeIfGiven(solver, "iterations", settings.iterations);
    takeIfGiven(own, "restitution_threshold", settings.restitutionThreshold);
    takeIfGiven(own, "split_impulse_threshold", settings.splitImpulseThreshold);
    takeIfGiven(own, "contact_processing_threshold", settings.contactProcessingThreshold);
    takeIfGiven(own, "friction_directions", settings.frictionDirections);
    return settings;
}

std::vector<std::pair<std::string, std::string>> listSettings(const Settings& settings) {
    const double gap = settings.contactProcessingThreshold;
    return {
        {"preset", settings.preset},
        {"substeps", std::to_string(settings.substeps)},
        {"iterations", std::to_string(settings.iterations)},
        {"sleep", settings.sleep ? "true" : "false"},
        {"restitution_threshold", formatQuantity(settings.restitutionThreshold, dim::speed)},
        {"split_impulse_threshold", formatQuantity(settings.splitImpulseThreshold, dim::length)},
        {"contact_processing_threshold", std::isinf(gap) ? "no limit" : formatQuantity(gap, dim::length)},
        {"continuous", settings.continuous ? "on" : "off"},
        {"constraint_solver", settings.direct ? "direct" : "sequential"},
        {"friction_directions", std::to_string(settings.frictionDirections)},
        {"error_reduction", formatNumber(settings.errorReduction)},
        {"warm_starting", formatNumber(settings.warmStarting)},
    };
}

} // namespace joule::bullet
