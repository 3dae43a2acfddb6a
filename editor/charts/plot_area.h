#pragma once

#include "editor/charts/chart_layout.h"
#include "editor/charts/chart_theme.h"

class QPainter;

namespace joule::editor {

/// Has Qt Charts paint the grid and the curves.
void paintPlotArea(QPainter& painter, const Chart& chart, const ChartLayout& layout, const ChartTheme& theme);

} // namespace joule::editor
