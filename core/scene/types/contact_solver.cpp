#include "core/scene/types/declare.h"

namespace joule::declare {

Properties contactSolverProperties() { return {}; }

} // namespace joule::declare
