#include "editor/experiments/heat_map_view.h"

#include "core/lab/statistics/statistics.h"
#include "editor/panels/labels.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <array>
#include <cmath>

namespace joule::editor {
namespace {

constexpr double gap = 8;
constexpr double scaleWidth = 16;

/// From dark blue through green to yellow. It brightens all the way, so it reads in grey and to colour-blind
/// eyes.
QColor colourAt(double share) {
    static constexpr std::array<QRgb, 5> stops{0x2a1a5e, 0x34558b, 0x238c8d, 0x62c462, 0xf6e53a};
    const double position = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t low = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const auto mixed = [&](int (*part)(QRgb)) {
        return static_cast<int>(
            std::lerp(part(stops[low]), part(stops[low + 1]), position - static_cast<double>(low)));
    };
    return {mixed(qRed), mixed(qGreen), mixed(qBlue)};
}

QString numberText(double number) {
    return std::abs(number) >= 1000 && std::abs(number) < 1e6 ? QString::number(number, 'f', 0)
                                                              : QString::number(number, 'g', 3);
}

double widest(const QFontMetricsF& metrics, const std::vector<std::string>& labels) {
    double width = 0;
    for (const std::string& label : labels) {
        width = std::max(width, metrics.horizontalAdvance(toText(label)));
    }
    return std::min(width, 160.0);
}

QRectF gridOf(const HeatMap& map, QSizeF size, const QFontMetricsF& metrics) {
    const double line = metrics.height();
    const QMarginsF margins(line + widest(metrics, map.rows) + 3 * gap, line + 2 * gap,
                            scaleWidth + metrics.horizontalAdvance("-0.00e+00") + 3 * gap,
                            2 * line + 2.5 * gap);
    return QRectF({}, size).marginsRemoved(margins);
}

QRectF rectOf(const HeatMap& map, const QRectF& grid, std::size_t cell) {
    const std::size_t row = cell / map.columns.size();
    const QSizeF size(grid.width() / static_cast<double>(map.columns.size()),
                      grid.height() / static_cast<double>(map.rows.size()));
    return {{grid.left() + size.width() * static_cast<double>(cell % map.columns.size()),
             grid.bottom() - size.height() * static_cast<double>(row + 1)},
            size};
}

class MapPainter {
public:
    MapPainter(QPainter& painter, const HeatMap& map, bool logarithmic, QSizeF size, const QColor& ink)
        : painter_(painter), map_(map), metrics_(painter.font()), grid_(gridOf(map, size, metrics_)),
          ink_(ink), range_(summarize(map.cells)), logarithmic_(logarithmic && range_.min > 0) {}

    void paint() {
        for (std::size_t cell = 0; cell < map_.cells.size(); ++cell) {
            paintCell(cell);
        }
        painter_.setPen(ink_);
        paintAxes();
        if (range_.count > 0) {
            paintScale();
        }
    }

private:
    double shareOf(double value) const {
        if (range_.min == range_.max) {
            return 0.5;
        }
        return logarithmic_ ? std::log(value / range_.min) / std::log(range_.max / range_.min)
                            : (value - range_.min) / (range_.max - range_.min);
    }

    void paintCell(std::size_t cell) {
        const QRectF rect = rectOf(map_, grid_, cell);
        const double value = map_.cells[cell];
        const bool hasValue = std::isfinite(value);
        painter_.fillRect(QRectF(QPointF(rect.topLeft().toPoint()), QPointF(rect.bottomRight().toPoint())),
                          hasValue ? colourAt(shareOf(value))
                                   : QColor(128, 128, 128, map_.isRun[cell] ? 80 : 20));
        const QString text = hasValue ? numberText(value) : map_.isRun[cell] ? "×" : "";
        if (rect.height() > metrics_.height() && metrics_.horizontalAdvance(text) + 4 < rect.width()) {
            painter_.setPen(hasValue ? QColor(shareOf(value) > 0.6 ? Qt::black : Qt::white) : ink_);
            painter_.drawText(rect, Qt::AlignCenter, text);
        }
        if (value == range_.min && range_.min < range_.max && rect.width() > 8) {
            painter_.setPen(QPen(Qt::white, 1.5));
            painter_.drawRect(rect.adjusted(2, 2, -2, -2));
        }
    }

