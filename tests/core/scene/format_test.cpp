#include "core/math/random.h"
#include "core/scene/json.h"
#include "core/scene/manual.h"
#include "core/scene/text_file.h"
#include "core/scene/validate.h"
#include "tests/support/testing.h"

#include <QCoreApplication>

#include <cmath>
#include <set>

using namespace joule;

namespace {

std::filesystem::path beside(const char* name) {
    return std::filesystem::path(QCoreApplication::applicationDirPath().toStdString()) / name;
}

template <class Element>
const Element& pick(Random& random, const std::vector<Element>& elements) {
    return elements[random.below(elements.size())];
}

/// Of the property's shape, but not always valid.
Value anyValue(const Property& property, Random& random) {
    const auto number = [&]() -> Value {
        const double size = random.normal() * std::pow(10, random.normal(0, 3));
        const std::vector<Value> forms{size,
                                       std::abs(size),
                                       std::round(std::abs(size)),
                                       random.uniform(),
                                       formatQuantity(std::abs(size), property.dimension, 17),
                                       Value::Map{{"uniform", Value::List{random.uniform(), 1}}}};
        return pick(random, forms);
    };
    switch (property.kind) {
    case Kind::Flag:
        return random.below(2) == 0;
    case Kind::Choice:
        return pick(random, property.choices);
    case Kind::Text:
    case Kind::Colour:
        return pick<Value>(random, {"red", "#123456", "\"quoted\" \\ \n\t\x01 // 球 😀, ]", " padded "});
    case Kind::Vector:
        return Value::List{number(), number(), number()};
    case Kind::Rotation:
        return Value::List{number(), number(), number(), number()};
    case Kind::Signal:
        return Value::Map{{"steps", Value::List{Value::List{0, number()}, Value::List{"1 h", number()}}},
                          {"gain", number()}};
    case Kind::List:
        return Value::List{anyValue(property.fields.front(), random)};
    case Kind::Record: {
        Value::Map entries;
        for (const Property& field : property.fields) {
            if (field.isRequired || random.below(3) == 0) {
                entries.emplace_back(field.name, anyValue(field, random));
            }
        }
        return entries;
    }
    default:
        return number();
    }
}

} // namespace

class FormatTest : public QObject {
    Q_OBJECT

private slots:
    void formatOneOpensWholeAndRuns() {
        const Scene scene = loadScene(beside("formats/format-1.joule"));
        const Value stored = parseJson(readBytes(scene.file));
        const Value saved = parseJson(writeScene(scene));
        std::set<std::string> types;
        for (std::size_t i = 0; i < stored["objects"].list().size(); ++i) {
            const Object& object = scene.objects.at(i);
            types.insert(object.type->name);
            for (const auto& [name, value] : stored["objects"].list()[i].map()) {
                const Value& kept = saved["objects"].list()[i][name];
                QVERIFY2(kept == value || (kept.isNull() && object.value(name) == value),
                         (object.id + '.' + name).c_str());
            }
        }
        QCOMPARE(types.size(), 40U);

        Simulation simulation(scene);
        simulation.advanceTo(simulation.endTime());
        CHECK_NEAR(simulation.read("outside.temperature"), 2 + 8.0 / 86400, 1e-9);
        CHECK_NEAR(simulation.read("plant.output"), 2 * (1 - std::exp(-0.5)), 1e-6);
        CHECK_NEAR(simulation.read("arm.length"), 1, 1e-4);
        CHECK_NEAR(simulation.read("post.rate"), 0.5, 1e-3);
        QVERIFY(validate(parseScene(writeScene(simulation.saveState()))).empty());
    }

    void everyChannelOfEveryTypeCanBeRead() {
        Simulation simulation(loadScene(beside("formats/format-1.joule")));
        simulation.step();
        for (ObjectIndex i = 0; i < simulation.scene().objects.size(); ++i) {
            for (const Channel& channel : channelsOf(simulation.scene(), i)) {
                const Probe probe = simulation.tryProbe(channel.name);
                QVERIFY2(probe && std::isfinite(probe()), channel.name.c_str());
            }
        }
    }

    void anyValidSceneSurvivesSavingBitForBit() {
        Random random(1);
        Scene scene = loadScene(beside("formats/format-1.joule"));
        scene.settings.set("lanes", {});
        std::erase_if(scene.objects, [](const Object& object) { return object.type->expand != nullptr; });
        int valid = 0;
        for (int round = 0; round < 1500; ++round) {
            Scene changed = scene;
            const Object& object = pick(random, changed.objects);
            const bool ofScene = random.below(8) == 0;
            const Property& property = pick(random, ofScene ? sceneProperties() : object.declared());
            const Value value = anyValue(property, random);
            const std::string path = ofScene ? property.name : object.id + '.' + property.name;
            if (!test::refusal([&] { setPath(changed, path, value); }).empty() ||
                !validate(changed).empty()) {
                continue;
            }
            scene = changed;
            ++valid;
            const std::string text = writeScene(scene);
            const Scene loaded = parseScene(text);
            QVERIFY2(loaded == scene && writeScene(loaded) == text,
                     (path + " = " + writeJson(value)).c_str());
        }
        QVERIFY(valid > 400);
    }

    void anyEditOfAValidFileLoadsOrIsRefused() {
        const std::string original = readBytes(beside("formats/format-1.joule"));
        const std::vector<std::string> insertions{"",  "0",  "-", "1e30", "[",    "]",  "{",
                                                  "}", "\"", ",", "null", "\xFF", "\\", "true"};
        Random random(2);
        int loaded = 0;
        constexpr int rounds = 3000;
        for (int round = 0; round < rounds; ++round) {
            std::string text = original;
            text.replace(random.below(text.size()), random.below(4), pick(random, insertions));
            const std::string message = test::refusal([&] { parseScene(text, "edited.joule"); });
            QVERIFY2(message.empty() || message.starts_with("edited.joule"), message.c_str());
            loaded += message.empty() ? 1 : 0;
        }
        QVERIFY(loaded > 0 && loaded < rounds);
    }

    /// To mend: joule-cli schema > docs/scene-reference.md; joule-cli schema --json > docs/joule.schema.json
    void theManualFollowsTheSchema() {
        QVERIFY(readBytes(beside("docs/scene-reference.md")) == referencePage());
        QVERIFY(readBytes(beside("docs/joule.schema.json")) == jsonSchema());
    }
};

QTEST_GUILESS_MAIN(FormatTest)
#include "format_test.moc"
