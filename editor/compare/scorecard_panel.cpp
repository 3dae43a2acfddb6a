#include "editor/compare/scorecard_panel.h"

namespace joule::editor {

struct ScorecardPanel::State {};

ScorecardPanel::ScorecardPanel(Document& /*document*/, Playback& /*playback*/, QWidget* parent)
    : QWidget(parent) {}
ScorecardPanel::~ScorecardPanel() = default;

} // namespace joule::editor
