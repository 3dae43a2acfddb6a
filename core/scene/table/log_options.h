#pragma once

#include "core/scene/scene.h"
#include "core/scene/table/row_times.h"

#include <optional>
#include <string>

namespace joule {

/// What settles the ambiguities of a table with a time in it.
struct LogOptions {
    TableOptions table{};
    table::TimeOptions time{};
    std::string timeColumn{};
    std::string sensor{};
    /// The longest stretch without a reading that is bridged, s; by default it follows the rows' spacing.
    std::optional<double> maxGap{};
};

/// Those options but for the columns, as a signal, `joule-cli fit` and the editor offer them.
const Properties& logProperties();
/// From a record that declares them.
LogOptions logOptionsOf(const Record& record);
/// From values as a user typed them. Throws InputError.
LogOptions readLogOptions(const Value::Map& typed);

/// A column or a sensor is named by a text or by a number.
std::string nameIn(const Value& value);

} // namespace joule
