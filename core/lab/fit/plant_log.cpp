#include "core/lab/fit/plant_log.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule {

PlantColumns guessPlantColumns(const Table& table, PlantColumns chosen, const LogOptions& options) {
    if (!chosen.input.empty() && !chosen.output.empty()) {
        return chosen;
    }
    if (options.sensor.empty() && sensorsIn(table).size() > 1) {
        table.refuse("holds several sensors; choose one as the input, and one as the output");
    }
    const Log log(table, options);
    std::vector<std::pair<std::size_t, std::string>> byChanges;
    for (const std::size_t column : log.valueColumns()) {
        std::size_t changes = 0;
        for (std::size_t row = 1; row < log.table().rowCount(); ++row) {
            changes += log.table().cell(row, column) != log.table().cell(row - 1, column) ? 1 : 0;
        }
        byChanges.emplace_back(changes, std::to_string(column + 1));
    }
    std::erase_if(byChanges, [&](const auto& entry) {
        return entry.second == chosen.input || entry.second == chosen.output ||
               entry.second == chosen.disturbance;
    });
    if (byChanges.size() < (chosen.input.empty() ? 1U : 0U) + (chosen.output.empty() ? 1U : 0U)) {
        table.refuse("a step test needs a column for the input and one for the output, beside the time");
    }
    std::ranges::stable_sort(byChanges, {}, [](const auto& entry) { return entry.first; });
    if (chosen.output.empty()) {
        chosen.output = byChanges.back().second;
        byChanges.pop_back();
    }
    if (chosen.input.empty()) {
        // A constant may have been switched on as the log began, but a column that steps is likelier.
        const auto stepping =
            std::ranges::find_if(byChanges, [](const auto& entry) { return entry.first > 0; });
        chosen.input = (stepping != byChanges.end() ? *stepping : byChanges.front()).second;
    }
    return chosen;
}

PlantLog readPlantLog(const Table& table, const PlantColumns& columns, const LogOptions& options) {
    const Readings input = findReadings(table, columns.input, dim::measured, options);
    const Readings output = findReadings(table, columns.output, dim::measured, options);
    if (input.column == output.column && input.log.table().line(0) == output.log.table().line(0)) {
        table.refuse(fmt::format("{} cannot be both the input and the output", table.describe(input.column)));
    }
    const auto seriesOf = [&](const Readings& readings, bool inSi) {
        const Table& rows = readings.log.table();
        Series series =
            readings.log.series(readings.column, inSi ? rows.numbers(readings.column, dim::measured)
                                                      : rows.writtenNumbers(readings.column));
        std::ranges::for_each(series.times, [&](double& time) { time -= output.log.start(); });
        return series;
    };
    return {.input = seriesOf(input, false),
            .output = seriesOf(output, true),
            .disturbance =
                columns.disturbance.empty()
                    ? Series()
                    : seriesOf(findReadings(table, columns.disturbance, dim::measured, options), true),
            .inputIsPercent = input.log.table().unitOf(input.column) == "%"};
}

} // namespace joule
