#pragma once

#include "core/math/random.h"
#include "core/scene/value.h"

namespace joule {

/// Whether it has the shape of `{"normal": …}`, `{"uniform": …}` or `{"lognormal": …}`.
bool isRandomFactor(const Value& value);
/// A number as it is; of a random factor its mean, middle or median.
double centralValue(const Value& value);

bool holdsRandomFactor(const Value& value);
/// The value with each random factor within it drawn.
Value drawRandomFactors(const Value& value, const Random& random);

} // namespace joule
