#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/scene/manual.h"

namespace joule::cli {

Command schemaCommand() {
    return {.name = "schema",
            .help = "Print every type, property and channel as Markdown",
            .options = {{.name = "--json", .help = "Print a JSON Schema instead"}},
            .run = [](const Arguments& arguments, Plugins& /*plugins*/) {
                print(arguments.has("--json") ? jsonSchema() : referencePage());
                return Exit::Done;
            }};
}

} // namespace joule::cli
