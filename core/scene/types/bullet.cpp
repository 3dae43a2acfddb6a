#include "core/scene/types/declare.h"

namespace joule::declare {

Properties bulletProperties() { return {}; }

} // namespace joule::declare
