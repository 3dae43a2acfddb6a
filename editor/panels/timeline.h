#pragma once

#include "editor/playback/playback.h"

#include <QWidget>

namespace joule::editor {

/// A time for people: "3.25 s", "2:05:00", "12 d 6:00". The run's length decides the form.
QString clockText(double time, double length);

/// The run from start to end, with how far it has been computed. Dragging or the arrow keys scrub.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Playback& playback);

    /// Where a time lies, in this widget's coordinates.
    double xOf(double time) const;
    QSize sizeHint() const override { return {200, 28}; }
    QSize minimumSizeHint() const override { return {60, 28}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    double length() const { return playback_.endTime() - playback_.startTime(); }

    Playback& playback_;
};

} // namespace joule::editor
