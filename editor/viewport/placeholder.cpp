#include "editor/tools/palette.h"
#include "editor/viewport/scene_view.h"

namespace joule::editor {
struct SceneView::State {};
SceneView::SceneView(Document&, Playback&, QWidget* parent) : QWidget(parent) {}
SceneView::~SceneView() = default;
QList<QAction*> SceneView::viewActions() const { return {}; }
QList<QAction*> SceneView::toolbarActions() const { return {}; }
QList<QAction*> SceneView::editActions() const { return {}; }
QString SceneView::tool() const { return {}; }
void SceneView::setTool(const QString&) {}
Camera SceneView::camera() const { return {}; }
void SceneView::resetView() {}
QImage SceneView::image(double) { return {}; }
void SceneView::exportPicture(const QString&) {}
bool SceneView::event(QEvent* event) { return QWidget::event(event); }
Palette::Palette(SceneView&, QWidget* parent) : QScrollArea(parent) {}
QSize Palette::sizeHint() const { return {150, 400}; }
} // namespace joule::editor
