#include "core/mechanics/ode/ode_method.h"

#include "core/mechanics/method.h"
#include "core/mechanics/ode/impacts.h"
#include "core/mechanics/ode/stepper.h"
#include "core/mechanics/ode/watchdog.h"

#include <fmt/format.h>

#include <cmath>

namespace joule::ode {
namespace {

std::unique_ptr<Integrator> makeIntegrator(System& system, const Settings& settings, bool canCollide) {
    if (settings.integrator == "adaptive") {
        return makeAdaptiveIntegrator(system, settings.tolerance, canCollide);
    }
    return settings.integrator == "implicit" ? makeImplicitIntegrator(system)
                                             : makeExplicitIntegrator(system, settings.integrator);
}

/// The bodies whose turning has to be followed between the ends of a step.
std::vector<BodyIndex> watchedTurners(const Model& model, bool canCollide) {
    std::vector<BodyIndex> bodies;
    for (BodyIndex i = 0; canCollide && i < model.bodies.size(); ++i) {
        if (model.bodies[i].shape == Shape::Box) {
            bodies.push_back(i);
        }
    }
    for (const Joint& joint : model.joints) {
        if (hasLimits(joint)) {
            bodies.insert(bodies.end(), {joint.from.body, joint.to.body});
        }
    }
    std::erase(bodies, noBody);
    return bodies;
}

class Method final : public Engine {
public:
    Method(World& world, double time, Settings settings)
        : world_(world), settings_(std::move(settings)), time_(time), system_(world), colliders_(world.model),
          integrator_(
              makeIntegrator(system_, settings_, colliders_.any() || system_.constraints().canSwitch())),
          stepper_(system_, *integrator_, colliders_), impacts_(system_, colliders_),
          watchdog_(world, settings_.integrator == "adaptive", settings_.yieldsToCrowds),
          turners_(watchedTurners(world.model, colliders_.any())),
          substep_(world.model.scene->settings.number("dt") / static_cast<double>(settings_.substeps)) {}

    void advance(double time, double step) override {
        try {
            integrate(time, step);
        } catch (Handover& handover) {
            handover.hingeAngles = system_.constraints().linkage().angles();
            throw;
        }
    }

    std::optional<double> measure(Measure what, std::size_t index) override {
        switch (what) {
        case Measure::Overlap:
            return overlap();
        case Measure::Contacts:
        case Measure::Residual:
            return 0; // Contact lasts no time, and impacts are solved to round-off.
        case Measure::TetherTension:
            return present().multipliers[index];
        case Measure::JointForce:
        case Measure::MotorTorque:
            return jointLoad(index, what == Measure::MotorTorque);
        case Measure::ContactForceX:
        case Measure::ContactForceY:
        case Measure::ContactForceZ:
        case Measure::ContactSupport:
            return impacts_.impulses().read(what, index) / lastStep_;
        case Measure::AccelerationX:
        case Measure::AccelerationY:
        case Measure::AccelerationZ:
            return partOf(present().accelerations[index], what, Measure::AccelerationX);
        default:
            return readLedger(world_, what);
        }
    }

    EngineReport report() const override {
        EngineReport report{.method = "ode, " + settings_.integrator,
                            .settings = {{"substeps", std::to_string(settings_.substeps)}},
                            .warnings = settings_.warnings};
        if (settings_.integrator == "adaptive") {
            report.settings.emplace_back("tolerance", fmt::format("{}", settings_.tolerance));
        }
        return report;
    }

private:
    /// What the forces are at the present instant.
    struct Present {
        std::vector<Vec3> accelerations{};
        std::vector<double> multipliers{};
    };

