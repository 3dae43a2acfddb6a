#include "core/lab/usual_channels.h"

#include "core/lab/plots/plots.h"

#include <algorithm>

namespace joule {

bool hasHeat(const Scene& scene) {
    return std::ranges::any_of(scene.objects,
                               [](const Object& object) { return object.type->category == Category::Heat; });
}

std::vector<std::string> temperatureChannels(const Scene& scene) {
    std::vector<std::string> channels;
    for (const Object& object : scene.objects) {
        if (object.is("room") || object.is("heat_node")) {
            channels.push_back(object.id + ".temperature");
        }
    }
    return channels;
}

std::vector<std::string> usualChannels(const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    std::vector<std::string> channels;
    if (scene.settings.has("plots")) {
        channels = plotChannels(scene);
    }
    if (!channels.empty()) {
        return channels;
    }
    if (!simulation.model()->bodies.empty() || !hasHeat(scene)) {
        channels = {"energy.kinetic", "energy.potential", "energy.mechanical", "energy.dissipated"};
    }
    channels.emplace_back("energy.supplied");
    if (hasHeat(scene)) {
        channels.insert(channels.end(), {"energy.stored", "energy.lost"});
    }
    channels.emplace_back("energy.error");
    std::ranges::move(temperatureChannels(scene), std::back_inserter(channels));
    return channels;
}

} // namespace joule