    void paintAxes() {
        const double line = metrics_.height();
        const QRectF first = rectOf(map_, grid_, 0);
        const auto stride = [](double needed, double room) {
            return static_cast<std::size_t>(std::ceil(needed / std::max(room, 1e-3)));
        };
        const double columnWidth = widest(metrics_, map_.columns) + gap;
        for (std::size_t c = 0; c < map_.columns.size(); c += stride(columnWidth, first.width())) {
            const QRectF rect(rectOf(map_, grid_, c).center().x() - columnWidth / 2, grid_.bottom() + gap / 2,
                              columnWidth, line);
            painter_.drawText(rect, Qt::AlignCenter,
                              metrics_.elidedText(toText(map_.columns[c]), Qt::ElideRight, columnWidth));
        }
        const double rowWidth = widest(metrics_, map_.rows) + 1;
        for (std::size_t r = 0; r < map_.rows.size(); r += stride(line, first.height())) {
            const QRectF rect(grid_.left() - gap - rowWidth,
                              rectOf(map_, grid_, r * map_.columns.size()).center().y() - line / 2, rowWidth,
                              line);
            painter_.drawText(rect, Qt::AlignRight,
                              metrics_.elidedText(toText(map_.rows[r]), Qt::ElideRight, rowWidth));
        }
        painter_.drawText(QRectF(grid_.left(), grid_.bottom() + line + gap, grid_.width(), line),
                          Qt::AlignCenter, toText(map_.xLabel));
        painter_.drawText(QRectF(grid_.left(), gap, grid_.width(), line), Qt::AlignCenter,
                          toText(map_.title));
        painter_.save();
        painter_.translate(gap, grid_.bottom());
        painter_.rotate(-90);
        painter_.drawText(QRectF(0, 0, grid_.height(), line), Qt::AlignCenter, toText(map_.yLabel));
        painter_.restore();
    }

    void paintScale() {
        constexpr int ticks = 4;
        const QRectF bar(grid_.right() + 1.5 * gap, grid_.top(), scaleWidth, grid_.height());
        QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
        for (int tick = 0; tick <= ticks; ++tick) {
            const double share = static_cast<double>(tick) / ticks;
            gradient.setColorAt(share, colourAt(share));
            const double value = logarithmic_ ? range_.min * std::pow(range_.max / range_.min, share)
                                              : std::lerp(range_.min, range_.max, share);
            painter_.drawText(QPointF(bar.right() + gap / 2,
                                      bar.bottom() - share * bar.height() + metrics_.capHeight() / 2),
                              numberText(value));
        }
        painter_.fillRect(bar, gradient);
    }

    QPainter& painter_;
    const HeatMap& map_;
    QFontMetricsF metrics_;
    QRectF grid_;
    QColor ink_;
    Summary range_;
    bool logarithmic_;
};

} // namespace

HeatMapView::HeatMapView(QWidget* parent) : QWidget(parent) { setMinimumSize(360, 240); }

void HeatMapView::setMap(HeatMap map, bool logarithmic) {
    map_ = std::move(map);
    logarithmic_ = logarithmic;
    update();
}

QRectF HeatMapView::cellRect(std::size_t cell) const {
    return rectOf(map_, gridOf(map_, size(), QFontMetricsF(font())), cell);
}

std::optional<std::size_t> HeatMapView::cellAt(QPointF point) const {
    const QRectF grid = gridOf(map_, size(), QFontMetricsF(font()));
    if (map_.cells.empty() || !grid.contains(point)) {
        return std::nullopt;
    }
    const auto indexAt = [](double share, std::size_t count) {
        return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
    };
    return indexAt((grid.bottom() - point.y()) / grid.height(), map_.rows.size()) * map_.columns.size() +
           indexAt((point.x() - grid.left()) / grid.width(), map_.columns.size());
}

void HeatMapView::paintForPrint(QPainter& painter, QSize size) const {
    painter.fillRect(QRect({}, size), Qt::white);
    if (!map_.cells.empty()) {
        MapPainter(painter, map_, logarithmic_, size, Qt::black).paint();
    }
}

void HeatMapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (map_.cells.empty()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter, tr("A heat map needs properties that vary."));
    } else {
        MapPainter(painter, map_, logarithmic_, size(), palette().text().color()).paint();
    }
}

bool HeatMapView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    if (const auto cell = cellAt(help->pos())) {
        const double value = map_.cells[*cell];
        lines << toText(map_.xLabel + ": " + map_.columns[*cell % map_.columns.size()]);
        if (!map_.yLabel.empty()) {
            lines << toText(map_.yLabel + ": " + map_.rows[*cell / map_.columns.size()]);
        }
        const QString lack = map_.isRun[*cell] ? tr("failed, or has no such figure") : tr("not run yet");
        lines << toText(map_.title) + ": " + (std::isnan(value) ? lack : QString::number(value))
              << tr("Double-click to add it as a lane.");
    }
    QToolTip::showText(help->globalPos(), lines.isEmpty() ? QString() : plainTip(lines.join('\n')), this);
    return true;
}

void HeatMapView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->position())) {
        emit runPicked(map_.firstRuns[*cell]);
    }
}

} // namespace joule::editor
