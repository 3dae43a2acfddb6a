#include "core/lab/study/study.h"
#include "app/cli/console.h"
#include "app/cli/open_scene.h"
#include "core/scene/json.h"

#include <fmt/format.h>

#include <cmath>

namespace joule::cli {
namespace {

std::string asJson(const Study& study) {
    const auto listOf = [](const std::vector<double>& numbers) {
        return Value::List(numbers.begin(), numbers.end());
    };
    Value::List curves;
    for (const Convergence& curve : study.curves) {
        curves.emplace_back(Value::Map{{"name", curve.name},
                                       {"order", curve.order ? Value(*curve.order) : Value()},
                                       {"remark", curve.remark},
                                       {"reference", curve.reference},
                                       {"errors", listOf(curve.errors)}});
    }
    return writeJson(Value::Map{{"quantity", study.quantity},
                                {"unit", study.unit},
                                {"span", study.span},
                                {"steps", listOf(study.steps)},
                                {"curves", curves}}) +
           '\n';
}

std::string asText(const Study& study) {
    std::size_t width = 8;
    for (const Convergence& curve : study.curves) {
        width = std::max(width, curve.name.size());
    }
    std::string text =
        fmt::format("Largest error of {}{} within {:.4g} s, against {}\n\n{:{}}{:9.2g}\n", study.quantity,
                    study.unit.empty() ? "" : " in " + study.unit, study.span, study.curves.front().reference,
                    "step, s", width, fmt::join(study.steps, ""));
    for (const Convergence& curve : study.curves) {
        text += fmt::format("{:{}}", curve.name, width);
        for (const double error : curve.errors) {
            text += std::isnan(error) ? "   failed" : fmt::format("{:9.1e}", error);
        }
        text += "  " + verdictOf(curve) + '\n';
    }
    return text;
}

Exit runStudy(const Arguments& arguments, Plugins& plugins) {
    const StudyOptions options{.ofLanes = arguments.has("--lanes"),
                               .channels = arguments.all("--probe"),
                               .span = arguments.positive("--duration", dim::time)};
    std::optional<Study> study;
    {
        Progress progress("study");
        study = studySteps(openScene(arguments, plugins), options, enginesOf(plugins),
                           [&](double share) { progress.update(share); });
    }
    print(arguments.has("--json") ? asJson(*study) : asText(*study));
    return Exit::Done;
}

} // namespace

Command studyCommand() {
    return {.name = "study",
            .help = "Measure each integrator's error against the step, and its order",
            .options = sceneOptions(
                {{.name = "--lanes", .help = "Compare the scene's lanes in place of the integrators"},
                 {.name = "--probe",
                  .value = "CHANNEL",
                  .help = "Measure the error of this in place of the positions",
                  .repeats = true},
                 {.name = "--json", .help = "Print JSON"}}),
            .run = runStudy};
}

} // namespace joule::cli
