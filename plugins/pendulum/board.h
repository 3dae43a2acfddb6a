#pragma once

#include "plugins/pendulum/puzzle.h"

#include <QWidget>

#include <span>

namespace joule::pendulum {

/// A swing up to the moment that is shown.
struct Shown {
    std::span<const Moment> moments{};
    double lowerMass = 1;
};

/// Draws the pendulum, its trail and the target, and lets the player drag the second bob.
class Board : public QWidget {
    Q_OBJECT

public:
    explicit Board(QWidget* parent = nullptr);

    /// What is passed has to last until the next call. A friend's swing has no moments if there is none.
    void present(const Puzzle& puzzle, const Shown& own, const Shown& friends);
    QPointF toScreen(const Vec3& point) const;

signals:
    void dragged(int degrees);
    void released();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    double scale() const;
    void paintTarget(QPainter& painter) const;
    void paintSwing(QPainter& painter, const Shown& swing, const QColor& colour) const;
    void paintScores(QPainter& painter) const;

    const Puzzle* puzzle_ = nullptr;
    Shown own_;
    Shown friends_;
    bool dragging_ = false;
};

} // namespace joule::pendulum
