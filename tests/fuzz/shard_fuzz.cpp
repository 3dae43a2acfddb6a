#include "core/lab/sweep/shard.h"
#include "tests/fuzz/harness.h"

void tryInput(std::string_view bytes) {
    const joule::ShardFile file = joule::ShardFile::parse(bytes);
    for (const auto& [run, row] : file.rows) {
        require(run < file.sweepSize && run % file.shard.count + 1 == file.shard.number &&
                row.ends_with('\n'));
    }
}
