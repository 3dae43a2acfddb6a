#include "editor/compare/lanes_panel.h"

namespace joule::editor {

struct LanesPanel::State {};

LanesPanel::LanesPanel(Document& /*document*/, Playback& /*playback*/, QWidget* parent) : QWidget(parent) {}
LanesPanel::~LanesPanel() = default;

} // namespace joule::editor
