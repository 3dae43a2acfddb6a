#include "core/scene/path.h"

namespace joule {

std::vector<Lane> lanesOf(const Scene& scene) {
    std::vector<Lane> lanes;
    for (const Record& given : scene.settings.records("lanes")) {
        Lane& lane = lanes.emplace_back(Lane{.name = given.text("name")});
        for (const auto& [path, value] : given.value("set").map()) {
            lane.overrides.push_back({.path = path, .value = value});
        }
    }
    if (lanes.empty()) {
        const std::string engine = scene.solver().text("engine");
        lanes.push_back({.name = engine == "core" ? "Core" : engine});
    }
    return lanes;
}

void setLanes(Scene& scene, const std::vector<Lane>& lanes) {
    Value::List stored;
    for (const Lane& lane : lanes) {
        Value::Map set;
        for (const Override& change : lane.overrides) {
            std::erase_if(set, [&](const auto& entry) { return entry.first == change.path; });
            set.emplace_back(change.path, change.value);
        }
        stored.push_back(
            Value(Value::Map{{"name", lane.name}}).with("set", set.empty() ? Value() : Value(set)));
    }
    scene.settings.set("lanes", stored);
}

Scene withOverrides(Scene scene, const std::vector<Override>& overrides) {
    for (const Override& change : overrides) {
        setPath(scene, change.path, change.value);
    }
    return scene;
}

} // namespace joule
