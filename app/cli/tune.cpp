#include "app/cli/console.h"
#include "app/cli/open_scene.h"
#include "core/lab/tuning/tuning_text.h"
#include "core/scene/scene_file.h"
#include "core/scene/validate.h"

#include <fmt/format.h>

namespace joule::cli {
namespace {

std::string report(const TuningResult& result) {
    std::string text = describePlant(result) + "\n\n";
    for (const std::vector<std::string>& row : tuningTable(result)) {
        text += fmt::format("{:<15} {:>11}\n", row.front(), fmt::join(row.begin() + 1, row.end(), " "));
    }
    for (const std::string& note : result.notes) {
        text += fmt::format("\n{}\n", note);
    }
    return text;
}

Exit run(const Arguments& arguments, Plugins& plugins) {
    const TuningRequest request{
        .controller = arguments.text("--controller"),
        .test = arguments.choice("--test", {"step", "relay"}) == 0 ? TuningTest::Step : TuningTest::Relay,
        .withDerivative = arguments.choice("--terms", {"pi", "pid"}) == 1,
        .amplitude = arguments.positive("--amplitude", dim::none),
        .timeLimit = arguments.positive("--time-limit", dim::time)};
    const std::size_t rule = arguments.choice("--adopt", {"ziegler-nichols", "simc", "amigo"});
    if (arguments.has("--adopt") && !arguments.has("--out")) {
        throw InputError("", "--adopt", "needs --out, the scene to write");
    }
    arguments.checkOutput("--out");
    Scene scene = openScene(arguments, plugins);
    catchInterrupts();
    std::optional<TuningResult> result;
    {
        Progress progress("tuning");
        result = tune(scene, request, enginesOf(plugins), [&](double share) {
            progress.update(share);
            return !interrupted();
        });
    }
    if (!result) {
        return Exit::Interrupted;
    }
    print(arguments.has("--json") ? tuningJson(*result) + '\n' : report(*result));
    if (arguments.has("--out")) {
        if (arguments.has("--adopt")) {
            adoptTuning(scene, *result, result->trials[rule + 1].tuning);
        } else {
            offerAsLanes(scene, *result);
        }
        if (std::vector<Problem> problems = validate(scene); !problems.empty()) {
            throw InputError(std::move(problems));
        }
        saveScene(scene, arguments.text("--out"));
    }
    return Exit::Done;
}

} // namespace

Command tuneCommand() {
    return {
        .name = "tune",
        .help = "Test a PID's plant, and compare the Ziegler-Nichols, SIMC and AMIGO tunings on it",
        .options = sceneOptions({
            {.name = "--controller", .value = "ID", .help = "The pid to tune, if there are several"},
            {.name = "--test", .value = "step|relay", .help = "The experiment; by default a step"},
            {.name = "--terms", .value = "pi|pid", .help = "The controller's terms; by default PI"},
            {.name = "--amplitude",
             .value = "U",
             .help = "How far to move the output; by default 30 % of its range"},
            {.name = "--time-limit",
             .value = "T",
             .help = "The longest test; by default 16 times the duration"},
            {.name = "--json", .help = "Print JSON"},
            {.name = "--out", .value = "FILE.joule", .help = "Write the scene with a lane for each tuning"},
            {.name = "--adopt",
             .value = "RULE",
             .help = "Write it with this tuning instead: ziegler-nichols, simc or amigo"},
        }),
        .run = run};
}

} // namespace joule::cli
