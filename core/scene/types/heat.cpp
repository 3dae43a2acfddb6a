#include "core/scene/types/declare.h"

namespace joule::declare {

std::vector<ObjectType> heatTypes() { return {}; }

} // namespace joule::declare
