#include "app/cli/console.h"
#include "app/cli/lane_runs.h"
#include "app/cli/open_scene.h"
#include "core/lab/analysis/chart_analysis.h"
#include "core/lab/comparison/scorecard.h"
#include "core/lab/plots/plots.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/text_file.h"
#include "core/scene/validate.h"

#include <QString>
#include <QStringList>
#include <fmt/format.h>

#include <algorithm>

namespace joule::cli {
namespace {

QSize sizeOf(const Arguments& arguments) {
    if (!arguments.has("--size")) {
        return {720, 400};
    }
    const QStringList sides = QString::fromStdString(arguments.text("--size")).split('x');
    const QSize size = sides.size() == 2 ? QSize(sides[0].toInt(), sides[1].toInt()) : QSize();
    if (size != size.expandedTo({200, 120}).boundedTo({4000, 4000})) {
        throw InputError("--size: must be WIDTHxHEIGHT, from 200x120 to 4000x4000, but is " +
                         inQuotes(arguments.text("--size")));
    }
    return size;
}

/// Against time, a chart for each unit among the probes; of any other kind, one for all.
std::vector<Record> probePlots(const Arguments& arguments, const Scene& scene) {
    const Scene expanded = expandBuilders(scene);
    const std::vector<std::string> kinds{"time", "phase", "histogram"};
    const std::string& kind = kinds[arguments.choice("--kind", kinds)];
    if (arguments.all("--probe").size() < (kind == "phase" ? 2U : 1U)) {
        throw InputError(
            fmt::format("--kind {} needs {}", kind, kind == "phase" ? "--probe twice" : "--probe"));
    }
    std::vector<std::pair<std::string_view, std::vector<std::string>>> groups;
    for (const std::string& probe : arguments.all("--probe")) {
        const std::string_view own = findChannel(expanded, probe).dimension.unit;
        const std::string_view unit = kind == "phase" ? "" : own;
        const auto group =
            std::ranges::find_if(groups, [&](const auto& other) { return other.first == unit; });
        (group == groups.end() ? groups.emplace_back(unit, std::vector<std::string>{}) : *group)
            .second.push_back(probe);
    }
    std::vector<Record> plots;
    for (const auto& [unit, channels] : groups) {
        plots.push_back(timePlot(channels));
        plots.back().set("kind", kind);
    }
    return plots;
}

void addAnalysis(Record& plot, const Arguments& arguments, const Scene& scene) {
    Analysis analysis = Analysis::of(plot.record("analysis"));
    analysis.figures = analysis.figures || arguments.has("--measure");
    analysis.spectrum = analysis.spectrum || arguments.has("--spectrum");
    if (arguments.has("--fit")) {
        analysis.fit = static_cast<CurveModel>(arguments.choice("--fit", curveModelNames()));
    }
    if (arguments.has("--range")) {
        const std::string range = arguments.text("--range");
        const std::size_t dots = range.find("..");
        if (dots != std::string::npos) {
            analysis.range = {.low = parseQuantity(range.substr(0, dots), dim::any),
                              .high = parseQuantity(range.substr(dots + 2), dim::any)};
        }
        if (dots == std::string::npos || analysis.range->low >= analysis.range->high) {
            throw InputError("--range: must be FROM..TO, rising, but is " + inQuotes(range));
        }
    }
    plot.set("analysis", analysis.toValue());
    if (arguments.has("--theory")) {
        plot.set("theory",
                 SceneFormula(arguments.text("--theory"), scene, FormulaScope::ofTheory()).formula().text());
    }
}

std::vector<Record> chosenPlots(const Arguments& arguments, const Scene& scene) {
    std::vector<Record> plots =
        arguments.has("--probe") || arguments.has("--kind") ? probePlots(arguments, scene) : plotsOf(scene);
    if (plots.empty()) {
        throw InputError("has nothing to plot; name a channel with --probe").inFile(scene.file.string());
    }
    if (const auto number = arguments.count("--chart")) {
        if (*number > std::ssize(plots)) {
            throw InputError(fmt::format("--chart: must be from 1 to {}, but is {}", plots.size(), *number));
        }
        plots = {plots[static_cast<std::size_t>(*number - 1)]};
    }
    if (arguments.has("--log")) {
        std::ranges::for_each(plots, [](Record& plot) { plot.set("log_y", true); });
    }
    std::ranges::for_each(plots, [&](Record& plot) { addAnalysis(plot, arguments, scene); });
    if (arguments.has("--overlay")) {
        if (plots.front().text("kind") != "time") {
            throw InputError(
                "--overlay: the first chart is not against time; choose one with --probe or --chart");
        }
        plots.front() = withMeasured(plots.front(), std::filesystem::absolute(arguments.text("--overlay")),
                                     arguments.text("--column"));
    }
    return plots;
}

void printReadouts(const std::vector<Chart>& charts, const Arguments& arguments) {
    std::ranges::for_each(charts, [](const Chart& chart) { print(readoutText(chart)); });
    if (arguments.has("--range") &&
        std::ranges::all_of(charts, [](const Chart& chart) { return chart.readouts.empty(); })) {
        warn(fmt::format("--range: no curve has two points in {}, so nothing was measured",
                         inQuotes(arguments.text("--range"))));
    }
    if (arguments.has("--fit") && arguments.has("--spectrum")) {
        warn("--fit: a spectrum is not fitted; leave out --spectrum to fit the curves");
    }
}

Exit plot(const Arguments& arguments, Plugins& plugins) {
    const std::filesystem::path file = arguments.text("--out");
    if (!QStringList{".png", ".svg", ".pdf"}.contains(QString::fromStdString(file.extension().string()),
                                                      Qt::CaseInsensitive)) {
        throw InputError("--out: must end in .png, .svg or .pdf, but is " + inQuotes(file.string()));
    }
    arguments.checkOutput("--out");
    arguments.checkOutput("--data", {"SCENE", "--overlay"});
    const QSize size = sizeOf(arguments);
    const Scene scene = openLanes(arguments, plugins);
    const Plots plots(scene, chosenPlots(arguments, scene));
    const std::unique_ptr<Pictures> pictures = loadPictures();

    const LaneRuns runs = runLanes(scene, enginesOf(plugins), plots.channels(), 1);
    for (const auto& record : runs.records()) {
        const LaneScore score = record->score();
        const std::string lane =
            scene.file.string() + (runs.sources.size() > 1 ? ", lane " + inQuotes(record->name()) : "");
        if (!score.message.empty()) {
            warn(fmt::format("{}: {}: {}", lane, stateText(score), score.message));
        }
        for (const std::string& channel : score.unmeasured) {
            warn(fmt::format("{}: the engine {} cannot measure {}", lane, score.engine, channel));
        }
    }
    if (runs.exit() != Exit::BadInput) {
        const std::vector<Chart> charts = plots.charts(runs);
        pictures->saveCharts(charts, file, size, arguments.has("--dark"));
        printReadouts(charts, arguments);
        if (arguments.has("--data")) {
            writeAtomically(arguments.text("--data"), recordedCsv(runs.sources));
        }
    }
    return runs.exit();
}

} // namespace

Command plotCommand() {
    return {
        .name = "plot",
        .help = "Run all lanes and draw the scene's charts, or some channels",
        .options = laneOptions({
            {.name = "--out", .value = "FILE", .help = "The picture: .png, .svg or .pdf", .required = true},
            {.name = "--probe",
             .value = "CHANNEL",
             .help = "Plot this in place of the scene's charts",
             .repeats = true},
            {.name = "--kind", .value = "KIND", .help = "How probes are plotted: time, phase or histogram"},
            {.name = "--chart", .value = "N", .help = "Only this chart, counted from 1"},
            {.name = "--compare", .help = "Run core and Bullet where the scene names no lanes"},
            {.name = "--log", .help = "Logarithmic vertical axes"},
            {.name = "--overlay", .value = "FILE", .help = "Lay a measured CSV over the first chart"},
            {.name = "--column", .value = "NAME", .help = "The overlay's column"},
            {.name = "--measure",
             .help = "Print each curve's mean, slope, area, period, amplitude and decay time"},
            {.name = "--range", .value = "FROM..TO", .help = "Measure this part of the horizontal axis"},
            {.name = "--fit",
             .value = "CURVE",
             .help = "line, parabola, exponential, power, damped_sine or resonance"},
            {.name = "--spectrum", .help = "Draw the spectrum, and print its peaks"},
            {.name = "--theory", .value = "FORMULA", .help = "Draw this formula of x over the charts"},
            {.name = "--size", .value = "WxH", .help = "Of each chart, in points; 720x400 by default"},
            {.name = "--dark", .help = "Light on dark"},
            {.name = "--data", .value = "FILE", .help = "Also write the plotted channels as CSV"},
        }),
        .run = plot};
}

} // namespace joule::cli
