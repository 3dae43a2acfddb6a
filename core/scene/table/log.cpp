#include "core/scene/table/log.h"

#include "core/scene/table/cell.h"
#include "core/scene/table/gaps.h"
#include "core/scene/table/runs.h"
#include "core/scene/table/words.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <set>
#include <span>

namespace joule {

using namespace table;

namespace {

bool namesSensors(const Column& column) {
    return isAmong(keyOf(column.name),
                   {"entityid", "entity", "sensor", "sensorid", "sensorname", "station", "stationid",
                    "stationsid", "stn", "locationid", "device", "deviceid", "devicename"});
}

/// The different cells of a column, in the order of their first rows.
std::vector<std::string> namesIn(const Table& table, std::size_t column, std::size_t most = 20) {
    std::vector<std::string> names;
    for (std::size_t row = 0; row < table.rowCount() && names.size() < most; ++row) {
        const std::string_view name = table.cell(row, column);
        if (!name.empty() && std::ranges::find(names, name) == names.end()) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::string_view firstReading(const Table& table, std::size_t column) {
    std::size_t row = 0;
    while (row + 1 < table.rowCount() && isMissing(table.cell(row, column))) {
        ++row;
    }
    return table.cell(row, column);
}

std::string listed(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : ", ") + inQuotes(name);
    }
    return text;
}

/// Columns of names, and numbers under a title such as "station id". A column called "sensor" may hold
/// readings.
std::vector<std::size_t> columnsOfNames(const Table& table) {
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < table.columns().size(); ++c) {
        const std::string key = keyOf(table.columns()[c].name);
        const bool isText = kindOf(table.cell(0, c)) == CellKind::Text && !parseSwitch(table.cell(0, c));
        if (isText || (namesSensors(table.columns()[c]) && key != "sensor")) {
            columns.insert(namesSensors(table.columns()[c]) ? columns.begin() : columns.end(), c);
        }
    }
    return columns;
}

[[noreturn]] void refuseSensors(const Table& table, std::size_t column) {
    const std::vector<std::string> names = namesIn(table, column);
    std::size_t row = 0;
    while (table.cell(row, column) != names[1]) {
        ++row;
    }
    table.refuse(row, fmt::format("holds several sensors, {}; choose one with {}", listed(names),
                                  table.option("sensor")));
}

struct Sensor {
    /// That holds its name.
    std::size_t column = 0;
    std::vector<std::size_t> rows{};
};

Sensor findSensor(const Table& table, const std::string& sensor) {
    const std::vector<std::size_t> columns = columnsOfNames(table);
    const std::string wanted = lowerCased(withoutPadding(sensor));
    for (const std::size_t column : columns) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (lowerCased(table.cell(row, column)) == wanted) {
                rows.push_back(row);
            }
        }
        if (!rows.empty()) {
            return {.column = column, .rows = std::move(rows)};
        }
    }
    table.refuse(fmt::format("has no sensor {}; it has {}", inQuotes(sensor),
                             columns.empty() ? "no column of sensors' names"
                                             : listed(namesIn(table, columns.front()))));
}

Table rowsOfSensor(const Table& table, const std::string& sensor) {
    if (!sensor.empty()) {
        return table.withRows(findSensor(table, sensor).rows);
    }
    for (const std::size_t column : columnsOfNames(table)) {
        if (namesSensors(table.columns()[column]) && namesIn(table, column).size() > 1) {
            refuseSensors(table, column);
        }
    }
    return table;
}

/// Seconds from the table's oldest row to the sensor's. Of each other sensor only the oldest row is read,
/// as an export may go through the same days, and the same clock change, once for each.
double startOfSensor(const Table& table, const TimeColumns& time, const LogOptions& options,
                     bool isNewestFirst) {
    Sensor own = findSensor(table, options.sensor);
    std::set<std::string> seen{"", lowerCased(table.cell(own.rows.front(), own.column))};
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < table.rowCount(); ++i) {
        const std::size_t row = isNewestFirst ? table.rowCount() - 1 - i : i;
        if (!isMissing(table.cell(row, time.columns.front())) &&
            seen.insert(lowerCased(table.cell(row, own.column))).second) {
            rows.push_back(row);
        }
    }
    const std::size_t others = rows.size();
    if (isNewestFirst) {
        std::ranges::reverse(own.rows);
    }
    rows.insert(rows.end(), own.rows.begin(), own.rows.end()); // they may settle whether the day comes first
    const std::vector<double> times = rowTimes(table.withRows(rows), time, options.time);
    return times[others] - std::ranges::min(std::span(times).first(others + 1));
}

} // namespace

Log::Log(const Table& whole, const LogOptions& options)
    : time_(findTimeColumns(whole, options.timeColumn)), table_(rowsOfSensor(whole, options.sensor)),
      times_(rowTimes(table_, time_, options.time)), maxGap_(options.maxGap) {
    std::ptrdiff_t forward = 0;
    for (std::size_t i = 1; i < times_.size(); ++i) {
        forward += (times_[i] > times_[i - 1] ? 1 : 0) - (times_[i] < times_[i - 1] ? 1 : 0);
    }
    if (forward < 0) { // the newest row comes first
        std::vector<std::size_t> rows(times_.size());
        std::iota(rows.rbegin(), rows.rend(), std::size_t{0});
        table_ = table_.withRows(rows);
        times_ = rowTimes(table_, time_, options.time);
    }
    checkOrder();
    if (!options.sensor.empty()) {
        const double start = startOfSensor(whole, time_, options, forward < 0);
        std::ranges::for_each(times_, [start](double& time) { time += start; });
    }
}

