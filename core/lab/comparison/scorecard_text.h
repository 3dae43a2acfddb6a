#pragma once

#include "core/lab/comparison/scorecard.h"

#include <string>
#include <string_view>

// A scorecard written out. Each form has the figures, the verdicts, and what each lane leaves out.
namespace joule {

/// For a terminal.
std::string scorecardTable(const Scorecard& card);
/// A figure that a lane does not have is null, with the reason under `missing`.
std::string scorecardJson(const Scorecard& card);
/// A part of a page, in the HTML that Qt's text widgets know too. `colours` has one a lane, such as
/// "#1682c4". Winning cells have the class `best`, and remarks the class `quiet`.
std::string scorecardHtml(const Scorecard& card, const std::vector<std::string>& colours);

std::string escapeHtml(std::string_view text);

} // namespace joule
