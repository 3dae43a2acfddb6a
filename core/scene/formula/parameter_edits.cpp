#include "core/scene/formula/formula.h"
#include "core/scene/formula/kelvins.h"
#include "core/scene/formula/parameters.h"
#include "core/scene/path.h"
#include "core/scene/structure.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule {
namespace {

/// Puts a text in the place of a parameter in formulas, and a path, or nothing, in the place of its path.
struct Substitution {
    std::string name;
    std::string text;
    std::string newPath;
    std::string path = "parameters." + name;

    void apply(Scene& scene) const {
        apply(scene.settings);
        for (Object& object : scene.objects) {
            apply(object);
        }
    }

    void apply(Record& record) const {
        for (const auto& [key, value] : Value::Map(record.given())) {
            // Lanes and sweeps hold values as typed, so there a formula is still text.
            if (Value changed = in(value, key, key == "lanes" || key == "sweep"); changed != value) {
                record.set(key, std::move(changed));
            }
        }
    }

    std::string inFormula(const std::string& formula) const {
        return withNamesReplaced(
            formula, [&](const std::string& used) { return used == name || used == path ? text : used; });
    }

    /// Null for what means nothing without the parameter.
    Value in(const Value& value, const std::string& key, bool isTyped) const {
        if (isFormula(value)) {
            return Value::spelled(value.number(), inFormula(value.text()));
        }
        if (value.isText()) {
            const Property leaf{.name = key.substr(key.rfind('.') + 1), .kind = Kind::Text};
            if (key == "path" && value.text() == path) {
                return newPath;
            }
            return holdsFormula(leaf) || (isTyped && key != "name" && value.text().starts_with('='))
                       ? Value(inFormula(value.text()))
                       : value;
        }
        if (value.isList()) {
            Value::List elements;
            for (const Value& element : value.list()) {
                if (!newPath.empty() || element["path"].text() != path) {
                    elements.push_back(in(element, key, isTyped));
                }
            }
            return elements;
        }
        Value::Map entries;
        for (const auto& [inner, entry] : value.map()) {
            if (inner != path || !newPath.empty()) {
                entries.emplace_back(inner == path ? newPath : inner, in(entry, inner, isTyped));
            }
        }
        return value.isMap() ? Value(entries) : value;
    }
};

} // namespace

void setParameter(Scene& scene, const std::string& name, const Value& value) {
    setPath(scene, "parameters", scene.settings.value("parameters").with(name, value));
}

void renameParameter(Scene& scene, const std::string& name, const std::string& newName) {
    if (const std::string problem = parameterNameProblem(newName); !problem.empty()) {
        throw InputError("", "parameters." + newName, problem);
    }
    if (newName != name && parameterValue(scene, newName)) {
        throw InputError("", "parameters." + name,
                         fmt::format("another parameter is called {}", inQuotes(newName)));
    }
    Substitution{.name = name, .text = newName, .newPath = "parameters." + newName}.apply(scene);
    Value::Map parameters = parametersOf(scene);
    for (auto& [given, value] : parameters) {
        given = given == name ? newName : given;
    }
    scene.settings.set("parameters", parameters);
}

void removeParameter(Scene& scene, const std::string& name) {
    const double value = getPath(scene, "parameters." + name).number();
    if (isInKelvins(scene, name)) {
        Scene without = scene;
        Substitution{.name = name, .text = "0", .newPath = "parameters." + name}.apply(without);
        if (without != scene) {
            throw InputError(
                "", "parameters." + name,
                "is in kelvins, which a formula cannot hold; first change the formulas that use it");
        }
    }
    const std::string number = formatNumber(value);
    Substitution{.name = name, .text = value < 0 ? "(" + number + ")" : number, .newPath = ""}.apply(scene);
    setParameter(scene, name, {});
}

} // namespace joule
