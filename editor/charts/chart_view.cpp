#include "editor/charts/chart_view.h"

namespace joule::editor {

struct ChartView::State {
    Chart chart;
};

ChartView::ChartView(QWidget* parent) : QWidget(parent), state_(std::make_unique<State>()) {}
ChartView::~ChartView() = default;
void ChartView::setChart(Chart chart) { state_->chart = std::move(chart); }
const Chart& ChartView::chart() const { return state_->chart; }
void ChartView::setTimeCursor(std::optional<double> /*x*/) {}

} // namespace joule::editor
