#include "core/scene/formula/derived_channels.h"

#include "core/scene/formula/dependencies.h"

#include <fmt/format.h>

namespace joule {

DerivedChannels::DerivedChannels(const Scene& scene, const double& time, FindProbe findProbe)
    : scene_(scene), time_(time), findProbe_(std::move(findProbe)) {}

Probe DerivedChannels::probe(const Channel& channel) {
    if (!channel.object || !scene_.objects[*channel.object].is("formula")) {
        return {};
    }
    if (const auto known = probes_.find(*channel.object); known != probes_.end()) {
        return known->second;
    }
    struct Reading {
        SceneFormula formula;
        std::optional<double> time{};
        double value = 0;
    };
    const auto reading =
        std::make_shared<Reading>(Reading{.formula = {scene_.objects[*channel.object].text("expression"),
                                                      scene_, FormulaScope::ofSignal(channel.dimension)}});
    const Probe read = [reading, &time = time_] {
        if (reading->time != time) {
            reading->formula.readChannels();
            reading->value = reading->formula.at(time);
            reading->time = time;
        }
        return reading->value;
    };
    const bool canMeasure = reading->formula.connect(findProbe_);
    return probes_[*channel.object] = canMeasure ? read : Probe();
}

void checkFormulaObjects(const Scene& scene, std::vector<Problem>& problems) {
    constexpr std::size_t longestRow = 100;
    std::vector<const Object*> formulas;
    std::map<std::string, std::size_t> byChannel;
    for (const Object& object : scene.objects) {
        if (object.is("formula")) {
            byChannel[object.id + ".value"] = formulas.size();
            formulas.push_back(&object);
        }
    }
    std::vector<std::vector<std::size_t>> needs(formulas.size());
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        withNamesReplaced(formulas[i]->text("expression"), [&](const std::string& name) {
            if (const auto needed = byChannel.find(name); needed != byChannel.end()) {
                needs[i].push_back(needed->second);
            }
            return name;
        });
    }
    const DependencyOrder sorted = orderByDependency(needs);
    if (!sorted.circle.empty()) {
        std::string circle;
        for (const std::size_t i : sorted.circle) {
            circle += formulas[i]->id + " reads ";
        }
        const std::string& first = formulas[sorted.circle.front()]->id;
        problems.push_back({.object = first,
                            .property = "expression",
                            .cause = fmt::format("a loop with nothing to delay it: {}{}", circle, first)});
    } else if (sorted.depth > longestRow) {
        problems.push_back(
            {.object = formulas[sorted.order.back()]->id,
             .property = "expression",
             .cause = fmt::format("more than {} formulas read each other in a row", longestRow)});
    }
}

} // namespace joule
