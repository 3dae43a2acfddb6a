#include "editor/tools/palette.h"
#include "editor/viewport/picture.h"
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
struct Picture::State {
    ViewOptions options;
    Camera camera;
};
Picture::Picture(std::shared_ptr<const Model>) : state_(std::make_unique<State>()) {}
Picture::Picture(Picture&&) noexcept = default;
Picture& Picture::operator=(Picture&&) noexcept = default;
Picture::~Picture() = default;
ViewOptions& Picture::options() { return state_->options; }
Camera& Picture::camera() { return state_->camera; }
const Camera& Picture::camera() const { return state_->camera; }
void Picture::setDark(bool) {}
void Picture::include(const Frame&) {}
void Picture::trace(const Frame&) {}
void Picture::paint(QPainter&, const QRectF&, const Frame&) {}
QImage Picture::image(const Frame&, const QSize& size, double) { return {size, QImage::Format_RGB32}; }
Frame startFrame(const Model&) { return {}; }
QImage thumbnail(const Scene&, const QSize& size, bool, double) { return {size, QImage::Format_RGB32}; }
} // namespace joule::editor
