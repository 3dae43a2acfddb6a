#include "core/scene/types/declare.h"

namespace joule::declare {

Properties contactSolverProperties() {
    return {
        choice("contact_scheme", {"auto", "sequential", "normals_first", "manifold", "block"},
               "The `contact` method's own solver, or one of the classic steps towards a stable stack."),
        flag("warm_start", true, "A classic scheme starts from the impulses of the step before."),
        flag("refresh_baumgarte", false,
             "A classic scheme works out its push against overlap anew in every iteration."),
    };
}

} // namespace joule::declare
