#include "core/scene/types/declare.h"

namespace joule::declare {

Properties sweepProperties() { return {}; }

} // namespace joule::declare
