#include "core/scene/scene_file.h"
#include "core/scene/validate.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) {
    const joule::Scene scene = joule::parseScene(bytes);
    try {
        require(joule::parseScene(joule::writeScene(scene)) == scene);
    } catch (const joule::InputError&) {
        require(false); // what has been saved has to open
    }
    joule::resolve(scene);
}
