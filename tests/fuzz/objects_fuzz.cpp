#include "core/scene/validate.h"
#include "plugins/table/object_table.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) {
    joule::Import import = joule::object_table::readObjects(bytes, "fuzz.csv");
    if (joule::validate(import.scene).empty()) {
        joule::object_table::writeObjects(import.scene, import.losses);
    }
}
