#include "core/scene/validate.h"
#include "plugins/step/step_import.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) { joule::validate(joule::step::importScene(bytes, "fuzz.step").scene); }
