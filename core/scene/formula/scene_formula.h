#pragma once

#include "core/scene/channel.h"
#include "core/scene/formula/formula.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// What a formula may read beside the scene's parameters.
struct FormulaScope {
    /// The names of the number that `SceneFormula::at` is given, such as `time`.
    std::vector<std::string> variable{};
    bool channels = false;
    /// Of the result. A temperature that is worked out in kelvins comes in °C.
    Dimension dimension = dim::none;

    static FormulaScope ofSignal(Dimension result) {
        return {.variable = {"time"}, .channels = true, .dimension = result};
    }
    /// A curve over a chart, whose horizontal axis is `x`.
    static FormulaScope ofTheory() { return {.variable = {"x", "time"}}; }
    /// Of a property for which `holdsFormula`.
    static FormulaScope of(const Property& property) {
        return property.name == "theory" ? ofTheory() : ofSignal(property.dimension);
    }
};

/// A formula with a scene's parameters filled in.
class SceneFormula {
public:
    /// Throws InputError for a mistake or a name that the scope lacks.
    SceneFormula(std::string_view text, const Scene& scene, const FormulaScope& scope);

    const Formula& formula() const { return formula_; }
    const std::vector<std::string>& channels() const { return channels_; }
    bool usesVariable() const { return !variableSlots_.empty(); }
    /// Throws InputError, with the place, for a channel that the scene lacks.
    void checkChannels(const Scene& scene, const IdIndex& ids) const;

    /// False if a probe is empty.
    bool connect(const std::function<Probe(const std::string&)>& findProbe);
    /// `at` works with the values read here.
    void readChannels();
    double at(double variable);

private:
    Formula formula_;
    std::vector<std::size_t> variableSlots_;
    std::vector<std::string> channels_;
    std::vector<std::size_t> channelSlots_;
    std::vector<Probe> probes_;
    double offset_ = 0;
};

/// Of a formula over parameters alone. Throws InputError, also if it is no finite number.
double evaluateFormula(std::string_view text, const Scene& scene, Dimension dimension = dim::none);

} // namespace joule
