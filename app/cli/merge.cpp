#include "core/lab/sweep/merge.h"
#include "app/cli/command.h"
#include "app/cli/console.h"

namespace joule::cli {
namespace {

Exit runMerge(const Arguments& arguments, Plugins& /*plugins*/) {
    const std::vector<std::string> names = arguments.all("SHARD");
    print(mergeShards({names.begin(), names.end()}));
    return Exit::Done;
}

} // namespace

Command mergeCommand() {
    return {.name = "merge",
            .help = "Join the shards of a sweep into what the whole sweep would have printed",
            .options = {{.name = "SHARD",
                         .help = "The output of sweep --shard, in any order",
                         .repeats = true,
                         .required = true}},
            .run = runMerge};
}

} // namespace joule::cli
