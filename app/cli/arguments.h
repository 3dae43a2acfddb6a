#pragma once

#include "core/scene/units.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joule::cli {

/// What the user gave, by the options' names. Bad values throw InputError, naming the option.
class Arguments {
public:
    explicit Arguments(std::map<std::string, std::vector<std::string>, std::less<>> given);

    bool has(std::string_view name) const;
    /// Empty if it was not given.
    std::string text(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;
    // Numbers, with or without a unit.
    std::optional<double> notNegative(std::string_view name, Dimension dimension) const;
    std::optional<double> positive(std::string_view name, Dimension dimension) const;
    /// A whole number of at least 1.
    std::optional<std::int64_t> count(std::string_view name) const;
    /// The position of the value among the choices, in any letter case; 0 if it was not given.
    std::size_t choice(std::string_view name, const std::vector<std::string>& choices) const;
    /// Refuses, before the work is done, a file to write whose folder does not exist or that one of the
    /// `inputs` names too.
    void checkOutput(std::string_view name, std::initializer_list<std::string_view> inputs = {}) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> given_;
};

} // namespace joule::cli
