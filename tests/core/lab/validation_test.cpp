#include "core/scene/json.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

using namespace joule;

/// Prints the figure that docs/validation.md gives, and holds it to its limit.
#define CHECK_ERROR(error, limit)                                                                            \
    do {                                                                                                     \
        const double checkedError = (error);                                                                 \
        qInfo("error %.2g", checkedError);                                                                   \
        CHECK_NEAR(checkedError, 0, limit);                                                                  \
    } while (false)

namespace {

struct Star {
    double mass = 1;
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 end{0};
};

/// How far the furthest star ends from where it should, with G = 1.
double missOf(const std::vector<Star>& stars, double duration) {
    Scene scene = test::sceneOf("", R"("world": {"gravity": [0, 0], "mutual_gravity": true, "G": 1})");
    for (const Star& star : stars) {
        scene.objects.emplace_back(
            "particle", std::to_string(scene.objects.size()),
            Value::Map{{"mass", star.mass}, {"position", star.position}, {"velocity", star.velocity}});
    }
    Simulation simulation(scene);
    simulation.advanceTo(duration);
    double miss = 0;
    for (std::size_t i = 0; i < stars.size(); ++i) {
        miss = std::max(miss, glm::distance(simulation.states()[i].position, stars[i].end));
    }
    return miss;
}

/// PV/NkT of 2,000 balls of diameter 1 at a packing of 0.3.
double compressibility(bool planar) {
    constexpr int count = 2000;
    const double dimensions = planar ? 2 : 3;
    const double volume = count * pi / (2 * dimensions) / 0.3;
    Scene scene = test::sceneOf("", R"("duration": 100, "dt": 1)");
    scene.objects.emplace_back(
        "gas", "gas", Value::Map{{"count", count}, {"radius", 0.5}, {"speed", std::sqrt(dimensions)}});
    const Value::Map bounds{
        {"min", Vec3(0)}, {"max", Vec3(std::pow(volume, 1 / dimensions))}, {"periodic", true}};
    setPath(scene, "world", Value::Map{{"gravity", Vec3(0)}, {"planar", planar}, {"bounds", bounds}});
    return test::endValue(scene, "world.pressure") * volume / count;
}

/// The heavy test room of VDI 6007-1 as a network, with 1 kW into its air from 6 to 18 h.
Scene heavyRoom() {
    Scene scene = test::sceneOf(R"({"id": "outside", "type": "outdoors", "temperature": 22})", R"("dt": 60)");
    const std::vector<std::pair<const char*, double>> nodes{{"air", 0},
                                                            {"outer face", 0},
                                                            {"inner face", 0},
                                                            {"outer wall", 1600848.94},
                                                            {"inner walls", 14836354.63}};
    for (const auto& [id, capacity] : nodes) {
        scene.objects.emplace_back("heat_node", id, Value::Map{{"capacity", capacity}, {"temperature", 22}});
    }
    const std::vector<std::tuple<const char*, const char*, double>> links{
        {"air", "outer face", 28.35},
        {"air", "inner face", 169.12},
        {"outer face", "inner face", 52.5},
        {"outer face", "outer wall", 228.942},
        {"inner face", "inner walls", 1678.716},
        {"outer wall", "outside", 23.3816}};
    for (const auto& [from, to, conductance] : links) {
        scene.objects.emplace_back("heat_link", fmt::format("{} to {}", from, to),
                                   Value::Map{{"from", from}, {"to", to}, {"conductance", conductance}});
    }
    scene.objects.emplace_back("heater", "gain", Value::Map{{"into", "air"}});
    setPath(scene, "gain.power",
            parseJson(R"({"steps": [[0, 0], ["6 h", 1000], ["18 h", 0]], "repeat": "24 h"})"));
    return scene;
}

/// By the midpoint rule, from now on.
double integralOf(Simulation& simulation, const std::function<double()>& integrand, double duration,
                  int samples) {
    const double start = simulation.time();
    double sum = 0;
    for (int i = 0; i < samples; ++i) {
        simulation.advanceTo(start + (i + 0.5) * duration / samples);
        sum += integrand();
    }
    return sum * duration / samples;
}

} // namespace

/// Default settings against results that others have published.
class ValidationTest : public QObject {
    Q_OBJECT

private slots:
    void figureEightOrbit() {
        const Vec3 tip(0.97000436, -0.24308753, 0);
        const Vec3 push(0.466203685, 0.43236573, 0);
        CHECK_ERROR(missOf({{1, tip, push, tip}, {1, -tip, push, -tip}, {1, Vec3(0), -2.0 * push, Vec3(0)}},
                           6.32591398),
                    1e-6);
    }

    void pleiades() {
        const std::vector<Star> stars{
            {1, {3, 3, 0}, {0, 0, 0}, {0.3706139143970502, -3.943437585517392, 0}},
            {2, {3, -3, 0}, {0, 0, 0}, {3.237284092057233, -3.27138097397255, 0}},
            {3, {-1, 2, 0}, {0, 0, 0}, {-3.222559032418324, 5.225081843456543, 0}},
            {4, {-3, 0, 0}, {0, -1.25, 0}, {0.659709145577531, -2.59061243497747, 0}},
            {5, {2, 0, 0}, {0, 1, 0}, {0.3425581707156584, 1.198213693392275, 0}},
            {6, {-2, -4, 0}, {1.75, 0, 0}, {1.562172101400631, -0.2429682344935824, 0}},
            {7, {2, 4, 0}, {-1.5, 0, 0}, {-0.7003092922212495, 1.09144924042898, 0}},
        };
        CHECK_ERROR(missOf(stars, 3), 1e-9);
    }

    void hardDisks() { CHECK_ERROR(compressibility(true) / 2.06326 - 1, 0.015); }

    void hardSpheres() {
        constexpr double packing = 0.3;
        const double carnahanStarling =
            (1 + packing + square(packing) - std::pow(packing, 3)) / std::pow(1 - packing, 3);
        CHECK_ERROR(compressibility(false) / carnahanStarling - 1, 0.015);
    }

    void vdiHeavyRoom() {
        struct Mean {
            int day;
            int hour;
            double temperature;
        };
        Simulation simulation(heavyRoom());
        const Probe air = simulation.probe("air.temperature");
        double worst = 0;
        for (const Mean& mean : std::to_array<Mean>({{1, 6, 27.7},
                                                     {1, 17, 30.0},
                                                     {10, 5, 37.3},
                                                     {10, 17, 44.7},
                                                     {60, 5, 49.3},
                                                     {60, 17, 56.2}})) {
            simulation.advanceTo(3600.0 * (24 * (mean.day - 1) + mean.hour));
            worst =
                std::max(worst, std::abs(integralOf(simulation, air, 3600, 60) / 3600 - mean.temperature));
        }
        CHECK_ERROR(worst, 0.15);
    }

    void simcLoop() {
        Simulation simulation(test::sceneOf(
            R"({"id": "plant", "type": "process", "input": {"channel": "pid.output"}, "time_constants": [4], "delay": 1},
               {"id": "pid", "type": "pid", "setpoint": 1, "measure": {"channel": "plant.output"}, "kp": 2, "ti": 4, "max": 100})",
            R"("dt": 0.002)"));
        const Probe output = simulation.probe("plant.output");
        CHECK_ERROR(integralOf(simulation, [&] { return std::abs(1 - output()); }, 40, 4000) - 2.17, 0.02);
    }
};

QTEST_GUILESS_MAIN(ValidationTest)
#include "validation_test.moc"
