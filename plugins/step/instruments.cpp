#include "core/scene/channel.h"
#include "plugins/step/note_text.h"
#include "plugins/step/translation.h"

#include <algorithm>

namespace joule::step {
namespace {

/// What a graph's axis, a meter or a controller is set to: the fields `object`, `property` and `index`,
/// each with a suffix.
struct Quantity {
    long object = 0;
    std::string property{};
    long index = -1;

    Quantity(const Item& instrument, const std::string& suffix)
        : object(instrument.integer("object" + suffix)), property(instrument.text("property" + suffix)),
          index(instrument.integer("index" + suffix)) {}
};

std::string describe(const Translation& translation, const Quantity& quantity) {
    const Item* object = translation.find(quantity.object);
    return object && !quantity.property.empty() ? object->label() + "." + quantity.property : "nothing";
}

/// Empty if Joule has no such channel.
std::string channelFor(const Translation& translation, const Quantity& quantity) {
    static const std::map<std::string, std::string> renamed{{"angularVelocity", "angular_velocity.z"},
                                                            {"kineticEnergy", "kinetic_energy"},
                                                            {"torqueValue", "magnitude"}};
    const std::string id = translation.idOf(quantity.object);
    const Object* object = translation.result.scene.find(id);
    if (!object) {
        return "";
    }
    const std::string name =
        renamed.contains(quantity.property) ? renamed.at(quantity.property) : quantity.property;
    for (const std::string& candidate : {name, name + (quantity.index == 1 ? ".y" : ".x")}) {
        if (std::ranges::count(object->type->channels, candidate, &ChannelType::name) > 0) {
            return std::string(id).append(".").append(candidate);
        }
    }
    return "";
}

void addPlot(Translation& translation, const Item& instrument, Value::List& plots) {
    std::vector<Quantity> axes{{instrument, instrument.kind == "Graph" ? "Y" : ""}};
    if (instrument.kind == "Graph" && instrument.text("propertyX") != "time") {
        axes.emplace(axes.begin(), instrument, "X");
    }
    Value::List channels;
    for (const Quantity& quantity : axes) {
        channels.emplace_back(channelFor(translation, quantity));
        if (channels.back().text().empty()) {
            translation.lose(instrument, "left out, since it shows " + describe(translation, quantity) +
                                             ", for which Joule has no channel");
            return;
        }
    }
    plots.emplace_back(Value::Map{{"kind", axes.size() == 2 ? "phase" : "time"}, {"channels", channels}});
}

std::string textOf(Translation& translation, const Item& note) {
    return markdownOf(note.text("text"), [&](const std::string& source) -> std::string {
        for (const Item* formula : translation.itemsOf({"NoteFormula"})) {
            if (formula->parent == note.id && formula->text("name") == source) {
                translation.lose(note, "a formula is kept as its LaTeX source");
                std::string code = formula->text("code");
                std::erase(code, '`');
                return "`" + code + "`";
            }
        }
        translation.lose(note, "a picture is left out");
        return "";
    });
}

/// In reading order, since they lose their places in the scene.
void addNotes(Translation& translation) {
    std::vector<const Item*> notes = translation.itemsOf({"Note"});
    std::ranges::stable_sort(notes, std::greater(),
                             [](const Item* note) { return note->vector("position").y; });
    std::string all;
    for (const Item* note : notes) {
        if (const std::string text = textOf(translation, *note); !text.empty()) {
            all += all.empty() ? text : "\n\n" + text;
        }
    }
    if (!all.empty()) {
        translation.setSetting(translation.world(), "notes", all);
    }
}

} // namespace

void translateInstruments(Translation& translation) {
    Value::List plots;
    for (const Item* instrument : translation.itemsOf({"Graph", "Meter"})) {
        addPlot(translation, *instrument, plots);
    }
    if (!plots.empty()) {
        translation.setSetting(translation.world(), "plots", plots);
    }
    for (const Item* controller : translation.itemsOf({"Controller"})) {
        translation.lose(*controller, "the slider for " + describe(translation, {*controller, ""}) +
                                          " is left out; the inspector sets that value");
    }
    for (const Item* tracer : translation.itemsOf({"Tracer"})) {
        translation.setSetting(*tracer, "view.trails", true);
        translation.lose(*tracer, "became trails, which follow the centre of every body");
    }
    addNotes(translation);
}

} // namespace joule::step
