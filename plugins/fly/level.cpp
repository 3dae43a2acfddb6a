#include "plugins/fly/level.h"

#include "core/scene/scene_file.h"
#include "editor/plugin/locations.h"

#include <algorithm>
#include <cmath>

namespace joule::fly {

Vec3 Aim::velocity() const {
    const double angle = degrees * pi / 180;
    return speedTenths / 10.0 * Vec3(std::cos(angle), std::sin(angle), 0);
}

Aim Aim::nearest(const Vec3& velocity) {
    return {.degrees = static_cast<int>(std::lround(std::atan2(velocity.y, velocity.x) * 180 / pi)),
            .speedTenths = static_cast<int>(
                std::lround(std::clamp<double>(10 * glm::length(velocity), slowest, fastest)))};
}

std::vector<std::filesystem::path> levelFiles() {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(dataFolder() / "levels", missing)) {
        if (entry.path().extension() == ".joule") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

Level::Level(const std::filesystem::path& file) : scene_(loadScene(file)) {
    for (const Object& object : scene_.objects) {
        if (object.is("target")) {
            targets_.push_back({.target = &object});
        }
    }
    const Object* ball = scene_.find("ball");
    if (ball == nullptr || !ball->is("ball") || targets_.empty()) {
        throw InputError("a level needs a ball with the id \"ball\", and a target").inFile(file.string());
    }
    simulation_ = std::make_unique<Simulation>(scene_);
}

Scene Level::thrown(const Aim& aim) const {
    Scene scene = scene_;
    scene.find("ball")->set("velocity", aim.velocity());
    return scene;
}

void Level::launch(const Aim& aim) {
    simulation_ = std::make_unique<Simulation>(thrown(aim));
    ++throws_;
}

void Level::step() {
    simulation_->step();
    for (Goal& goal : targets_) {
        goal.isCollected = goal.isCollected || simulation_->read(goal.target->id + ".hits") > 0;
    }
}

bool Level::isFlying() const { return throws_ > 0 && !simulation_->finished() && !isWon(); }

Vec3 Level::ballStart() const { return scene_.find("ball")->vector("position"); }

std::vector<Vec3> Level::collected() const {
    std::vector<Vec3> places;
    for (const Goal& goal : targets_) {
        if (goal.isCollected) {
            places.push_back(goal.target->vector("position"));
        }
    }
    return places;
}

} // namespace joule::fly
