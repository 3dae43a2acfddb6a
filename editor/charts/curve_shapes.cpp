#include "editor/charts/curve_shapes.h"

#include "core/lab/recording/recording.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace joule::editor {
namespace {

constexpr double nearEdge = -overhang;
constexpr double farEdge = 1 + overhang;

const Scale& verticalOf(const Curve& curve, const ChartLayout& layout) {
    return curve.onRight ? layout.right : layout.y;
}

bool isFinite(QPointF point) { return std::isfinite(point.x()) && std::isfinite(point.y()); }

QPointF clamped(QPointF point) {
    return {std::clamp(point.x(), nearEdge, farEdge), std::clamp(point.y(), nearEdge, farEdge)};
}

/// Builds a line that follows the edge wherever the true one lies beyond it.
class Tracer {
public:
    explicit Tracer(QSizeF plot) : plot_(plot) {}

    void add(QPointF point) {
        if (!line_.isEmpty() && (clamped(point) != point || clamped(last_) != last_)) {
            addCrossings(point);
        }
        append(clamped(point));
        last_ = point;
    }

    Polyline take() {
        if (!line_.isEmpty() && line_.back() != clamped(last_)) {
            line_.append(clamped(last_));
        }
        return std::exchange(line_, {});
    }

private:
    void addCrossings(QPointF point) {
        const QPointF along = point - last_;
        std::array shares{(nearEdge - last_.x()) / along.x(), (farEdge - last_.x()) / along.x(),
                          (nearEdge - last_.y()) / along.y(), (farEdge - last_.y()) / along.y()};
        std::ranges::replace_if(shares, [](double share) { return !(share > 0 && share < 1); }, 1.0);
        std::ranges::sort(shares);
        for (const double share : shares) {
            append(clamped(last_ + share * along));
        }
    }

    void append(QPointF point) {
        const QPointF moved = line_.isEmpty() ? QPointF(1, 1) : point - line_.back();
        if (std::abs(moved.x()) * plot_.width() + std::abs(moved.y()) * plot_.height() >= 0.7) {
            line_.append(point);
        }
    }

    QSizeF plot_;
    Polyline line_;
    QPointF last_;
};

Series thinned(const std::vector<double>& x, const std::vector<double>& y, const ChartLayout& layout) {
    Series series{.times = x, .values = y};
    series.times.resize(std::min(x.size(), y.size()));
    series.values.resize(series.times.size());
    const auto most = static_cast<std::size_t>(4 * layout.plot.width());
    return series.times.size() > most && std::ranges::is_sorted(series.times)
               ? outlineOf(series, layout.x.range, most)
               : series;
}

/// Leaves out points without a place. With `breaks`, a NaN starts a new stretch.
std::vector<Polyline> trace(const Series& series, const ChartLayout& layout, const Scale& vertical,
                            bool breaks) {
    constexpr std::size_t mostStretches = 100;
    std::vector<Polyline> lines;
    Tracer tracer(layout.plot.size());
    for (std::size_t index = 0; index < series.times.size(); ++index) {
        const QPointF point(layout.x.share(series.times[index]), vertical.share(series.values[index]));
        if (isFinite(point)) {
            tracer.add(point);
        } else if (breaks && std::isnan(series.values[index]) && lines.size() < mostStretches) {
            if (Polyline line = tracer.take(); !line.isEmpty()) {
                lines.push_back(std::move(line));
            }
        }
    }
    lines.push_back(tracer.take());
    return lines;
}

} // namespace

std::vector<Polyline> linesOf(const Curve& curve, const ChartLayout& layout) {
    return trace(thinned(curve.x, curve.y, layout), layout, verticalOf(curve, layout), true);
}

Polyline dotsOf(const Curve& curve, const ChartLayout& layout) {
    // One dot a cell of a fine grid looks the same as all of them.
    constexpr double cell = 2.5;
    const auto columns = static_cast<std::size_t>(layout.plot.width() / cell) + 1;
    const auto rows = static_cast<std::size_t>(layout.plot.height() / cell) + 1;
    std::vector<bool> taken(columns * rows);
    Polyline dots;
    for (std::size_t index = 0; index < std::min(curve.x.size(), curve.y.size()); ++index) {
        const QPointF dot(layout.x.share(curve.x[index]), verticalOf(curve, layout).share(curve.y[index]));
        if (dot.x() >= 0 && dot.x() <= 1 && dot.y() >= 0 && dot.y() <= 1) {
            const std::size_t place =
                static_cast<std::size_t>(dot.y() * layout.plot.height() / cell) * columns +
                static_cast<std::size_t>(dot.x() * layout.plot.width() / cell);
            if (!taken[place]) {
                taken[place] = true;
                dots.append(dot);
            }
        }
    }
    return dots;
}

AreaShape areaOf(const Curve& curve, const ChartLayout& layout) {
    const Scale& vertical = verticalOf(curve, layout);
    if (curve.style == CurveStyle::Band) {
        return {.upper = trace(thinned(curve.x, curve.upper, layout), layout, vertical, false).front(),
                .lower = trace(thinned(curve.x, curve.y, layout), layout, vertical, false).front()};
    }
    const bool apart = layout.plot.width() > 6 * static_cast<double>(curve.y.size());
    AreaShape shape;
    for (std::size_t bin = 0; bin < curve.y.size() && bin + 1 < curve.x.size(); ++bin) {
        const double height = curve.y[bin] > 0 ? vertical.share(curve.y[bin]) : nearEdge;
        const QPointF left(layout.x.share(curve.x[bin]), height);
        const QPointF right(layout.x.share(curve.x[bin + 1]), height);
        if (isFinite(left) && isFinite(right)) {
            if (apart || shape.upper.isEmpty()) {
                shape.upper << clamped({left.x(), nearEdge});
            }
            shape.upper << clamped(left) << clamped(right);
        }
    }
    if (!shape.upper.isEmpty()) {
        shape.lower << shape.upper.front() << QPointF(shape.upper.back().x(), nearEdge);
    }
    return shape;
}

} // namespace joule::editor
