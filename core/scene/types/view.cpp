#include "core/scene/types/declare.h"

namespace joule::declare {

Properties viewProperties() {
    return {number("speed", dim::none, "Simulated seconds a second when it plays.").above(0).byDefault(1)};
}

} // namespace joule::declare
