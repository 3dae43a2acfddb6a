#include "core/control/block.h"

#include "core/scene/limits.h"

#include <algorithm>

namespace joule::control {

Sampler::Sampler(const Setup& setup, std::string_view periodProperty) : clock_(Clock::of(setup.scene)) {
    if (!setup.object.value(periodProperty).isNull()) {
        const double period = setup.object.number(periodProperty);
        const double span = std::max(setup.scene.settings.number("duration"), clock_.dt);
        if (span / period > limits::steps / 10 || period < 100 * clock_.tolerance(clock_.start + span)) {
            throw InputError(setup.object.id, std::string(periodProperty), "is too short for the duration");
        }
        clock_.dt = period;
    }
    clock_.start += std::clamp(setup.saved("wait").number(), 0.0, clock_.dt);
}

} // namespace joule::control
