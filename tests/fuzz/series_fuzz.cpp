#include "core/scene/table/series_file.h"
#include "tests/fuzz/harness.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

void tryInput(std::string_view bytes) {
    static const int file = memfd_create("table", 0);
    require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
    joule::Record signal(joule::signalProperties(joule::dim::temperature), {{"file", std::to_string(file)}});
    if (bytes.size() % 2 == 1) {
        signal.set("column", "temperature");
    }
    const joule::Series series =
        joule::loadSeries(signal, joule::dim::temperature, {.file = "/proc/self/fd/fuzz.joule"});
    const auto isFinite = [](double number) { return std::isfinite(number); };
    require(!series.times.empty() && series.times.size() == series.values.size());
    require(std::ranges::all_of(series.times, isFinite) && std::ranges::all_of(series.values, isFinite));
    require(std::ranges::is_sorted(series.times));
}
