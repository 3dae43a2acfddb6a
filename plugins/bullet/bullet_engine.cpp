#include "plugins/bullet/bullet_engine.h"

#include "core/mechanics/pairings.h"
#include "plugins/bullet/contacts.h"
#include "plugins/bullet/convert.h"
#include "plugins/bullet/limits.h"
#include "plugins/bullet/links.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule::bullet {
namespace {

/// Whether anything but dampers and drag can make heat. Bullet does not say how much.
bool hasHiddenLosses(const Model& model) {
    return lossyPairing(model) || std::ranges::any_of(model.tethers, &Tether::isRope) ||
           std::ranges::any_of(model.joints, hasUsableLimits);
}

class BulletEngine : public Engine {
public:
    BulletEngine(World& world, Settings settings)
        : world_(world), model_(world.model), settings_(std::move(settings)), stage_(model_, settings_),
          links_(model_, stage_), warnings_(warningsFor(model_, settings_)),
          knowsLosses_(!hasHiddenLosses(model_)),
          // In a stack or a pile that count would mean little, and cost Bullet time.
          countsImpacts_(settings_.preset == "elastic" || !lossyPairing(model_)) {}

    void advance(double time, double step) override {
        substep_ = step / settings_.substeps;
        for (int index = 0; index < settings_.substeps; ++index) {
            const double now = time + index * substep_;
            if (world_.forces.any()) {
                applyForces(now);
            }
            links_.driveMotors(world_.forces, now, substep_);
            stage_.world().stepSimulation(substep_, 0);
            isPublished_ = false;
            contacts_.reset();
            world_.ledger.supplied += links_.motorWork(substep_);
            if (countsImpacts_) {
                bookImpacts(stage_, world_.ledger);
            }
            followBodies(now + substep_);
        }
    }

    void publish() override {
        for (BodyIndex index = 0; !isPublished_ && index < model_.bodies.size(); ++index) {
            const btRigidBody& body = stage_.body(index);
            BodyState& state = world_.states[index];
            state.position = fromBullet(body.getWorldTransform().getOrigin());
            state.velocity = fromBullet(body.getLinearVelocity());
            if (model_.bodies[index].shape != Shape::Particle) {
                state.rotation = fromBullet(body.getWorldTransform().getRotation());
                state.angularVelocity = fromBullet(body.getAngularVelocity());
            }
        }
        isPublished_ = true;
    }

    std::optional<double> measure(Measure what, std::size_t index) override {
        switch (what) {
        case Measure::Dissipated:
            return knowsLosses_ ? readLedger(world_, what) : std::nullopt;
        case Measure::Collisions:
        case Measure::Pressure:
            return countsImpacts_ ? readLedger(world_, what) : std::nullopt;
        case Measure::Overlap:
            return contacts().overlap;
        case Measure::Contacts:
            return static_cast<double>(contacts().points.size());
        case Measure::TetherTension:
            return links_.tension(index);
        case Measure::JointForce:
            return links_.jointForce(index);
        case Measure::MotorTorque:
            return links_.motorTorque(index);
        case Measure::ContactForceX:
        case Measure::ContactForceY:
        case Measure::ContactForceZ:
        case Measure::ContactSupport:
            return contacts().forces.read(what, index);
        default:
            return readLedger(world_, what);
        }
    }

    bool isAsleep(BodyIndex body) const override {
        return !model_.bodies[body].fixed && !stage_.body(body).isActive();
    }

    void listContacts(std::vector<ContactPoint>& points) const override {
        points.insert(points.end(), contacts().points.begin(), contacts().points.end());
    }

    EngineReport report() const override {
        EngineReport report{.method = fmt::format("Bullet {}.{:02}, {} preset", btGetVersion() / 100,
                                                  btGetVersion() % 100, settings_.preset),
                            .reason = settings_.reason,
                            .settings = listSettings(settings_),
                            .warnings = warnings_};
        if (sleeper_) {
            report.warnings.push_back(
                fmt::format("Bullet has put {} to sleep while it touches nothing, for staying "
                            "below 0.8 m/s for 2 s; set solver.sleep to false",
                            model_.nameOf(*sleeper_)));
        }
        return report;
    }

private:
    /// Bullet clears its forces after each step.
    void applyForces(double time) {
        publish();
        loads_.swap(lastLoads_);
        loads_.resize(model_.bodies.size());
        lastLoads_.resize(model_.bodies.size());
        world_.forces.evaluate(time, world_.states, loads_);
        for (BodyIndex index = 0; index < loads_.size(); ++index) {
            const Load& load = loads_[index];
            btRigidBody& body = stage_.body(index);
            if (!body.isActive() &&
                (load.force != lastLoads_[index].force || load.torque != lastLoads_[index].torque)) {
                body.activate(); // Bullet itself lets a body sleep through any change of force
            }
            body.applyCentralForce(toBullet(load.force));
            body.applyTorque(toBullet(load.torque));
            world_.ledger.supplied += load.supplied * substep_;
            if (load.dissipated != 0) {
                world_.dissipate(world_.states[index].position, load.dissipated * substep_);
            }
        }
    }

    /// Keeps the unwrapped angles, notices sleepers, and stops a run before Bullet's broad phase meets a NaN.
    void followBodies(double time) {
        std::size_t inactive = 0;
        for (BodyIndex index = 0; index < model_.bodies.size(); ++index) {
            const btRigidBody& body = stage_.body(index);
            inactive += body.isActive() ? 0 : 1;
            const double spin = body.getAngularVelocity().z();
            if (spin != 0) {
                constexpr double mostTurn = pi / 4;
                const double turn = body.getAngularVelocity().length() * substep_;
                world_.states[index].angle += spin * substep_ * std::min(1.0, mostTurn / turn);
            }
            if (!std::isfinite(body.getCenterOfMassPosition().length2() + spin)) {
                throw Divergence(
                    time, model_.nameOf(index),
                    "Bullet integrates with semi-implicit Euler; raise solver.substeps or lower dt");
            }
        }
        if (std::exchange(inactive_, inactive) < inactive && !sleeper_) {
            sleeper_ = findSleeperInFlight(model_, stage_);
        }
    }

    const ContactSummary& contacts() const {
        if (!contacts_) {
            contacts_ = summariseContacts(model_, stage_, substep_);
        }
        return *contacts_;
    }

    World& world_;
    const Model& model_;
    Settings settings_;
    Stage stage_;
    Links links_;
    std::vector<std::string> warnings_;
    bool knowsLosses_;
    bool countsImpacts_;
    bool isPublished_ = true;
    double substep_ = 1;
    std::vector<Load> loads_;
    std::vector<Load> lastLoads_;
    mutable std::optional<ContactSummary> contacts_;
    std::size_t inactive_ = 0;
    std::optional<BodyIndex> sleeper_;
};

} // namespace

EngineKind engineKind() {
    return {.id = "bullet", .label = "Bullet", .create = [](World& world) -> std::unique_ptr<Engine> {
                Settings settings = chooseSettings(world.model);
                refuseTheImpossible(world.model, settings);
                return std::make_unique<BulletEngine>(world, std::move(settings));
            }};
}

} // namespace joule::bullet
