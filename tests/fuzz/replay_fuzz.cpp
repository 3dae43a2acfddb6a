#include "core/mechanics/model.h"
#include "core/mechanics/replay/trajectory.h"
#include "core/scene/scene_file.h"
#include "tests/fuzz/harness.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

void tryInput(std::string_view bytes) {
    static const int file = memfd_create("table", 0);
    require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
    static const joule::Scene scene =
        joule::parseScene(R"({"joule": 1, "objects": [{"id": "b", "type": "ball", "radius": 1}]})");
    joule::Model model{.scene = &scene};
    model.bodies.resize(1);
    model.start.resize(1);
    model.firstBody = {0};
    const auto trajectory = joule::replay::readTrajectory(model, "/proc/self/fd/" + std::to_string(file));
    for (const auto& [body, columns] : trajectory.bodies) {
        require(std::ranges::is_sorted(columns.position[0].times));
        columns.at(trajectory.endTime / 3, {});
    }
}
