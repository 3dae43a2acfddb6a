#include "core/scene/table/epw.h"
#include "core/scene/text_file.h"
#include "tests/fuzz/harness.h"

#include <algorithm>
#include <cmath>

void tryInput(std::string_view bytes) {
    const joule::Weather weather = joule::parseEpw(joule::decodeText(bytes), "fuzz.epw");
    require(std::abs(weather.latitude) <= 90 && std::isfinite(weather.longitude + weather.timeZone));
    require(!weather.times.empty() && std::ranges::is_sorted(weather.times));
    for (const joule::WeatherColumn& column : weather.columns) {
        require(column.values.size() == weather.times.size());
        require(std::ranges::all_of(weather.series(column.name).values,
                                    [](double value) { return std::isfinite(value); }));
    }
}
