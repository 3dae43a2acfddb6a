#pragma once

#include <QScrollArea>

namespace joule::editor {

class SceneView;

/// The tools and every object type, grouped, for a dock. Each is a QToolButton with the object name
/// `tool.NAME`, such as `tool.select` or `tool.ball`.
class Palette : public QScrollArea {
    Q_OBJECT

public:
    explicit Palette(SceneView& view, QWidget* parent = nullptr);

    QSize sizeHint() const override;
};

} // namespace joule::editor
