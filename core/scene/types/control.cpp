#include "core/scene/types/declare.h"

namespace joule::declare {

std::vector<ObjectType> controlTypes() { return {}; }

} // namespace joule::declare
