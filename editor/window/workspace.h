#pragma once

#include "editor/playback/playback.h"

#include <QMainWindow>

class QLabel;
class QToolButton;

namespace joule::editor {

class ChartsPanel;
class Inspector;
class ObjectTree;
class SceneView;
class TransportBar;

/// The view of a scene with its panels around it. Docks are named `dock.inspector` and so on.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    Workspace(Document& document, Playback& playback);

    SceneView& view() { return *view_; }
    TransportBar& transport() { return *transport_; }
    Inspector& inspector() { return *inspector_; }
    ChartsPanel& charts() { return *charts_; }
    ObjectTree& tree() { return *tree_; }

    /// Shows a panel and brings it to the front of its tabs.
    void reveal(const QString& dockName);
    void resetLayout();
    /// Panels have title bars, by which they can be dragged, only while they are movable.
    void setPanelsMovable(bool movable);
    /// For a class: only the view, the transport and the charts.
    void setPresenting(bool presenting);
    QByteArray arrangement() const;
    /// One that `arrangement` gave; anything else leaves the usual layout.
    void restoreArrangement(const QByteArray& arrangement);
    const QList<QDockWidget*>& docks() const { return docks_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void sizePanels();
    void addPanel(const QString& name, const QString& title, QWidget* panel);
    QDockWidget* dock(const QString& name) const;
    void makeStatusBar();
    void showMethod();
    void follow(const Changes& changes);

    Document& document_;
    Playback& playback_;
    SceneView* view_;
    TransportBar* transport_;
    Inspector* inspector_;
    ChartsPanel* charts_;
    ObjectTree* tree_;
    QLabel* hint_;
    QToolButton* method_;
    QList<QDockWidget*> docks_;
    QByteArray beforePresenting_;
    bool panelsAreSized_ = false;
};

} // namespace joule::editor
