#include "core/mechanics/contact/stage.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

double typicalSizeOf(const Model& model, std::span<const Solid> solids) {
    std::vector<double> sizes;
    for (const bool moving : {true, false}) {
        for (const Solid& solid : sizes.empty() ? solids : std::span<const Solid>()) {
            if (solid.moves == moving && std::isfinite(solid.size)) {
                sizes.push_back(solid.size);
            }
        }
    }
    if (sizes.empty()) {
        return model.environment.bounds ? glm::length(model.environment.bounds->size()) / 100 : 1;
    }
    const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
    std::ranges::nth_element(sizes, middle);
    return *middle;
}

} // namespace

Settings::Settings(const Scene& scene) : dt(scene.settings.number("dt")) {
    const Record solver = scene.solver();
    constexpr std::array<std::string_view, 5> names{"auto", "sequential", "normals_first", "manifold",
                                                    "block"};
    scheme = static_cast<Scheme>(std::ranges::find(names, solver.text("contact_scheme")) - names.begin());
    if (solver.has("substeps")) {
        substeps = static_cast<int>(solver.integer("substeps"));
    }
    if (solver.has("iterations")) {
        iterations = static_cast<int>(solver.integer("iterations"));
    }
    sleep = solver.flag("sleep");
    warmStart = solver.flag("warm_start");
    refreshBaumgarte = solver.flag("refresh_baumgarte");
}

Stage::Stage(const Model& source, std::span<const BodyState> states)
    : model(source), settings(*source.scene), planar(source.environment.planar),
      solids(makeSolids(source, states)), typicalSize(typicalSizeOf(source, solids)),
      contacts(source, solids, typicalSize, settings.dt) {
    anyRolling = std::ranges::any_of(solids, [](const Solid& s) { return s.surface.rollingResistance > 0; });
    for (SolidIndex body = 0; body < model.bodies.size(); ++body) {
        if (solids[body].moves) {
            awake.push_back(body);
        }
    }
}

} // namespace joule::contact
