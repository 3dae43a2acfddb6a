#include "app/cli/arguments.h"

#include "core/scene/error.h"
#include "core/scene/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

namespace joule::cli {

Arguments::Arguments(std::map<std::string, std::vector<std::string>, std::less<>> given)
    : given_(std::move(given)) {}

bool Arguments::has(std::string_view name) const { return given_.contains(name); }

std::string Arguments::text(std::string_view name) const {
    return has(name) ? all(name).back() : std::string();
}

std::vector<std::string> Arguments::all(std::string_view name) const {
    const auto found = given_.find(name);
    return found == given_.end() ? std::vector<std::string>() : found->second;
}

std::optional<double> Arguments::notNegative(std::string_view name, Dimension dimension) const {
    if (!has(name)) {
        return std::nullopt;
    }
    try {
        const double number = parseQuantity(text(name), dimension);
        if (!(number >= 0 && std::isfinite(number))) {
            throw InputError(fmt::format("must not be negative, but is {}", inQuotes(text(name))));
        }
        return number;
    } catch (const InputError& error) {
        throw InputError("", std::string(name), error.what());
    }
}

std::optional<double> Arguments::positive(std::string_view name, Dimension dimension) const {
    const std::optional<double> number = notNegative(name, dimension);
    if (number == 0.0) {
        throw InputError("", std::string(name),
                         fmt::format("must be above 0, but is {}", inQuotes(text(name))));
    }
    return number;
}

std::optional<std::int64_t> Arguments::count(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const std::string given = text(name);
    std::int64_t number = 0;
    if (std::from_chars(given.data(), given.data() + given.size(), number).ptr !=
            given.data() + given.size() ||
        number < 1) {
        throw InputError("", std::string(name),
                         fmt::format("must be a whole number from 1, but is {}", inQuotes(given)));
    }
    return number;
}

std::size_t Arguments::choice(std::string_view name, const std::vector<std::string>& choices) const {
    if (!has(name)) {
        return 0;
    }
    const auto found = std::ranges::find(choices, lowerCased(text(name)));
    if (found == choices.end()) {
        throw InputError(
            "", std::string(name),
            fmt::format("cannot be {}{}", inQuotes(text(name)), suggestion(text(name), choices)));
    }
    return found - choices.begin();
}

void Arguments::checkOutput(std::string_view name, std::initializer_list<std::string_view> inputs) const {
    const std::filesystem::path file = text(name);
    std::error_code absent;
    if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path(), absent)) {
        throw InputError("its folder does not exist").inFile(file.string());
    }
    for (const std::string_view input : inputs) {
        if (std::filesystem::equivalent(file, text(input), absent)) {
            throw InputError("", std::string(name),
                             fmt::format("would overwrite {}, which is read", inQuotes(text(input))));
        }
    }
}

} // namespace joule::cli
