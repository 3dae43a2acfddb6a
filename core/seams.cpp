#include "core/control/control_part.h"
#include "core/heat/heat_part.h"
#include "core/lab/plots/plots.h"
#include "core/mechanics/gas/placement.h"
#include "core/mechanics/method.h"
#include "core/scene/table/series_file.h"
#include "core/scene/types/declare.h"

#define WEAK __attribute__((weak))
#define ABSENT throw std::logic_error(std::string(__func__) + " has not landed")

namespace joule {

WEAK std::unique_ptr<Part> makeControlPart(const Scene&, Inputs&) { return {}; }
WEAK std::unique_ptr<HeatPart> makeHeatPart(const Scene&, Inputs&) { return {}; }
WEAK std::vector<std::string> plotChannels(const Scene&) { return {}; }
WEAK void placeGases(Model&) { ABSENT; }
WEAK std::unique_ptr<Engine> makeOdeMethod(World&, double) { ABSENT; }
WEAK std::unique_ptr<Engine> makeEventsMethod(World&, double) { ABSENT; }
WEAK std::unique_ptr<Engine> makeContactMethod(World&, double) { ABSENT; }
WEAK std::unique_ptr<Engine> makeExactEngine(World&) { ABSENT; }
WEAK std::optional<std::string> odeObstacle(const Model&) { return "ode has not landed"; }
WEAK std::optional<std::string> eventsObstacle(const Model&) { return "events has not landed"; }
WEAK Properties tableSignalProperties() { return {declare::text("file", ""), declare::text("column", "")}; }
WEAK Series loadSeries(const Record&, Dimension, const std::filesystem::path&) { ABSENT; }

} // namespace joule
