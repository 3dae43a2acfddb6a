#include "core/scene/table/series_file.h"
#include "core/scene/types/declare.h"
#include "core/scene/unit_table.h"

#include <map>
#include <mutex>

namespace joule {
namespace {

using namespace declare;

Properties declareSignal(Dimension dimension) {
    const Dimension difference = differenceOf(dimension);
    const Property pair{.name = "pair",
                        .kind = Kind::Tuple,
                        .help = "A time and the value then.",
                        .fields = {number("time", dim::time, "When."), number("value", dimension, "What.")}};
    const Properties forms{
        number("value", dimension, "A constant, for use with noise."),
        list("steps", pair, "Holds each value from its time on; the first also holds before it."),
        list("points", pair, "Linear between the points, constant outside them."),
        record("sine",
               {number("mean", dimension, "The middle.").byDefault(0),
                number("amplitude", difference, "From the middle to a peak.").required(),
                number("period", dim::time, "Of one wave.").above(0).required(),
                number("phase", dim::angle, "At time zero.").byDefault(0).shownIn("deg")},
               "mean + amplitude·sin(2πt/period + phase)"),
        channel("channel", "A wire from any channel."),
        {.name = "formula",
         .kind = Kind::Text,
         .dimension = dimension,
         .help = "A wire that works out a formula over channels, parameters and `time`."},
    };
    const Properties modifiers{
        number("repeat", dim::time, "Starts again after this time; a wire just follows its channel.")
            .above(0),
        number("gain", dim::factor, "Multiplies the form's value.").byDefault(1),
        number("offset", difference, "Is added after the gain.").byDefault(0),
        number("noise", difference, "Standard deviation of a normal draw that is added at each `dt`.")
            .atLeast(0)
            .byDefault(0),
        number("noise_time", dim::time, "How long the noise stays correlated; 0 is white.")
            .atLeast(0)
            .byDefault(0),
    };
    return join({forms, tableSignalProperties(), modifiers});
}

} // namespace

const Properties& signalProperties(Dimension dimension) {
    static std::mutex mutex;
    static std::map<std::pair<std::string_view, std::string_view>, Properties> declared;
    const std::scoped_lock lock(mutex);
    Properties& properties = declared[{dimension.name, dimension.unit}];
    if (properties.empty()) {
        properties = declareSignal(dimension);
    }
    return properties;
}

} // namespace joule
