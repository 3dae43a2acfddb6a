#include "editor/charts/charts_panel.h"

namespace joule::editor {

struct ChartsPanel::State {};

ChartsPanel::ChartsPanel(Document& /*document*/, Playback& /*playback*/, QWidget* parent) : QWidget(parent) {}
ChartsPanel::~ChartsPanel() = default;
void ChartsPanel::plotChannel(const std::string& /*channel*/) {}
void ChartsPanel::exportCharts() {}
void ChartsPanel::exportData() {}

} // namespace joule::editor
