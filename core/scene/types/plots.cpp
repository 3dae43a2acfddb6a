#include "core/scene/types/declare.h"

namespace joule::declare {

Properties plotProperties() {
    return {text("title", "Shown above the chart."),
            list("channels", channel("channel", "A channel."), "What is plotted.")};
}

} // namespace joule::declare
