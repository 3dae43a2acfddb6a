#include "core/lab/sweep/shard.h"

#include "core/lab/sweep/sweep_csv.h"
#include "core/scene/text.h"
#include "core/scene/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace joule {
namespace {

constexpr std::size_t mostShards = 1'000'000;
constexpr std::string_view opening = "# joule sweep ";

/// 0 for anything but a whole number.
std::size_t countIn(std::string_view digits) {
    std::size_t count = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), count).ptr;
    return end == digits.data() + digits.size() ? count : 0;
}

std::size_t rowsDue(const ShardFile& file) {
    return file.sweepSize / file.shard.count +
           (file.shard.number <= file.sweepSize % file.shard.count ? 1 : 0);
}

/// The sweep and the split that most of the shards belong to.
const ShardFile& typicalOf(const std::vector<ShardFile>& shards) {
    std::map<std::pair<std::string, std::size_t>, std::size_t> counts;
    for (const ShardFile& file : shards) {
        ++counts[{file.fingerprint, file.shard.count}];
    }
    return *std::ranges::max_element(
        shards, {}, [&](const ShardFile& file) { return counts[{file.fingerprint, file.shard.count}]; });
}

void noteMissing(const std::vector<std::string>& fileOfShard, std::vector<Problem>& problems) {
    constexpr std::size_t mostListed = 50;
    std::vector<std::string> missing;
    for (std::size_t i = 0; i < fileOfShard.size(); ++i) {
        if (fileOfShard[i].empty()) {
            missing.push_back(fmt::format("{}/{}", i + 1, fileOfShard.size()));
        }
    }
    if (const std::size_t count = missing.size(); count > 0) {
        missing.resize(std::min(count, mostListed));
        problems.push_back({.cause = fmt::format(
                                "missing: shard {}{}", fmt::join(missing, ", "),
                                count > mostListed ? fmt::format(" and {} more", count - mostListed) : "")});
    }
}

} // namespace

Shard Shard::parse(std::string_view text) {
    const std::vector<std::string_view> parts = splitAt(text, '/');
    const Shard shard{.number = countIn(parts.front()),
                      .count = parts.size() == 2 ? countIn(parts.back()) : 0};
    if (shard.number < 1 || shard.number > shard.count || shard.count > mostShards) {
        throw InputError(fmt::format("{} is no shard; write K/N, with K from 1 to N and N up to {}",
                                     inQuotes(text), mostShards));
    }
    return shard;
}

std::vector<std::size_t> Shard::runsOf(std::size_t sweepSize) const {
    std::vector<std::size_t> runs;
    for (std::size_t run = number - 1; run < sweepSize; run += count) {
        runs.push_back(run);
    }
    return runs;
}

std::string shardLine(const Sweep& sweep, const Shard& shard) {
    return fmt::format("{}{} shard {}/{} of {} runs\n", opening, fingerprint(sweep), shard.number,
                       shard.count, sweep.size());
}

ShardFile ShardFile::read(const std::filesystem::path& file) {
    const std::string text = decodeText(readBytes(file));
    std::vector<std::string_view> lines = splitAt(text, '\n');
    lines.pop_back();
    const auto refuse = [&](std::size_t line, const std::string& cause) {
        return InputError({Problem{.file = file.string(), .line = static_cast<int>(line), .cause = cause}});
    };
    const std::vector<std::string_view> words = splitAt(lines.empty() ? "" : lines.front(), ' ');
    if (lines.size() < 2 || !lines.front().starts_with(opening) || words.size() != 9) {
        throw refuse(0, text.empty() ? "is empty; run its shard again"
                                     : "is no shard: it lacks the # line that `sweep --shard` starts with");
    }
    ShardFile result{.fingerprint = std::string(words[3]),
                     .sweepSize = countIn(words[7]),
                     .firstLine = std::string(lines[0]) + '\n',
                     .header = std::string(lines[1]) + '\n'};
    try {
        result.shard = Shard::parse(words[5]);
    } catch (const InputError& error) {
        throw refuse(1, error.what());
    }
    for (std::size_t i = 2; i < lines.size(); ++i) {
        const std::size_t run = countIn(lines[i].substr(0, lines[i].find(',')));
        const bool belongs =
            run >= 1 && run <= result.sweepSize && (run - 1) % result.shard.count == result.shard.number - 1;
        if (!lines[i].empty() &&
            (!belongs || !result.rows.emplace(run - 1, std::string(lines[i]) + '\n').second)) {
            throw refuse(i + 1,
                         fmt::format("{} is no further row of shard {}", inQuotes(lines[i]), words[5]));
        }
    }
    return result;
}

std::string mergeShards(const std::vector<std::filesystem::path>& files) {
    std::vector<Problem> problems;
    std::vector<ShardFile> shards;
    std::vector<std::string> names;
    for (const std::filesystem::path& file : files) {
        try {
            shards.push_back(ShardFile::read(file));
            names.push_back(file.string());
        } catch (const InputError& error) {
            problems.push_back(error.problems().front());
        }
    }
    if (shards.empty()) {
        throw problems.empty() ? InputError("there are no shards to merge") : InputError(problems);
    }
    const ShardFile& typical = typicalOf(shards);
    std::vector<std::string> fileOfShard(typical.shard.count);
    std::map<std::size_t, std::string> rows;
    for (std::size_t i = 0; i < shards.size(); ++i) {
        ShardFile& file = shards[i];
        const auto note = [&](const std::string& cause) {
            problems.push_back({.file = names[i], .cause = cause});
        };
        const std::string name = fmt::format("shard {}/{}", file.shard.number, file.shard.count);
        if (file.fingerprint != typical.fingerprint || file.header != typical.header ||
            file.sweepSize != typical.sweepSize) {
            note(fmt::format(
                "is foreign: it belongs to another sweep than {}; its scene, data, options or version differ",
                names[static_cast<std::size_t>(&typical - shards.data())]));
        } else if (file.shard.count != typical.shard.count) {
            note(fmt::format("is {}, but the others split the sweep in {}", name, typical.shard.count));
        } else if (std::string& first = fileOfShard[file.shard.number - 1]; !first.empty()) {
            note(fmt::format("{} is given twice, also as {}", name, first));
        } else {
            first = names[i];
            if (file.rows.size() < rowsDue(file)) {
                note(fmt::format("{} is unfinished: {} of its {} runs are missing", name,
                                 rowsDue(file) - file.rows.size(), rowsDue(file)));
            }
            rows.merge(file.rows);
        }
    }
    noteMissing(fileOfShard, problems);
    if (!problems.empty()) {
        throw InputError(problems);
    }
    std::string whole = typical.header;
    for (const auto& [run, line] : rows) {
        whole += line;
    }
    return whole;
}

} // namespace joule
