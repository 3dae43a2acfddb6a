#pragma once

#include "editor/charts/chart_layout.h"
#include "editor/charts/chart_theme.h"

class QPainter;

namespace joule::editor {

/// Paints a whole chart from the painter's origin, on a widget, an image, an SVG file or a PDF page.
void paintChart(QPainter& painter, const Chart& chart, const ChartLayout& layout, const ChartTheme& theme);

} // namespace joule::editor