    void integrate(double time, double step) {
        hasPresent_ = false;
        lastStep_ = step;
        impacts_.forget();
        watchdog_.beginStep(step);
        system_.constraints().aimMotors(time, step);
        if (!std::exchange(hasBegun_, true)) {
            begin(time);
        }
        const auto parts = std::max<std::int64_t>(1, std::llround(std::ceil(step / substep_ - 1e-6)));
        const double part = step / static_cast<double>(parts);
        for (std::int64_t i = 0; i < parts && !system_.layout().bodies.empty(); ++i) {
            const double start = static_cast<double>(i) * part;
            for (double done = 0; done < part;) {
                system_.begin(time + start + done);
                const double left = part - done;
                const Stepper::Step taken = stepper_.take(time + start + done, std::min(left, longestStep()));
                done = taken.length == left ? part : done + taken.length;
                watchdog_.checkProgress(time + start + done, (start + done) / step);
                if (taken.wasCutShort) {
                    impacts_.resolve(time + start + done, stepper_.pairs());
                    watchdog_.countImpact(time + start + done);
                }
            }
        }
        time_ = time + step;
    }

    /// Links that are not met as placed snap into place, which is work, and then jerk their bodies along.
    void begin(double time) {
        Constraints& constraints = system_.constraints();
        if (constraints.any()) {
            const double before = world_.forces.potentials(world_.states).total();
            constraints.holdWhatIsReached();
            if (const std::optional<ObjectIndex> broken = constraints.projectPositions(world_.states)) {
                throw Divergence(time, world_.model.idOf(*broken),
                                 "its length cannot be met together with the other links; check the lengths");
            }
            world_.ledger.supplied += world_.forces.potentials(world_.states).total() - before;
        }
        colliders_.findPairs({.from = world_.states, .to = world_.states}, pairs_);
        impacts_.resolve(time, pairs_);
    }

    /// A turn of one radian.
    double longestStep() const {
        double fastest = 0;
        for (const BodyIndex body : turners_) {
            fastest = std::max(fastest, glm::length(world_.states[body].angularVelocity));
        }
        return fastest > 0 ? 1 / fastest : infinity;
    }

    const Present& present() {
        if (hasPresent_) {
            return present_;
        }
        Constraints& constraints = system_.constraints();
        if (!hasBegun_) {
            constraints.aimMotors(time_, 0);
        }
        system_.begin(time_);
        Change rate = system_.zero();
        system_.derive(time_, system_.zero(), rate);
        const Layout& layout = system_.layout();
        present_.accelerations.assign(world_.states.size(), Vec3(0));
        for (std::size_t i = 0; i < layout.bodies.size(); ++i) {
            present_.accelerations[layout.bodies[i]] = rate[layout.velocity(i)];
        }
        present_.multipliers.resize(constraints.linkage().roles().size());
        for (std::size_t i = 0; i < present_.multipliers.size(); ++i) {
            present_.multipliers[i] = constraints.solver().multiplier(i);
        }
        hasPresent_ = true;
        return present_;
    }

    double jointLoad(std::size_t joint, bool ofMotor) {
        const Linkage& linkage = system_.constraints().linkage();
        const std::vector<Linkage::Role>& roles = linkage.roles();
        double forceSquared = 0;
        double torque = 0;
        for (std::size_t i = linkage.firstRowOf(joint); i < roles.size() && roles[i].joint == joint; ++i) {
            forceSquared += roles[i].isAngular ? 0 : square(present().multipliers[i]);
            torque += roles[i].kind == Linkage::Kind::Motor ? present().multipliers[i] : 0;
        }
        return ofMotor ? torque : std::sqrt(forceSquared);
    }

    double overlap() {
        colliders_.findPairs({.from = world_.states, .to = world_.states}, pairs_);
        double deepest = 0;
        for (const Pair& pair : pairs_) {
            deepest = std::max(deepest, -colliders_.gap(pair, world_.states).distance - pair.skin);
        }
        return deepest;
    }

    World& world_;
    Settings settings_;
    double time_;
    System system_;
    Colliders colliders_;
    std::unique_ptr<Integrator> integrator_;
    Stepper stepper_;
    Impacts impacts_;
    Watchdog watchdog_;
    std::vector<BodyIndex> turners_;
    double substep_;
    double lastStep_ = 1;
    bool hasBegun_ = false;
    bool hasPresent_ = false;
    Present present_;
    std::vector<Pair> pairs_;
};

} // namespace

std::unique_ptr<Engine> makeMethod(World& world, double time, Settings settings) {
    return std::make_unique<Method>(world, time, std::move(settings));
}

} // namespace joule::ode
