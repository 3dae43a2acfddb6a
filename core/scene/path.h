#pragma once

#include "core/scene/scene.h"

#include <string>
#include <string_view>
#include <vector>

// A path names a property or a part of one: `duration`, `world.gravity.y`, `ball1.mass`,
// `room.construction.layers.0.thickness`. An unknown path throws InputError, with the near name.
namespace joule {

/// The value at a path, or its default.
Value getPath(const Scene& scene, std::string_view path);

/// The declaration of what a path names; for `ball1.position.y`, that of a single length.
Property describePath(const Scene& scene, std::string_view path);

/// Reads units and checks the value against its declaration; on InputError the scene is unchanged.
/// Null returns to the default. Rules that span properties or objects are left to `validate`.
void setPath(Scene& scene, std::string_view path, const Value& value);
/// The same for a path within one object, such as `position.y`.
void setPath(Object& object, std::string_view path, const Value& value);

struct Override {
    std::string path{};
    Value value{};
};

/// One way of running a scene.
struct Lane {
    std::string name{};
    std::vector<Override> overrides{};
};

/// The scene's lanes; a single one without overrides where it names none.
std::vector<Lane> lanesOf(const Scene& scene);
void setLanes(Scene& scene, const std::vector<Lane>& lanes);
Scene withOverrides(Scene scene, const std::vector<Override>& overrides);

} // namespace joule
