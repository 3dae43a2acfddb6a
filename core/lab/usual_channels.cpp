#include "core/lab/usual_channels.h"

#include "core/lab/plots/plots.h"

#include <algorithm>

namespace joule {

std::vector<std::string> usualChannels(const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    std::vector<std::string> channels;
    if (scene.settings.has("plots")) {
        channels = plotChannels(scene);
    }
    if (!channels.empty()) {
        return channels;
    }
    const auto isThermal = [](const Object& object) { return object.type->category == Category::Heat; };
    const bool hasHeat = std::ranges::any_of(scene.objects, isThermal);
    if (!simulation.model()->bodies.empty() || !hasHeat) {
        channels = {"energy.kinetic", "energy.potential", "energy.mechanical", "energy.dissipated"};
    }
    channels.emplace_back("energy.supplied");
    if (hasHeat) {
        channels.insert(channels.end(), {"energy.stored", "energy.lost"});
    }
    channels.emplace_back("energy.error");
    for (const Object& object : scene.objects) {
        if (object.is("room") || object.is("heat_node")) {
            channels.push_back(object.id + ".temperature");
        }
    }
    return channels;
}

} // namespace joule
