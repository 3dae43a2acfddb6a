#include "editor/tools/floor_plan.h"

#include "core/scene/references.h"
#include "editor/viewport/layout.h"

#include <algorithm>

namespace joule::editor {

const Object* roomAt(const Scene& scene, const Vec3& point, const Snapper& snapper, double slack) {
    const Object* nearest = nullptr;
    std::pair best(slack, infinity);
    for (const Object& room : scene.objects) {
        if (room.is("room")) {
            const Region region = regionOf(room);
            const Vec3 outside = (point - glm::clamp(point, region.min, region.max)) * snapper.freedom();
            const std::pair rank(glm::length(outside), snapper.camera().depth(region.centre()));
            if (rank < best) {
                best = rank;
                nearest = &room;
            }
        }
    }
    return nearest;
}

void seatOpening(Object& opening, const Object& room, const Vec3& point, const Snapper& snapper) {
    const Region region = regionOf(room);
    const Vec3 offset = point - region.centre();
    const Vec3 clearance = region.size() / 2.0 - glm::abs(offset);
    const bool eastOrWest = snapper.depthAxis() == 1 ? clearance.x < clearance.z : snapper.depthAxis() == 0;
    const int along = eastOrWest ? 2 : 0;
    const double side = snapper.depthAxis() == 1 ? offset[2 - along] : -1; // an elevation shows the far wall
    const double width = std::min(opening.number("width"), region.size()[along]);
    const double play = snapper.tidy((region.size()[along] - width) / 2);
    opening.set("room", room.id);
    opening.set("wall", eastOrWest ? (side > 0 ? "east" : "west") : (side > 0 ? "south" : "north"));
    opening.set("offset", std::clamp(snapper.rounded(offset[along]), -play, play));
    if (width != opening.number("width")) {
        opening.set("width", width);
    }
}

void moveToRoom(Object& symbol, const Object& from, const Object& to) {
    mapReferences(symbol, [&](const std::string& id) { return id == from.id ? to.id : id; });
}

std::optional<Region> clearOfRooms(Region room, const Scene& scene) {
    for (const Object& other : scene.objects) {
        if (!other.is("room")) {
            continue;
        }
        const Region taken = regionOf(other);
        const Vec3 overlap = glm::min(room.max, taken.max) - glm::max(room.min, taken.min);
        if (std::min({overlap.x, overlap.y, overlap.z}) < 1e-6) {
            continue;
        }
        const int axis = overlap.x / room.size().x < overlap.z / room.size().z ? 0 : 2;
        if (room.centre()[axis] > taken.centre()[axis]) {
            room.min[axis] = taken.max[axis];
        } else {
            room.max[axis] = taken.min[axis];
        }
        if (room.size()[axis] < 1e-6) {
            return std::nullopt;
        }
    }
    return room;
}

} // namespace joule::editor
