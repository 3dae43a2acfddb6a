// A study as a chart, as CSV and in words.
#include "core/lab/study/study.h"
#include "core/scene/text.h"

#include <fmt/format.h>

#include <cmath>

namespace joule {

std::string verdictOf(const Convergence& curve) {
    return curve.order ? fmt::format("order {:.2f}", *curve.order) : curve.remark;
}

Chart studyChart(const Study& study) {
    Chart chart{.title = "Error against step",
                .x = {.label = "step", .unit = "s", .logarithmic = true},
                .y = {.label = "error of " + study.quantity, .unit = study.unit, .logarithmic = true}};
    for (const Convergence& curve : study.curves) {
        chart.curves.push_back({.name = fmt::format("{}: {}", curve.name, verdictOf(curve)),
                                .style = CurveStyle::LinePoints,
                                .x = study.steps,
                                .y = curve.errors,
                                .colour = static_cast<int>(chart.curves.size())});
    }
    chart.notes.push_back(fmt::format("The largest distance from {} within {:.4g} s.",
                                      study.curves.front().reference, study.span));
    return chart;
}

std::string studyCsv(const Study& study) {
    std::string text = "step";
    for (const Convergence& curve : study.curves) {
        text += ',' + csvField(curve.name);
    }
    for (std::size_t level = 0; level < study.steps.size(); ++level) {
        text += '\n' + formatNumber(study.steps[level]);
        for (const Convergence& curve : study.curves) {
            text += ',' + (std::isnan(curve.errors[level]) ? "" : formatNumber(curve.errors[level]));
        }
    }
    return text + '\n';
}

} // namespace joule
