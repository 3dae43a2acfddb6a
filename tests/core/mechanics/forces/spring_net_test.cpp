#include "core/math/random.h"
#include "core/mechanics/forces/spring.h"
#include "core/mechanics/forces/spring_net.h"
#include "core/scene/validate.h"
#include "tests/support/testing.h"

#include <cmath>

using namespace joule;
using namespace joule::test;

namespace {

void evaluate(SpringNet& net, std::span<const BodyState> states) {
    for (BodyIndex body = 0; body < states.size(); ++body) {
        net.place(body, states[body].position, states[body].velocity);
    }
    net.evaluate(states);
}

/// The square of the angular frequency that the bound gives for a lattice of unit masses and stiffnesses.
double fastestOf(std::string_view lattice) {
    const Scene scene = resolve(sceneOf(lattice));
    const Model model = buildModel(scene);
    SpringNet net(model);
    evaluate(net, model.start);
    return 1 / net.longestStep(1, [](const FastestMode& mode) { return 1 / mode.squaredFrequency; });
}

} // namespace

class SpringNetTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatEachSpringWouldAlone() {
        Random random(7);
        const auto anywhere = [&] { return Vec3(random.normal(), random.normal(), random.normal()); };
        Model model;
        for (int i = 0; i < 6; ++i) {
            model.bodies.push_back({.fixed = i == 0});
            model.start.push_back({.position = anywhere(), .velocity = i == 0 ? Vec3(0) : anywhere()});
        }
        for (BodyIndex i = 0; i < 13; ++i) { // so that the last four are not full
            const BodyIndex to = (i + 2) % 7;
            model.springs.push_back({.from = {.body = 1 + i % 5},
                                     .to = {to == 6 ? noBody : to, to % 6 == 0 ? anywhere() : Vec3(0)},
                                     .stiffness = random.uniform(1, 9),
                                     .restLength = random.uniform(),
                                     .damping = random.uniform()});
        }
        std::vector<Load> loads(model.bodies.size());
        double potential = 0;
        for (const Spring& spring : model.springs) {
            addSpringLoad(model, spring, model.start, loads);
            potential +=
                spring.stiffness * square(Stretch(spring, model.start).length - spring.restLength) / 2;
        }

        SpringNet net(model);
        evaluate(net, model.start);
        for (BodyIndex body = 1; body < loads.size(); ++body) {
            CHECK_NEAR(glm::distance(net.force(body), loads[body].force), 0, 1e-12);
            CHECK_NEAR(net.dissipated(body), loads[body].dissipated, 1e-12);
        }
        CHECK_NEAR(net.potential(), potential, 1e-12);
    }

    // Rows that move against each other are held by 2 + 4·½ springs in a sheet, and by 2 + 8·½ in a block.
    // Each is stretched by twice the displacement.
    void boundsTheFastestModeOfALatticeClosely() {
        CHECK_NEAR(
            fastestOf(R"({"id": "c", "type": "cloth", "columns": 6, "rows": 6, "mass": 36, "stiffness": 1,
            "pinned": "none", "rotation": {"axis": [1, 2, 3], "angle": 1}})"),
            8.02, 0.03);
        CHECK_NEAR(fastestOf(R"({"id": "j", "type": "jelly", "columns": 4, "rows": 4, "layers": 4, "mass": 64,
            "stiffness": 1})"),
                   12, 1e-6);
    }
};

QTEST_MAIN(SpringNetTest)
#include "spring_net_test.moc"
