#pragma once

#include "core/scene/json.h"
#include "tests/support/testing.h"

/// The room and the plant that the tests of houses share.
namespace joule::test::one_room {

inline constexpr double hour = 3600;
inline constexpr double day = 24 * hour;

using Changes = std::vector<std::pair<const char*, const char*>>;

inline Scene changed(Scene scene, const Changes& changes) {
    for (const auto& [path, value] : changes) {
        setPath(scene, path, parseTypedValue(value));
    }
    return scene;
}

/// 50 m³ and 85 m², so 42.5 W/K to an outdoors at 0 °C; then more objects, and changes by path.
inline Scene roomWith(const std::string& objects, const Changes& changes = {}) {
    return changed(test::sceneOf(R"({"id": "out", "type": "outdoors"},
        {"id": "room", "type": "room", "size": [4, 2.5, 5], "position": [0, 1.25, 0], "construction": {"u_value": 0.5}},)" +
                                     objects,
                                 R"("duration": "3 d", "dt": "1 h")"),
                   changes);
}

inline std::string refusalOf(const Scene& scene) {
    return test::refusal([&] { Simulation run(scene); });
}

inline const std::string ideal = R"({"id": "plant", "type": "ideal_load", "room": "room", "heat_below": 20})";
inline const std::string radiator =
    R"({"id": "radiator", "type": "radiator", "room": "room", "kind": "water", "boiler": "source"})";
inline const std::string boiler = R"({"id": "source", "type": "boiler"},)" + radiator;
inline const std::string pump = R"({"id": "source", "type": "heat_pump", "price": 0.3},)" + radiator;
inline const std::string floorPipes = R"({"id": "pipes", "type": "underfloor_heating", "room": "room"})";

} // namespace joule::test::one_room
