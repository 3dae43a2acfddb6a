#pragma once

#include "core/scene/signal.h"
#include "core/scene/table/log_options.h"

#include <optional>
#include <vector>

namespace joule {

/// The rows of one sensor, from the oldest to the newest, and their times since the oldest row of any.
class Log {
public:
    /// Throws InputError with the file, the line and the cause.
    Log(const Table& whole, const LogOptions& options);

    const Table& table() const { return table_; }
    double start() const { return times_.front(); }
    /// The columns that hold readings, as opposed to times, names and remarks.
    std::vector<std::size_t> valueColumns() const;
    /// The only one of them, or the only temperature where a temperature is needed. Refuses any doubt.
    std::size_t obviousColumn(Dimension dimension) const;
    /// Whether a column holds words such as "on" and "off".
    bool isSwitch(std::size_t column) const;
    /// A column's numbers, as the table gives them, without the missing ones. Refuses a long gap.
    Series series(std::size_t column, const std::vector<double>& numbers) const;

private:
    void checkOrder() const;

    table::TimeColumns time_;
    Table table_;
    std::vector<double> times_;
    std::optional<double> maxGap_;
};

/// The sensors of a table that has a row for each reading of each, as home automation systems write it.
std::vector<std::string> sensorsIn(const Table& table);

struct Readings {
    Log log;
    std::size_t column = 0;
};

/// By a column's name or number, or by a sensor's name; with none, the obvious column.
Readings findReadings(const Table& table, const std::string& name, Dimension dimension, LogOptions options);

} // namespace joule
