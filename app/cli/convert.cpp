#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/scene/scene_file.h"
#include "core/scene/text.h"
#include "core/scene/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule::cli {
namespace {

Exit convert(const Arguments& arguments, Plugins& plugins) {
    const std::filesystem::path out = arguments.text("OUT");
    const ImporterPlugin* writer = plugins.importerFor(out);
    if (writer != nullptr ? !writer->canWrite() : lowerCased(out.extension().string()) != ".joule") {
        throw InputError(
            fmt::format("{}: Joule cannot write this kind of file; name it NAME.joule", out.string()));
    }
    Import import = plugins.open(arguments.text("IN"));
    if (writer != nullptr) {
        writeAtomically(out, writer->write(import.scene, import.losses));
    } else {
        saveScene(import.scene, out);
    }
    std::ranges::for_each(import.losses, warn);
    return Exit::Done;
}

} // namespace

Command convertCommand() {
    return {.name = "convert",
            .help = "Import a KDE Step scene or a table of objects, or export such a table",
            .options = {{.name = "IN", .help = "A .step, .csv or .joule file", .required = true},
                        {.name = "OUT", .help = "A .joule or .csv file", .required = true}},
            .run = convert};
}

} // namespace joule::cli
