#include "core/scene/types/declare.h"

namespace joule::declare {

Properties plotProperties() {
    const Property overlay =
        record("overlay",
               {text("label", "Its name in the legend."),
                signal("signal", dim::measured, "A file's column, or any signal but a wire.").required()},
               "A curve to compare the first channel with.");
    return {
        text("title", "Shown above the chart; by default it names what is plotted."),
        choice("kind", {"time", "phase", "histogram", "bodies", "pid"},
               "Channels against time, the other channels against the first, a histogram over time, a "
               "histogram over bodies at one moment, or a controller's response."),
        list("channels", channel("channel", "A channel."), "What `time`, `phase` and `histogram` plot."),
        reference("controller", {"pid"}, "What `pid` plots."),
        flag("terms", false, "`pid` also shows the proportional, integral and derivative terms."),
        choice("quantity",
               {"speed", "kinetic_energy", "position.x", "position.y", "position.z", "velocity.x",
                "velocity.y", "velocity.z"},
               "What `bodies` counts the bodies by."),
        list("groups", reference("group", {"gas"}, "A gas."),
             "For `bodies`: a histogram of each of these, in place of one of all bodies that can move."),
        integer("bins", "Of a histogram; by default chosen from the data.").within(1, 1000),
        choice("fit", {"none", "normal", "lognormal", "maxwell"},
               "The curve laid over a histogram; `maxwell` is for the speed of bodies."),
        number("skip", dim::time, "The time after the start that a `histogram` leaves out.")
            .atLeast(0)
            .byDefault(0),
        flag("log_x", false, "A logarithmic horizontal axis."),
        flag("log_y", false, "A logarithmic vertical axis. Against time it shows magnitudes."),
        flag("equal_axes", false, "A `phase` plot has one scale on both axes, so an orbit keeps its shape."),
        list("overlays", overlay, "Measured or expected curves on a `time` plot."),
    };
}

} // namespace joule::declare
