#include "plugins/step/step_import.h"

#include "core/scene/validate.h"
#include "plugins/step/translation.h"

namespace joule::step {
namespace {

/// Step adds up several forces of one class, and without one there is no such force.
double totalOf(const Translation& translation, std::string_view kind, std::string_view field,
               double fallback) {
    double total = 0;
    for (const Item* force : translation.itemsOf({kind})) {
        total += force->number(field, fallback);
    }
    return total;
}

void translateWorld(Translation& translation) {
    const Item& world = translation.world();
    const auto set = [&](std::string_view path, const Value& value) {
        translation.setSetting(world, path, value);
    };
    set("world.planar", true);
    set("world.gravity", Vec3(0, 0 - totalOf(translation, "WeightForce", "weightConst", 9.80665), 0));
    if (const double constant = totalOf(translation, "GravitationForce", "gravitationConst", 6.67428e-11);
        constant != 0) {
        set("world.mutual_gravity", true);
        set("world.G", constant);
        if (!translation.itemsOf({"Disk", "Box", "Polygon"}).empty()) {
            translation.lose(*translation.itemsOf({"GravitationForce"}).front(),
                             "it acts on all bodies, where in Step it acts on particles only");
        }
    }
    if (!translation.itemsOf({"ChargedParticle", "CoulombForce"}).empty()) {
        set("world.coulomb", totalOf(translation, "CoulombForce", "coulombConst", 8.987551787e9));
    }
    set("start_time", world.number("time"));
    // A run of ten seconds at the scene's own pace, with a step for each frame.
    if (const double pace = world.number("timeScale", 1); pace != 1) {
        set("view.speed", pace);
        set("duration", 10 * pace);
        set("dt", pace / 60);
    }
    if (world.flag("errorsCalculation")) {
        translation.result.losses.emplace_back(
            "errorsCalculation: variances are left out; random factors and a sweep do that job in Joule");
    }
}

void noteWhatRemains(Translation& translation) {
    static const std::set<std::string_view> handled{"World",
                                                    "ItemGroup",
                                                    "Gas",
                                                    "SoftBody",
                                                    "Particle",
                                                    "ChargedParticle",
                                                    "GasParticle",
                                                    "SoftBodyParticle",
                                                    "Disk",
                                                    "Box",
                                                    "Polygon",
                                                    "Spring",
                                                    "SoftBodySpring",
                                                    "Stick",
                                                    "Rope",
                                                    "Pin",
                                                    "Anchor",
                                                    "LinearMotor",
                                                    "CircularMotor",
                                                    "WeightForce",
                                                    "GravitationForce",
                                                    "CoulombForce",
                                                    "GasLJForce",
                                                    "Graph",
                                                    "Meter",
                                                    "Controller",
                                                    "Tracer",
                                                    "Note",
                                                    "NoteImage",
                                                    "NoteFormula",
                                                    "GJKCollisionSolver",
                                                    "CGConstraintSolver"};
    for (const Item& item : translation.items()) {
        if (!item.kind.ends_with("Solver") && !handled.contains(item.kind)) {
            translation.lose(item, "left out, since its class " + inQuotes(item.kind) + " is not known");
        } else if (!handled.contains(item.kind) && item.kind.find("Adaptive") == std::string::npos) {
            translation.lose(item,
                             "the fixed-step " + item.kind + " gives way to Joule's own choice of method");
        }
    }
}

} // namespace

Import importScene(std::string_view bytes, const std::filesystem::path& file) {
    try {
        Translation translation(readItems(bytes));
        Scene& scene = translation.result.scene;
        scene.file = file;
        scene.settings.set("title", file.stem().string());
        translateWorld(translation);
        translateBodies(translation);
        translateLinks(translation);
        translateInstruments(translation);
        noteWhatRemains(translation);
        if (std::vector<Problem> problems = validate(scene); !problems.empty()) {
            throw InputError(std::move(problems));
        }
        return std::move(translation.result);
    } catch (const InputError& error) {
        throw error.inFile(file.string());
    }
}

} // namespace joule::step
