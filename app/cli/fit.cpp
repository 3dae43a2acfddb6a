#include "core/lab/fit/fit.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/scene/json.h"
#include "core/scene/scene_file.h"
#include "core/scene/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule::cli {
namespace {

std::string optionFor(std::string_view property) { return "--" + replaced(property, "_", "-"); }

LogOptions logOptionsOf(const Arguments& arguments) {
    Value::Map typed;
    for (const Property& property : logProperties()) {
        if (const std::string option = optionFor(property.name); arguments.has(option)) {
            typed.emplace_back(property.name, parseTypedValue(arguments.text(option)));
        }
    }
    LogOptions options = readLogOptions(typed);
    options.timeColumn = arguments.text("--time");
    options.table.wantedColumn = arguments.text("--output");
    options.table.onCommandLine = true;
    return options;
}

Value jsonOf(const Lag& lag) {
    return Value::Map{{"gain", lag.gain}, {"time_constant", lag.timeConstant}, {"delay", lag.delay}};
}

std::string asJson(const PlantFit& fit) {
    return writeJson(jsonOf(fit.process)
                         .with("rms", fit.rms)
                         .with("rest_input", fit.restInput)
                         .with("rest_output", fit.restOutput)
                         .with("disturbance", fit.disturbance ? jsonOf(*fit.disturbance) : Value())) +
           '\n';
}

std::string asText(const PlantFit& fit) {
    std::string text = fmt::format(
        "gain           {:.4g}\ntime constant  {:.5g} s\ndelay          {:.5g} s\nrms            {:.3g}\n"
        "at rest        input {:.5g}, output {:.5g}\n",
        fit.process.gain, fit.process.timeConstant, fit.process.delay, fit.rms, fit.restInput,
        fit.restOutput);
    if (fit.disturbance) {
        text += fmt::format("disturbance    gain {:.4g}, time constant {:.5g} s, delay {:.5g} s\n",
                            fit.disturbance->gain, fit.disturbance->timeConstant, fit.disturbance->delay);
    }
    return text;
}

Exit runFit(const Arguments& arguments, Plugins& /*plugins*/) {
    arguments.checkOutput("--out", {"LOG"});
    const LogOptions options = logOptionsOf(arguments);
    const Table table = Table::read(arguments.text("LOG"), options.table);
    const PlantLog log = readPlantLog(table,
                                      {.input = arguments.text("--input"),
                                       .output = arguments.text("--output"),
                                       .disturbance = arguments.text("--disturbance")},
                                      options);
    PlantFit fit;
    try {
        fit = fitPlant(log);
    } catch (const InputError& error) {
        throw error.inFile(table.file());
    }
    std::ranges::for_each(fit.warnings, warn);
    if (arguments.has("--out")) {
        Scene scene;
        addFittedLoop(scene, log, fit);
        saveScene(scene, arguments.text("--out"));
    }
    print(arguments.has("--json") ? asJson(fit) : asText(fit));
    return Exit::Done;
}

} // namespace

Command fitCommand() {
    std::vector<Option> options{
        {.name = "LOG",
         .help = "A table of a step test. Columns go by their names, or their numbers from 1",
         .required = true},
        {.name = "--time",
         .value = "COLUMN",
         .help = "The time; by default the column with dates, or called time"},
        {.name = "--input", .value = "COLUMN", .help = "What was commanded", .required = true},
        {.name = "--output", .value = "COLUMN", .help = "What was measured", .required = true},
        {.name = "--disturbance",
         .value = "COLUMN",
         .help = "A second input, such as the outdoor temperature"},
        {.name = "--json", .help = "Print JSON"},
        {.name = "--out",
         .value = "FILE.joule",
         .help = "Also write a scene with the process in a PID loop, ready for tune"}};
    for (const Property& property : logProperties()) {
        const std::string value =
            property.kind == Kind::Flag ? "true|false" : fmt::format("{}", fmt::join(property.choices, "|"));
        options.push_back({.name = optionFor(property.name),
                           .value = value.empty() ? "VALUE" : value,
                           .help = property.help});
    }
    return {.name = "fit",
            .help = "Fit a first-order-plus-dead-time model to a logged step test",
            .options = std::move(options),
            .run = runFit};
}

} // namespace joule::cli
