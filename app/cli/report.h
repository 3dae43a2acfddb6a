#pragma once

#include "app/cli/lane_runs.h"
#include "core/lab/comparison/scorecard.h"

#include <string>
#include <vector>

namespace joule::cli {

/// A comparison as one HTML page that needs no other file: scores, pictures, charts, settings and versions.
std::string reportOf(const Scene& scene, const LaneRuns& runs, const Scorecard& card,
                     const std::vector<Chart>& charts, const Pictures& pictures);

} // namespace joule::cli
