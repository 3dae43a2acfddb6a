#include "core/math/random.h"
#include "core/mechanics/contact/collision/broad_phase.h"
#include "core/mechanics/contact/collision/manifold.h"
#include "core/mechanics/contact/crowd/crowd_stepper.h"
#include "core/mechanics/contact/islands.h"
#include "core/mechanics/contact/thread_choice.h"
#include "tests/core/mechanics/contact/scenes.h"

#include <set>

using namespace joule;
using namespace joule::test;

namespace {

struct Draws {
    Random random;

    double between(double low, double high) { return std::lerp(low, high, random.uniform()); }
    Vec3 vector(double low, double high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    Quat rotation() {
        const Vec3 axis = vector(-1, 1); // apart, since compilers evaluate arguments in either order
        return glm::normalize(Quat(between(-1, 1), axis));
    }
};

/// Boxes, balls and particles of all masses, thrown into a pit that is 6 × `scale` wide.
Scene randomPile(std::uint64_t seed, int count, double scale, bool planar) {
    Draws draw{Random(seed)};
    const auto bounds = R"("planar": {1}, "bounds": {{"min": [0, 0, 0], "max": [{0}, 1e4, {0}]}})";
    Scene scene =
        contactScene(floorObject, 4 * std::sqrt(scale), fmt::format(fmt::runtime(bounds), 6 * scale, planar));
    const double bounce = draw.between(0, 0.7);
    const Vec3 inPlane(1, 1, planar ? 0 : 1);
    for (int i = 0; i < count; ++i) {
        Object body(i % 7 == 6 ? "particle" : i % 3 == 0 ? "ball" : "box", fmt::format("b{}", i));
        const glm::ivec3 cell(i % 3, planar ? i / 3 : i / 9, i / 3 % 3);
        body.set("position", (Vec3(cell) * 2.0 + 1.0) * scale * inPlane)
            .set("velocity", draw.vector(-2, 2) * std::sqrt(scale) * inPlane)
            .set("mass", std::pow(10.0, draw.between(-1, 1)))
            .set("friction", draw.between(0, 1))
            .set("restitution", draw.between(0, bounce));
        if (body.is("ball")) {
            body.set("radius", draw.between(0.3, 0.8) * scale);
        } else if (body.is("box")) {
            body.set("size", draw.vector(0.3, 1.1) * scale)
                .set("rotation",
                     planar ? glm::angleAxis(draw.between(0, pi), Vec3(0, 0, 1)) : draw.rotation());
        }
        scene.objects.push_back(body);
    }
    return scene;
}

/// Returns what went wrong, if anything.
std::string faultOf(const Scene& scene, double scale) {
    Simulation run(scene);
    const double energy = run.read("energy.mechanical");
    double lowest = energy;
    while (!run.finished()) {
        run.step();
        const double now = run.read("energy.mechanical");
        lowest = std::min(lowest, now);
        if (!(now < lowest + 2e-3 * energy && std::abs(run.read("energy.error")) < 3e-3 * energy)) {
            return fmt::format("at {} s the energy is {} of {}, after {}; the ledger is off by {}",
                               run.time(), now, energy, lowest, run.read("energy.error"));
        }
        const Region pit{.min = Vec3(-0.05 * scale), .max = Vec3(6.05 * scale, 1e4, 6.05 * scale)};
        if (!std::ranges::all_of(run.states(),
                                 [&](const BodyState& state) { return pit.contains(state.position); })) {
            return fmt::format("at {} s a body has escaped", run.time());
        }
    }
    return run.read("world.overlap") < 0.1 * scale ? "" : "bodies lie in each other";
}

contact::Solid randomBox(Draws& draw, double spread, double largest) {
    contact::Solid box{.form = contact::Form::Box,
                       .pose = {.position = draw.vector(-spread, spread)},
                       .halfSize = draw.vector(0.1, largest)};
    box.size = std::min({box.halfSize.x, box.halfSize.y, box.halfSize.z});
    box.radius = glm::length(box.halfSize);
    box.setRotation(draw.rotation());
    return box;
}

/// The largest gap between the boxes' shadows on any of the fifteen axes.
double separationOf(const contact::Solid& a, const contact::Solid& b) {
    double largest = -infinity;
    for (int i = 0; i < 15; ++i) {
        const Vec3 axis = i < 9 ? glm::normalize(glm::cross(a.pose.axes[i % 3], b.pose.axes[i / 3]))
                                : (i < 12 ? a : b).pose.axes[i % 3];
        const auto shadow = [&](const contact::Solid& s) {
            return glm::dot(glm::abs(axis * s.pose.axes), s.halfSize);
        };
        largest = std::max(largest, std::abs(glm::dot(axis, b.pose.position - a.pose.position)) - shadow(a) -
                                        shadow(b));
    }
    return largest;
}

} // namespace

class ContactPilesTest : public QObject {
    Q_OBJECT

private slots:
    void randomPilesGainNoEnergyAndLoseNoBody() {
        for (const double scale : {0.02, 1.0, 30.0}) {
            for (std::uint64_t seed = 1; seed <= 12; ++seed) {
                const int count = seed == 2 && scale == 30 ? 130 : 15;
                const std::string fault = faultOf(randomPile(seed, count, scale, seed % 4 == 0), scale);
                QVERIFY2(fault.empty(), fmt::format("seed {} at scale {}: {}", seed, scale, fault).c_str());
            }
        }
    }

