#pragma once

#include "core/scene/path.h"
#include "editor/plugin/plugins.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A subcommand is declared as data, so that one file alone pays for compiling the parser.
namespace joule::cli {

struct Option {
    /// `--probe`, or `SCENE` for a positional argument.
    std::string name{};
    /// What the help calls its value; empty for a switch or a positional argument.
    std::string value{};
    std::string help{};
    bool repeats = false;
    bool required = false;
};

/// What the user gave, by the options' names. Bad values throw InputError, naming the option.
class Arguments {
public:
    explicit Arguments(std::map<std::string, std::vector<std::string>, std::less<>> given);

    bool has(std::string_view name) const;
    /// Empty if it was not given.
    std::string text(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;
    /// A positive number, with or without a unit.
    std::optional<double> positive(std::string_view name, Dimension dimension) const;
    /// A whole number of at least 1.
    std::optional<std::int64_t> count(std::string_view name) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> given_;
};

enum class Exit : std::uint8_t { Done = 0, Failed = 1, BadInput = 2, Diverged = 3, Interrupted = 130 };

/// InputError, Divergence and other exceptions that leave `run` become a message and an exit status.
/// A `--threads` option is applied before it is called.
struct Command {
    std::string name{};
    std::string help{};
    std::vector<Option> options{};
    Exit (*run)(const Arguments& arguments, Plugins& plugins) = nullptr;
};

/// `SCENE`, `--set`, `--duration`, `--dt` and `--threads`, then a command's own.
std::vector<Option> sceneOptions(const std::vector<Option>& own = {});
/// `--lane` and `--engine`, on top of those.
std::vector<Option> laneOptions(const std::vector<Option>& own = {});
/// The scene with `--set`, `--duration` and `--dt` applied, also over what its lanes set.
Scene openScene(const Arguments& arguments, Plugins& plugins);
/// The scene of the chosen lane, or else the first, with `--engine` and those applied.
Scene openLane(const Arguments& arguments, Plugins& plugins);

/// Warns of the plugins that are left out, before a missing engine can stop the command.
const Engines& enginesOf(Plugins& plugins);

Command runCommand();
Command checkCommand();
Command compareCommand();
Command plotCommand();
Command convertCommand();
Command sweepCommand();
Command mergeCommand();
Command fitCommand();
Command tuneCommand();
Command studyCommand();
Command benchCommand();
Command schemaCommand();

} // namespace joule::cli