void Log::checkOrder() const {
    const std::size_t column = time_.columns.back();
    const std::vector<std::size_t> nameColumns = columnsOfNames(table_);
    for (std::size_t row = 1; row < times_.size(); ++row) {
        if (times_[row] > times_[row - 1]) {
            continue;
        }
        for (const std::size_t names : nameColumns) {
            const std::string_view before = table_.cell(row - 1, names);
            if (!before.empty() && !table_.cell(row, names).empty() && table_.cell(row, names) != before) {
                refuseSensors(table_, names);
            }
        }
        if (times_[row] < times_[row - 1]) {
            table_.refuse(
                row, fmt::format(
                         "the time goes back, from {} to {}; sort the rows, or name another column with {}",
                         inQuotes(table_.cell(row - 1, column)), inQuotes(table_.cell(row, column)),
                         table_.option("time_column")));
        }
    }
}

std::vector<std::size_t> Log::valueColumns() const {
    const std::vector<std::size_t> names = columnsOfNames(table_);
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < table_.columns().size(); ++c) {
        const bool holdsReadings = parseNumber(firstReading(table_, c)) || isSwitch(c);
        if (holdsReadings && std::ranges::count(time_.columns, c) + std::ranges::count(names, c) == 0) {
            columns.push_back(c);
        }
    }
    return columns;
}

std::size_t Log::obviousColumn(Dimension dimension) const {
    const std::vector<std::size_t> all = valueColumns();
    std::vector<std::size_t> fitting = all;
    if (all.size() > 1 && dimension == dim::temperature) {
        std::erase_if(fitting, [&](std::size_t c) { return !namesTemperature(table_.columns()[c]); });
    }
    if (fitting.size() == 1) {
        return fitting.front();
    }
    std::string titles;
    for (std::size_t i = 0; i < std::min<std::size_t>(all.size(), 30); ++i) {
        titles += (i > 0 ? ", " : "") + table_.describe(all[i]);
    }
    table_.refuse(all.empty() ? "has no column of numbers beside its time"
                              : fmt::format(R"(has several columns, {}; choose one with "column")", titles));
}

bool Log::isSwitch(std::size_t column) const { return parseSwitch(firstReading(table_, column)).has_value(); }

Series Log::series(std::size_t column, const std::vector<double>& numbers) const {
    const bool hasDates = time_.form != TimeColumns::Form::Numbers;
    Series series;
    std::size_t readingsNow = 0;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        const bool isSameInstant = !series.times.empty() && times_[row] == series.times.back();
        if (std::isnan(numbers[row]) || (isSameInstant && numbers[row] == series.values.back())) {
            continue;
        }
        // Two rows at one plain time are a jump. At one date they mean that the stamps are too coarse.
        readingsNow = isSameInstant ? readingsNow + 1 : 1;
        if (readingsNow > (hasDates ? 1 : 2)) {
            table_.refuse(
                row, fmt::format(
                         "{} has different readings at the one time {}; export the times with their seconds, "
                         "or name another column with {}",
                         table_.describe(column), inQuotes(table_.cell(row, time_.columns.back())),
                         table_.option("time_column")));
        }
        series.times.push_back(times_[row]);
        series.values.push_back(numbers[row]);
    }
    if (series.times.empty()) {
        table_.refuse(fmt::format("{} has no readings", table_.describe(column)));
    }
    const auto limit =
        !maxGap_ && isSwitch(column) ? std::optional(infinity) : maxGap_; // a switch may stay off for months
    if (const auto gap = findLongGap(times_, numbers, limit, hasDates)) {
        table_.refuse(gap->to, gap->describe(table_.describe(column), table_.line(gap->from),
                                             table_.option("max_gap")));
    }
    return series;
}

std::vector<std::string> sensorsIn(const Table& table) {
    const std::vector<std::size_t> columns = columnsOfNames(table);
    const bool hasSensors = !columns.empty() && namesSensors(table.columns()[columns.front()]);
    return hasSensors ? namesIn(table, columns.front(), 500) : std::vector<std::string>();
}

Readings findReadings(const Table& table, const std::string& name, Dimension dimension, LogOptions options) {
    const bool isSensor = !std::ranges::all_of(name, isDigit) && !table.findColumn(name) &&
                          std::ranges::count(sensorsIn(table), name) > 0;
    auto named = name.empty() || isSensor ? std::nullopt : std::optional(table.column(name));
    options.sensor = isSensor ? name : options.sensor;
    if (const std::optional<std::size_t> first = clockOfRun(table, 0)) {
        const bool isGiven = !options.timeColumn.empty();
        const auto runOf = [&](std::size_t column) {
            const std::size_t clock = isGiven ? table.column(options.timeColumn) : *clockOfRun(table, column);
            options.timeColumn = std::to_string(clock + 1);
            return Log(rowsOfRun(table, clock, column), options);
        };
        named = named ? *named : runOf(*first).obviousColumn(dimension);
        return {.log = runOf(*named), .column = *named};
    }
    Log log(table, options);
    const std::size_t column = named ? *named : log.obviousColumn(dimension);
    return {.log = std::move(log), .column = column};
}

} // namespace joule