    void stepsGoTheQuickerWayAsTheMachineChanges() {
        contact::ThreadChoice choice;
        for (const double onAll : {0.6, 1.5, 0.6}) {
            int quicker = 0;
            for (int step = 0; step < 1000; ++step) {
                const double seconds = choice.usesOneThread() ? 1 : onAll;
                quicker += seconds == std::min(1.0, onAll) ? 1 : 0;
                choice.record(seconds);
            }
            QVERIFY(quicker > 850);
        }
    }

    void boxesTouchWhereTheirShadowsSay() {
        Draws draw{Random(1)};
        for (int i = 0; i < 40'000; ++i) {
            const contact::Solid a = randomBox(draw, 1, 1);
            contact::Solid b = randomBox(draw, 1, 1);
            if (i % 4 == 0) { // all but flat on each other
                const Quat tilt = glm::normalize(Quat(1, draw.vector(-0.01, 0.01)));
                b.setRotation(tilt * a.rotation * glm::angleAxis(draw.between(0, pi), Vec3(0, 1, 0)));
            }
            contact::Manifold manifold;
            contact::collide({.a = a, .b = b, .margin = infinity}, a.pose, b.pose, manifold);
            if (const double separation = separationOf(a, b);
                std::abs(separation) < 0.05 && manifold.count > 0) {
                // A face wins over an axis that leads by a thousandth of a size, and over one within θ
                // = 3.2°. That reads a depth 1/cos θ too large, at a corner up to a millimetre past the rim.
                const double angle = 3.2 * pi / 180;
                const double allowed = 1e-3 * std::min(a.size, b.size) +
                                       std::abs(separation) * (1 / std::cos(angle) - 1) +
                                       1e-3 * std::tan(angle);
                CHECK_NEAR(std::min(manifold.smallestGap(), 0.0), std::min(separation, 0.0), allowed);
                QVERIFY(glm::dot(manifold.normal, b.pose.position - a.pose.position) > 0);
            }
        }
    }

    void broadPhaseFindsEachPairOnce() {
        Draws draw{Random(2)};
        std::vector<contact::Solid> solids(301);
        std::vector<contact::SolidIndex> bodies(300);
        for (contact::SolidIndex i = 0; i < 300; ++i) {
            solids[bodies[i] = i] = randomBox(draw, 8, i % 30 == 0 ? 6 : 0.5);
        }
        contact::BroadPhase broadPhase(solids, bodies.size(), 0.2);
        std::set<std::pair<contact::SolidIndex, contact::SolidIndex>> known;
        std::vector<contact::SolidPair> fresh;
        for (int round = 0; round < 8; ++round) {
            broadPhase.update(bodies, 0.01, fresh);
            std::erase_if(known, [&](const auto& pair) { return !broadPhase.meet(pair.first, pair.second); });
            for (const contact::SolidPair& pair : fresh) {
                QVERIFY(known.insert(std::minmax(pair.a, pair.b)).second);
            }
            for (contact::SolidIndex a = 0; a < 300; ++a) {
                for (contact::SolidIndex b = a + 1; b < 300; ++b) {
                    QCOMPARE(known.contains({a, b}), broadPhase.meet(a, b));
                }
                solids[a].pose.position += a % 2 == 0 ? draw.vector(-0.5, 0.5) : Vec3(0);
            }
        }
    }

    void simdSolveEqualsTheScalarOne() {
        const auto piles = R"({"id": "boxes", "type": "pyramid", "rows": 15, "position": [0, 7.49, 0]},
            {"id": "balls", "type": "pyramid", "shape": "ball", "rows": 9, "position": [0, 3.9, 5], "velocity": [1, -1, 0]})";
        const Simulation run(contactScene(onFloor(piles), 1));
        const auto velocitiesWith = [&](bool scalar) {
            contact::Stage stage(*run.model(), run.model()->start);
            stage.contacts.findCandidates(stage.awake, 0.02);
            stage.contacts.collideAll(stage.awake, 0.02, false);
            contact::Islands islands;
            islands.build(stage);
            contact::crowd::CrowdStepper(stage, scalar).advance(islands.crowd(), 0.02);
            std::vector<Vec3> velocities;
            for (const contact::SolidIndex body : islands.crowd().bodies) {
                velocities.push_back(stage.solids[body].velocity.linear);
            }
            return velocities;
        };
        const std::vector<Vec3> wide = velocitiesWith(false);
        QCOMPARE(wide.size(), 165U);
        QVERIFY(wide.back() != Vec3(1, -1, 0));
        QVERIFY(wide == velocitiesWith(true));
    }
};

QTEST_MAIN(ContactPilesTest)
#include "contact_piles_test.moc"
