#pragma once

#include "core/lab/comparison/lane_record.h"

#include <optional>
#include <vector>

// The figures that take more than one lane.
namespace joule {

/// How far a lane has been from another, at the moments that both have a checkpoint of.
struct Difference {
    /// Of any tracked body, m. Nothing if the lanes have no bodies, or not the same.
    std::optional<double> distance{};
    /// When a body was first a tenth of its radius away, or a particle a hundredth of the motion's extent.
    std::optional<double> partingTime{};
    /// Of any room or node, K.
    std::optional<double> temperature{};
};

Difference differenceOf(const LaneRecord& lane, const LaneRecord& reference);

/// For each lane, the furthest that a resting body has been from its start, m; nothing if none rests.
/// A body rests if it starts still and some lane keeps it within a quarter of its radius throughout.
std::vector<std::optional<double>> restingDrifts(const LaneRecords& lanes);

} // namespace joule
