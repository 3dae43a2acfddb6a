#pragma once

#include "core/scene/table/stamp.h"

#include <span>
#include <vector>

namespace joule::table {

bool dayExists(const Stamp& stamp);
/// From 1, in a year of 365 days.
int dayOfYear(const Stamp& stamp);
/// From one date on to the next such day and month. A 29 February counts only if it is one of the two.
int daysIgnoringYears(const Stamp& from, const Stamp& to);

/// The lower median of the distances between neighbours that differ; 0 if none do.
double usualSpacing(std::span<const double> times);

/// Seconds from the first of these dates to each, by the calendar and the stamps' offsets alone.
std::vector<double> calendarSeconds(std::span<const Stamp> stamps);
/// The same for a log or a typical year, in which a jump of the year is ignored where month, day and hour
/// run on. With `followsSummerTime`, an hour that is skipped or repeated in the night of a clock change is
/// taken for that change.
std::vector<double> runningSeconds(std::span<const Stamp> stamps, bool followsSummerTime);

} // namespace joule::table
