#include "app/cli/console.h"
#include "app/cli/experiment.h"
#include "app/cli/log_arguments.h"
#include "app/cli/open_scene.h"
#include "core/lab/calibration/calibration_text.h"
#include "core/lab/calibration/match.h"
#include "core/scene/text_file.h"

#include <algorithm>

namespace joule::cli {
namespace {

/// What the scene asks for, with each part that the options give in its place.
CalibrationRequest requestOf(const Scene& scene, const Arguments& arguments) {
    CalibrationRequest request = calibrationOf(scene);
    if (arguments.has("--free")) {
        request.free = arguments.all("--free");
    }
    if (arguments.has("--match")) {
        request.matches.clear();
    }
    for (const std::string& match : arguments.all("--match")) {
        const Value time = arguments.has("--time") ? Value(arguments.text("--time")) : Value();
        request.matches.push_back(
            parseMatch(match, scene, Value(typedLogOptions(arguments)).with("time_column", time)));
    }
    request.holdBack = arguments.notNegative("--hold-back", dim::none).value_or(request.holdBack);
    if (request.holdBack > 0.9) {
        throw InputError("", "--hold-back",
                         "is a share of the log, such as 0.25 or \"25 %\", and at most 0.9");
    }
    if (request.free.empty() || request.matches.empty()) {
        throw InputError("", request.free.empty() ? "--free" : "--match",
                         "is needed, since the scene has no calibration of its own");
    }
    return request;
}

void refuseOverwritingLogs(const Scene& scene, const CalibrationRequest& request,
                           const Arguments& arguments) {
    for (const char* option : {"--out", "--data"}) {
        for (const CalibrationRequest::Match& match : request.matches) {
            std::error_code ignored;
            if (std::filesystem::equivalent(arguments.text(option),
                                            scene.file.parent_path() / match.signal["file"].text(),
                                            ignored)) {
                throw InputError("", option, "would overwrite the log of " + inQuotes(match.channel));
            }
        }
    }
}

Exit run(const Arguments& arguments, Plugins& plugins) {
    arguments.checkOutput("--out");
    arguments.checkOutput("--data", {"SCENE"});
    checkPicture(arguments, "--plot");
    Scene scene = openScene(arguments, plugins);
    const CalibrationRequest request = requestOf(scene, arguments);
    refuseOverwritingLogs(scene, request, arguments);
    const std::optional<Calibration> found =
        calibrate(scene, request, enginesOf(plugins), watched("calibrating"));
    if (!found) {
        return Exit::Interrupted;
    }
    std::string fits;
    std::vector<Chart> charts;
    for (const Calibration::Comparison& comparison : found->comparisons) {
        fits += describeFit(comparison) + '\n';
        charts.insert(charts.end(),
                      {calibrationChart(*found, comparison), residualChart(*found, comparison)});
    }
    print(arguments.has("--json") ? calibrationJson(*found) + '\n'
                                  : aligned(estimateTable(*found)) + '\n' + fits + paragraphs(found->notes));
    if (arguments.has("--data")) {
        writeAtomically(arguments.text("--data"), calibrationCsv(*found));
    }
    if (arguments.has("--plot")) {
        savePicture(charts, arguments.text("--plot"));
    }
    if (arguments.has("--out")) {
        adoptCalibration(scene, *found);
        setCalibration(scene, request);
        saveChecked(scene, arguments.text("--out"));
    }
    return Exit::Done;
}

} // namespace

Command calibrateCommand() {
    return {
        .name = "calibrate",
        .help = "Find the values with which a scene comes closest to a log, and their standard errors",
        .options = withLogOptions(sceneOptions({
            {.name = "--free", .value = "PATH", .help = "A property or parameter to find", .repeats = true},
            {.name = "--match",
             .value = "CHANNEL=FILE:COLUMN",
             .help = "A channel, and the column or sensor that logged it",
             .repeats = true},
            {.name = "--hold-back",
             .value = "SHARE",
             .help = "Keep this much of the log's end out of the fit, to test it"},
            {.name = "--json", .help = "Print JSON"},
            {.name = "--out",
             .value = "FILE.joule",
             .help = "Write the scene with the values that were found"},
            {.name = "--plot", .value = "FILE", .help = "Draw the fit and the residuals: .png, .svg or .pdf"},
            {.name = "--data", .value = "FILE.csv", .help = "Write the log, the fit and the residuals"},
            {.name = "--time", .value = "COLUMN", .help = "The logs' time, where that is not plain to see"},
        })),
        .run = run};
}

} // namespace joule::cli
