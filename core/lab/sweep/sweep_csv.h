#pragma once

#include "core/lab/sweep/sweep.h"

#include <string>

namespace joule {

// Each ends its line.
/// `run`, `seed`, the varied paths, then the probes.
std::string csvHeader(const Sweep& sweep);
/// Runs count from 1. A figure that a run does not have is empty; a failed run has "failed: " and the cause
/// in place of its first result.
std::string csvRow(const Sweep& sweep, const SweepRow& row);

/// A varied value for a table or a label.
std::string valueText(const Value& value);

/// Sixteen digits that change with anything that can change a row: the scene, the files that it reads, the
/// plan and the version of Joule.
std::string fingerprint(const Sweep& sweep);

} // namespace joule
