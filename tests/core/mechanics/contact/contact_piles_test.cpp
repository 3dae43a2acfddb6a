#include "core/math/random.h"
#include "core/mechanics/collision/broad_phase.h"
#include "core/mechanics/islands/thread_choice.h"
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

/// The same with cylinders, capsules, prisms and hulls in place of its boxes.
Scene withOtherShapes(Scene scene) {
    const Scene shapes = sceneOf(R"({"id": "a", "type": "cylinder", "radius": 0.4, "length": 0.7},
        {"id": "b", "type": "capsule", "radius": 0.25, "length": 0.6},
        {"id": "c", "type": "prism", "outline": [[0, 0], [0.8, 0], [0.3, 0.3], [0, 0.8]], "depth": 0.5},
        {"id": "d", "type": "hull", "points": [[0, 0, 0], [0.8, 0, 0], [0, 0.8, 0], [0, 0, 0.8]]})");
    std::size_t next = 0;
    for (Object& body : scene.objects) {
        if (body.is("box")) {
            Object other = shapes.objects[next++ % shapes.objects.size()];
            other.id = body.id;
            for (const char* name : {"position", "rotation", "velocity", "mass", "friction", "restitution"}) {
                other.set(name, getPath(scene, body.id + "." + name));
            }
            body = other;
        }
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

    void soDoPilesOfEveryShape() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const std::string fault = faultOf(withOtherShapes(randomPile(seed, 15, 1, false)), 1);
            QVERIFY2(fault.empty(), fmt::format("seed {}: {}", seed, fault).c_str());
        }
    }

    /// In these a body is knocked towards the floor, and bounces again before that has stopped it.
    void secondBounceLeavesNoBodyInTheFloor() {
        for (const std::uint64_t seed : {54U, 93U, 149U, 207U}) {
            const std::string fault = faultOf(randomPile(seed, 15, 0.02, false), 0.02);
            QVERIFY2(fault.empty(), fmt::format("seed {}: {}", seed, fault).c_str());
        }
    }

    /// In these an impact ends a slice long before two others would graze each other.
    void shortSliceThrowsNothing() {
        for (const std::uint64_t seed : {2143U, 2606U}) {
            const std::string fault = faultOf(randomPile(seed, 15, 0.02, false), 0.02);
            QVERIFY2(fault.empty(), fmt::format("seed {}: {}", seed, fault).c_str());
        }
    }

    void stepsGoTheQuickerWayAsTheMachineChanges() {
        islands::ThreadChoice choice;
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

    void broadPhaseFindsEachPairOnce() {
        Draws draw{Random(2)};
        BroadPhase broadPhase(300);
        const auto isPoint = [](BroadPhase::Item item) { return item % 5 == 1; };
        const auto meet = [&](BroadPhase::Item a, BroadPhase::Item b) {
            return !(isPoint(a) && isPoint(b)) && overlap(broadPhase.boxOf(a), broadPhase.boxOf(b));
        };
        std::set<BroadPhase::ItemPair> known;
        for (int round = 0; round < 8; ++round) {
            for (BroadPhase::Item item = 0; item < 300; item += round == 0 ? 1 : 2) {
                const Vec3 centre = round == 0 ? draw.vector(-8, 8)
                                               : broadPhase.boxOf(item).centre() + draw.vector(-0.5, 0.5);
                broadPhase.place(item, Region::around(centre, draw.vector(0.1, item % 30 == 0 ? 12 : 2)),
                                 isPoint(item));
            }
            std::vector<BroadPhase::ItemPair> fresh;
            broadPhase.takeNewPairs(fresh);
            std::erase_if(known, [&](const auto& pair) { return !meet(pair.first, pair.second); });
            for (const BroadPhase::ItemPair& pair : fresh) {
                QVERIFY(known.insert(pair).second);
            }
            for (BroadPhase::Item a = 0; a < 300; ++a) {
                for (BroadPhase::Item b = a + 1; b < 300; ++b) {
                    QCOMPARE(known.contains({a, b}), meet(a, b));
                }
            }
        }
    }
};

QTEST_MAIN(ContactPilesTest)
#include "contact_piles_test.moc"
