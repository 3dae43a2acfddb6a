#include "core/scene/formula/parameters.h"

#include "core/scene/formula/dependencies.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/formula/tokens.h"
#include "core/scene/unit_dimension.h"
#include "core/scene/value_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace joule {
namespace {

using Entry = Value::Map::value_type;

std::string_view withoutPrefix(std::string_view name) {
    constexpr std::string_view prefix = "parameters.";
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

bool holdsFormulaNumber(const Value& value) {
    return isFormula(value) || std::ranges::any_of(value.list(), holdsFormulaNumber) ||
           std::ranges::any_of(value.map(), holdsFormulaNumber, &Entry::second);
}

/// Works out formulas over the scene's parameters as they stand, each text once.
class Worker {
public:
    explicit Worker(const Scene& scene) : scene_(scene) {}

    std::vector<Problem> problems;

    void workOut(Record& record, const std::string& id, int line) {
        if (std::ranges::none_of(record.given(), holdsFormulaNumber, &Entry::second)) {
            return;
        }
        for (const auto& [name, value] : Value::Map(record.given())) {
            const Property& property = *findProperty(record.declared(), name);
            if (property.kind == Kind::Free || !holdsFormulaNumber(value)) {
                continue;
            }
            const std::size_t before = problems.size();
            const Value checked = ValueReader(id, problems, std::bind_front(&Worker::evaluate, this))
                                      .read(property, value, name);
            record.set(name, problems.size() == before ? checked : value);
            for (std::size_t i = before; i < problems.size(); ++i) {
                problems[i].line = line;
            }
        }
    }

private:
    double evaluate(const std::string& formula, Dimension dimension) {
        const std::pair key(formula, dimension.name);
        auto known = known_.find(key);
        if (known == known_.end()) {
            known = known_.emplace(key, evaluateFormula(formula, scene_, dimension)).first;
        }
        return known->second;
    }

    const Scene& scene_;
    std::map<std::pair<std::string, std::string_view>, double> known_;
};

std::vector<Problem> workOutParameters(Scene& scene) {
    Value::Map parameters = parametersOf(scene);
    if (std::ranges::none_of(parameters, isFormula, &Entry::second)) {
        return {};
    }
    std::vector<std::vector<std::size_t>> needs(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Value& value = parameters[i].second;
        withNamesReplaced(isFormula(value) ? value.text() : "", [&](const std::string& name) {
            if (const auto needed = std::ranges::find(parameters, withoutPrefix(name), &Entry::first);
                needed != parameters.end()) {
                needs[i].push_back(static_cast<std::size_t>(needed - parameters.begin()));
            }
            return name;
        });
    }
    const DependencyOrder sorted = orderByDependency(needs);
    if (!sorted.circle.empty()) {
        std::string circle;
        for (const std::size_t i : sorted.circle) {
            circle += parameters[i].first + " needs ";
        }
        const std::string& first = parameters[sorted.circle.front()].first;
        return {{.property = "parameters." + first,
                 .cause = fmt::format("depends on itself: {}{}", circle, first)}};
    }
    for (const std::size_t i : sorted.order) {
        auto& [name, value] = parameters[i];
        try {
            if (isFormula(value)) {
                value = Value::spelled(evaluateFormula(value.text(), scene), value.text());
                scene.settings.set("parameters", parameters);
            }
        } catch (const InputError& error) {
            return {{.property = "parameters." + name, .cause = error.what()}};
        }
    }
    return {};
}

} // namespace

const Value::Map& parametersOf(const Scene& scene) { return scene.settings.value("parameters").map(); }

std::vector<std::string> parameterNames(const Scene& scene) {
    std::vector<std::string> names(parametersOf(scene).size());
    std::ranges::transform(parametersOf(scene), names.begin(), &Entry::first);
    return names;
}

std::optional<double> parameterValue(const Scene& scene, std::string_view name) {
    const Value& value = scene.settings.value("parameters")[withoutPrefix(name)];
    return value.isNull() ? std::nullopt : std::optional(value.number());
}

Property describeParameter(std::string_view name, const Value& value) {
    Property property{.name = std::string(name), .dimension = dim::any, .help = "A parameter of the scene."};
    const std::string_view unit = isFormula(value) ? "" : unitOfQuantity(value.text());
    if (const std::optional<Dimension> dimension = dimensionOfUnit(unit); dimension && !unit.empty()) {
        const bool isKelvin = *dimension == dim::temperature &&
                              findUnit(unit, dim::any)->offset != findUnit(unit, dim::temperature)->offset;
        property.dimension = isKelvin ? dim::temperatureDifference : *dimension;
        property.displayUnit = unit == property.dimension.unit ? "" : unit;
    }
    return property;
}

std::string parameterNameProblem(std::string_view name) {
    if (!formula::isPlainName(name)) {
        return "a parameter's name has letters, digits and underscores only, and no digit first";
    }
    return name == "pi" || name == "π" || name == "time" ? fmt::format("{} is reserved", inQuotes(name)) : "";
}

std::vector<Problem> workOutFormulas(Scene& scene) {
    if (std::vector<Problem> problems = workOutParameters(scene); !problems.empty()) {
        return problems;
    }
    Worker worker(scene);
    worker.workOut(scene.settings, "", 0);
    for (Object& object : scene.objects) {
        worker.workOut(object, object.id, object.line);
    }
    return std::move(worker.problems);
}

std::vector<Problem> workOutFormulas(Object& object, const Scene& scene) {
    Worker worker(scene);
    worker.workOut(object, object.id, object.line);
    return std::move(worker.problems);
}

bool hasFormulas(const Scene& scene) {
    const auto has = [](const Record& record) {
        return std::ranges::any_of(record.given(), holdsFormulaNumber, &Entry::second);
    };
    return has(scene.settings) || std::ranges::any_of(scene.objects, has);
}

} // namespace joule
