#pragma once

#include "editor/viewport/paint/draw_list.h"

#include <QImage>

#include <map>
#include <memory>
#include <unordered_map>

class QPainter;
class QSvgRenderer;

namespace joule::editor {

/// Paints draw lists. On pixels, a crowd of small balls is stamped from pictures that are kept at their
/// final size, which is twenty times as fast as shading each; SVG and PDF always get shapes.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    void paint(QPainter& painter, const DrawList& list);

private:
    /// In the device's own pixels.
    void stamp(QPainter& painter, const QPointF& centre, double radius, QRgb colour);
    void paintIcon(QPainter& painter, const DrawList& list, const Mark& mark);

    std::unordered_map<std::uint64_t, QImage> sprites_;
    std::map<std::pair<QString, QRgb>, std::unique_ptr<QSvgRenderer>> icons_;
};

} // namespace joule::editor
