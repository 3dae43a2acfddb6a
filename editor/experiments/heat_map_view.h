#pragma once

#include "core/lab/sweep/sweep_charts.h"

#include <QWidget>

#include <optional>

namespace joule::editor {

/// A grid of coloured cells with its scale. Qt Charts has no such thing.
class HeatMapView : public QWidget {
    Q_OBJECT

public:
    explicit HeatMapView(QWidget* parent = nullptr);

    void setMap(HeatMap map, bool logarithmic);
    const HeatMap& map() const { return map_; }
    /// Where a cell is drawn; the first row is the lowest.
    QRectF cellRect(std::size_t cell) const;
    /// As on screen, but at any size, in black on white.
    void paintForPrint(QPainter& painter, QSize size) const;

signals:
    /// By a double click.
    void runPicked(std::size_t run);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::optional<std::size_t> cellAt(QPointF point) const;

    HeatMap map_;
    bool logarithmic_ = false;
};

} // namespace joule::editor
