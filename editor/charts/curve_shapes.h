#pragma once

#include "editor/charts/chart_layout.h"

#include <QList>
#include <QPointF>

#include <vector>

// Curves as the few points that are worth drawing, in shares of the plot area.
namespace joule::editor {

using Polyline = QList<QPointF>;

/// How far lines reach beyond the plot area, where they are cut. An SVG file has no clipping to do that.
inline constexpr double overhang = 0.02;

/// The stretches between a line's gaps.
std::vector<Polyline> linesOf(const Curve& curve, const ChartLayout& layout);
/// Those of its points that show.
Polyline dotsOf(const Curve& curve, const ChartLayout& layout);

struct AreaShape {
    Polyline upper{};
    Polyline lower{};
};

/// Of bars or a band. Empty bins lie below the plot area.
AreaShape areaOf(const Curve& curve, const ChartLayout& layout);

} // namespace joule::editor
