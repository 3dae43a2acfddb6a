#include "core/scene/types/declare.h"

namespace joule::declare {

std::vector<ObjectType> builderTypes() { return {}; }

} // namespace joule::declare
