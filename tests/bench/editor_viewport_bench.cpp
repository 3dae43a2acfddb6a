#include "core/scene/scene_file.h"
#include "editor/viewport/picture.h"
#include "editor/viewport/stage.h"

#include <QGuiApplication>
#include <QPainter>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace {

using namespace joule;
using namespace joule::editor;

/// One whole picture of 1280 × 720: draw list, depth order and painting. The argument is the pixel ratio.
void paint(benchmark::State& state, const std::string& scene) {
    const std::shared_ptr<const Model> model = Stage::of(parseScene(scene))->model;
    const Frame frame = startFrame(*model);
    const QRectF area(0, 0, 1280, 720);
    Picture picture(model);
    QImage image = picture.image(frame, area.size().toSize(), static_cast<double>(state.range(0)));
    for ([[maybe_unused]] auto iteration : state) {
        QPainter painter(&image);
        picture.paint(painter, area, frame);
    }
}

std::string gas(bool planar) {
    return fmt::format(R"({{"joule": 1, "view": {{"color_by": "speed"}},
        "world": {{"planar": {}, "gravity": [0, 0], "bounds": {{"min": [0, 0, 0], "max": [16, 9, 9]}}}},
        "objects": [{{"id": "gas", "type": "gas", "count": 10000, "radius": {}, "speed": [0, 2]}}]}})",
                       planar, planar ? "[0.02, 0.05]" : "[0.06, 0.16]");
}

const std::string boxes = R"({"joule": 1, "objects": [{"id": "ground", "type": "ground"},
    {"id": "block", "type": "grid", "columns": 10, "rows": 10, "layers": 10, "gap": 0.2, "position": [0, 6, 0]}]})";

BENCHMARK_CAPTURE(paint, planar_10000_balls, gas(true))->Arg(1)->Arg(2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paint, perspective_10000_balls, gas(false))->Arg(1)->Arg(2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paint, perspective_1000_boxes, boxes)->Arg(1)->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QGuiApplication application(argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
