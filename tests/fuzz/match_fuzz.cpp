#include "core/lab/calibration/match.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) {
    const auto match = joule::parseMatch(std::string(bytes), {.file = "scenes/house.joule"}, {});
    require(match.channel.find('=') == std::string::npos && !match.signal["file"].text().empty());
    require(bytes.ends_with(match.signal["column"].text()));
}
