#include "core/scene/formula/scene_formula.h"

#include "core/scene/formula/kelvins.h"
#include "core/scene/formula/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

[[noreturn]] void refuseName(const Formula& formula, const std::string& name, const Scene& scene,
                             const FormulaScope& scope) {
    if (name == "time" || (name.find('.') != std::string::npos && !name.starts_with("parameters."))) {
        formula.refuse(name, fmt::format("{} is no parameter", inQuotes(name)),
                       "; only a signal's formula and a formula object can follow channels and the time");
    }
    if (scope.channels && scene.find(name) != nullptr) {
        formula.refuse(name, fmt::format("{} is an object", inQuotes(name)),
                       "; add one of its channels after a dot");
    }
    std::vector<std::string> known = parameterNames(scene);
    known.insert(known.end(), scope.variable.begin(), scope.variable.end());
    formula.refuse(name, fmt::format("there is no parameter {}", inQuotes(name)),
                   suggestion(name == "t" ? "time" : name.substr(name.find('.') + 1), known));
}

} // namespace

SceneFormula::SceneFormula(std::string_view text, const Scene& scene, const FormulaScope& scope)
    : formula_(text) {
    for (const std::string& word : formula_.units()) {
        if (parameterValue(scene, word)) {
            formula_.refuse(word, fmt::format("{} is a parameter as well as a unit", inQuotes(word)),
                            "; multiply with *, or give the number in SI without its unit");
        }
    }
    for (std::size_t slot = 0; slot < formula_.names().size(); ++slot) {
        const std::string& name = formula_.names()[slot];
        if (std::ranges::count(scope.variable, name) > 0) {
            variableSlots_.push_back(slot);
        } else if (const std::optional<double> value = parameterValue(scene, name)) {
            formula_.values()[slot] = *value;
        } else if (scope.channels && name.find('.') != std::string::npos) {
            channels_.push_back(name);
            channelSlots_.push_back(slot);
        } else {
            refuseName(formula_, name, scene, scope);
        }
    }
    if (scope.dimension == dim::temperature || scope.dimension == dim::measured) {
        offset_ = offsetToCelsius(text, scene);
    }
}

void SceneFormula::checkChannels(const Scene& scene, const IdIndex& ids) const {
    for (const std::string& channel : channels_) {
        try {
            findChannel(scene, ids, channel);
        } catch (const InputError& error) {
            const std::string message = error.what();
            const std::size_t advice = std::min(message.find("; "), message.size());
            formula_.refuse(channel, message.substr(0, advice), message.substr(advice));
        }
    }
}

bool SceneFormula::connect(const std::function<Probe(const std::string&)>& findProbe) {
    probes_.resize(channels_.size());
    std::ranges::transform(channels_, probes_.begin(), findProbe);
    return std::ranges::all_of(probes_, [](const Probe& probe) { return probe != nullptr; });
}

void SceneFormula::readChannels() {
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        const double value = probes_.at(i)();
        formula_.values()[channelSlots_[i]] = value;
    }
}

double SceneFormula::at(double variable) {
    for (const std::size_t slot : variableSlots_) {
        formula_.values()[slot] = variable;
    }
    return formula_.evaluate() + offset_;
}

double evaluateFormula(std::string_view text, const Scene& scene, Dimension dimension) {
    const double value = SceneFormula(text, scene, {.dimension = dimension}).at(0);
    if (!std::isfinite(value)) {
        throw InputError(fmt::format("{} {}", inQuotes(text),
                                     std::isnan(value)
                                         ? "has no value, like 0 / 0 or the root of a negative number"
                                         : "is infinite, like a division by zero"));
    }
    return value;
}

} // namespace joule
