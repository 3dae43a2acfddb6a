#pragma once

#include "core/mechanics/contact/stage.h"

namespace joule::contact {

// A step is cut into slices wherever it is too long for what happens in it.

/// The longest slice in which small boxes tip over, and links swing, as they should.
double longestSliceForTurning(const Stage& stage);
/// The longest slice, up to `time`, in which no two solids that touch move past each other by more than
/// a part of the size of the smaller. The candidates are up to date for `time`.
double longestSliceForContacts(const Stage& stage, double time);

} // namespace joule::contact
