#pragma once

#include "core/scene/scene.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Reads a channel's present value. Valid as long as the simulation that gave it.
using Probe = std::function<double()>;

struct Channel {
    /// Whole: `ball1.position.y`, `energy.kinetic`.
    std::string name{};
    /// None for `energy.*` and `world.*`.
    std::optional<ObjectIndex> object{};
    /// The declared name: `position.y`, `energy.kinetic`.
    std::string quantity{};
    Dimension dimension = dim::none;
    std::string help{};
};

/// Throws InputError, with the near name, if the scene has no such channel.
Channel findChannel(const Scene& scene, const IdIndex& ids, std::string_view name);
Channel findChannel(const Scene& scene, std::string_view name);

/// The channels of one object, or with none those of the scene as a whole.
std::vector<Channel> channelsOf(const Scene& scene, std::optional<ObjectIndex> object);

/// What `dim::measured` means for an object, following its wires; `dim::measured` if they do not say.
Dimension measuredDimension(const Scene& scene, const IdIndex& ids, const Object& object);

} // namespace joule
