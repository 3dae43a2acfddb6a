#include "plugins/pendulum/puzzle.h"

#include "core/lab/simulation.h"
#include "core/math/portable.h"
#include "core/math/random.h"

#include <fmt/format.h>

// Stored scores and friends' codes depend on every number and on the order of the draws in this file.
namespace joule::pendulum {
namespace {

using Map = Value::Map;

Vec3 hanging(int degrees, double length) {
    const double angle = degrees * pi / 180;
    return {length * portable::sin(angle), -length * portable::cos(angle), 0};
}

} // namespace

Puzzle::Puzzle(QDate day) : day_(day) {
    Random random(day.toJulianDay(), "daily pendulum");
    const auto draw = [&](int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); };
    const int side = 2 * draw(0, 1) - 1;
    upperMass_ = draw(10, 30) / 10.0;
    upperDegrees_ = side * draw(74, 92);
    // High on the far side, at almost full stretch: a calm swing turns there, and a wild one rarely passes.
    const int targetDegrees = -side * draw(68, 78);
    target_ = hanging(targetDegrees, draw(184, 194) / 100.0);
}

Moment Puzzle::start(const Choice& choice) const {
    const Vec3 upper = hanging(upperDegrees_, rodLength);
    return {.upper = upper, .lower = upper + hanging(choice.degrees, rodLength)};
}

Scene Puzzle::scene(const Choice& choice) const {
    const Moment bobs = start(choice);
    Scene scene;
    scene.settings.set("title", "Daily pendulum, " + day_.toString(Qt::ISODate).toStdString())
        .set("notes",
             fmt::format(
                 "The score is {} × `target.hits` + {} × `target.time_inside`, rounded down.\n\n"
                 "**Change** `lower.position.x` by a millimetre in a second lane, and see when the two part.",
                 pointsPerVisit, pointsPerSecond))
        .set("duration", swingTime)
        .set("dt", swingStep)
        .set("world", Map{{"planar", true}})
        // Fixed steps need only + − × ÷ and square roots, which round alike on every machine.
        .set("solver", Map{{"integrator", "rk4"}})
        .set("view", Map{{"trails", true}, {"centre", Vec3(0)}, {"width", 4.6}, {"height", 4.6}})
        .set("plots", Value::List{Map{{"channels", Value::List{"target.hits", "target.time_inside"}}}});
    scene.objects = {
        {"particle", "pivot", {{"fixed", true}}},
        {"particle", "upper", {{"position", bobs.upper}, {"mass", upperMass_}}},
        {"particle", "lower", {{"position", bobs.lower}, {"mass", choice.mass()}}},
        {"rod", "upper rod", {{"from", "pivot"}, {"to", "upper"}}},
        {"rod", "lower rod", {{"from", "upper"}, {"to", "lower"}}},
        {"target", "target", {{"position", target_}, {"radius", targetRadius}, {"body", "lower"}}},
    };
    return scene;
}

Swing Puzzle::swing(const Choice& choice) const {
    Simulation simulation(scene(choice));
    const Probe visits = simulation.probe("target.hits");
    const Probe seconds = simulation.probe("target.time_inside");
    Swing swing{start(choice)};
    while (!simulation.finished()) {
        simulation.step();
        swing.push_back(
            {.upper = simulation.states()[1].position,
             .lower = simulation.states()[2].position,
             .visits = static_cast<int>(visits()),
             .points = static_cast<int>(pointsPerVisit * visits() + pointsPerSecond * seconds())});
    }
    return swing;
}

} // namespace joule::pendulum
