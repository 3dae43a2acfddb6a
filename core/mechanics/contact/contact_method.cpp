#include "core/mechanics/contact/crowd/crowd_stepper.h"
#include "core/mechanics/contact/impacts.h"
#include "core/mechanics/contact/islands.h"
#include "core/mechanics/contact/loads.h"
#include "core/mechanics/contact/pace.h"
#include "core/mechanics/contact/parallel.h"
#include "core/mechanics/contact/readings.h"
#include "core/mechanics/contact/solver/classic.h"
#include "core/mechanics/contact/solver/island_stepper.h"
#include "core/mechanics/contact/thread_choice.h"
#include "core/mechanics/method.h"
#include "core/scene/error.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <numeric>

namespace joule::contact {
namespace {

/// Islands are dealt out to threads in this many lots.
constexpr std::size_t lots = 16;

/// What is kept of a body to tell whether it is still, and how it accelerates.
struct Trace {
    Vec3 markedPosition{infinity};
    Quat markedRotation = noRotation;
    Vec3 velocity{0};
    Vec3 acceleration{0};
};

/// The smaller of two in each part, or zero where their signs differ.
Vec3 minmod(const Vec3& a, const Vec3& b) {
    return glm::max(glm::min(a, b), glm::min(glm::max(a, b), Vec3(0)));
}

bool isLost(const Solid& solid) {
    return !std::isfinite(lengthSquared(solid.pose.position) + lengthSquared(solid.velocity.linear) +
                          lengthSquared(solid.velocity.angular));
}

class ContactMethod final : public Engine {
public:
    ContactMethod(World& world, double time, std::span<const double> hingeAngles);

    void advance(double time, double step) override;
    std::optional<double> measure(Measure what, std::size_t index) override;
    bool isAsleep(BodyIndex body) const override {
        return stage_.solids[body].moves && !stage_.solids[body].awake;
    }
    void listContacts(std::vector<ContactPoint>& points) const override { listPoints(stage_, points); }
    EngineReport report() const override { return describe(stage_, crowd_.substeps()); }

private:
    double beginSlice(double time, double remaining);
    void findContacts(double slice);
    template <class Task>
    void forEachDirect(const Task& task);
    void move(double time, double slice);
    void updateLoads(double time, double slice);
    void review(SolidIndex body, double slice);
    void endSlice(double time, double slice, bool isLast);
    bool commitSleep();
    ContactMethod& withForces();
    Link& jointLink(std::size_t joint) { return stage_.links[stage_.model.tethers.size() + joint]; }

    struct Steppers {
        IslandStepper direct;
        ClassicStepper classic;
    };

    World& world_;
    Stage stage_;
    Loads loads_;
    Sleep sleep_;
    Tally tally_;
    Impacts impacts_;
    Islands islands_;
    crowd::CrowdStepper crowd_;
    std::vector<Steppers> steppers_{lots};
    std::vector<Trace> traces_;
    /// Of the crowd's bodies at the start of the slice.
    std::vector<Motion> startAccelerations_;
    double residual_ = 0;
    ThreadChoice threads_;
    /// Until the first step: the time, or once a force is asked for, a copy that has taken a short one.
    std::optional<double> startTime_;
    std::unique_ptr<ContactMethod> preview_;
    std::atomic<bool> diverged_ = false;
};

ContactMethod::ContactMethod(World& world, double time, std::span<const double> hingeAngles)
    : world_(world), stage_(world.model, world.states), loads_(stage_, world), sleep_(stage_),
      tally_(stage_, world), impacts_(stage_, sleep_, tally_), crowd_(stage_), traces_(world.states.size()),
      startTime_(time) {
    stage_.links = makeLinks(world.model, stage_.solids, loads_.stiffSprings(), stage_.typicalSize);
    for (std::size_t joint = 0; joint < hingeAngles.size(); ++joint) {
        jointLink(joint).angle = hingeAngles[joint];
    }
    std::vector<SolidIndex> bodies(world.states.size());
    std::iota(bodies.begin(), bodies.end(), 0);
    stage_.contacts.findCandidates(bodies, stage_.settings.dt);
    stage_.contacts.collideAll(bodies, stage_.settings.dt, false);
}

bool ContactMethod::commitSleep() {
    const bool changed = sleep_.commit();
    if (changed) {
        tally_.recountSleepers();
    }
    return changed;
}

/// Returns the length of the slice.
double ContactMethod::beginSlice(double time, double remaining) {
    const Settings& settings = stage_.settings;
    // Just inside the slice, so that a signal which jumps at either end counts on its own side.
    if (loads_.evaluate(time + 1e-9 * remaining) && settings.sleep) {
        sleep_.watchLoads();
        commitSleep();
    }
    const auto evenPart = [remaining](double longest) {
        return remaining / std::max(std::ceil(remaining / longest - 1e-6), 1.0);
    };
    const bool classic = settings.scheme != Scheme::Auto;
    const double slice = evenPart(std::min({settings.dt / settings.substeps, loads_.longestSlice(),
                                            classic ? infinity : longestSliceForTurning(stage_)}));
    stage_.contacts.findCandidates(stage_.awake, slice);
    return classic ? slice : evenPart(longestSliceForContacts(stage_, slice));
}

void ContactMethod::findContacts(double slice) {
    const auto collideAndWake = [&](bool struckOnly) {
        stage_.contacts.collideAll(stage_.awake, slice, struckOnly);
        for (sleep_.wakeTouched(); commitSleep(); sleep_.wakeTouched()) {
            stage_.contacts.collideAll(stage_.awake, slice, false);
        }
    };
    collideAndWake(false);
    impacts_.beginSlice(slice);
    for (auto struck = impacts_.resolve(); !struck.empty(); struck = impacts_.resolve()) {
        const bool woke = commitSleep();
        stage_.contacts.findCandidates(struck, slice);
        collideAndWake(!woke);
    }
    impacts_.spareLateBounces();
    world_.ledger.collisions += impacts_.hits();
}

template <class Task>
void ContactMethod::forEachDirect(const Task& task) {
    const std::span<Island> islands = islands_.direct();
    const std::size_t grain = stage_.awake.size() < 64 ? islands.size() + 1 : islands.size() / lots + 1;
    inChunks(islands.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (Island& island : islands.subspan(begin, end - begin)) {
            task(steppers_[begin / grain], island);
        }
    });
}

/// Evaluates the forces at the end of the slice, where the bodies that are solved directly have only had
/// half of their kick. The crowd has had all of it, and gets the difference.
void ContactMethod::updateLoads(double time, double slice) {
    for (const Island& island : islands_.all()) {
        for (const SolidIndex body : island.bodies) {
            const Solid& solid = stage_.solids[body];
            BodyState& state = world_.states[body];
            Motion rest = solid.acceleration * (slice / 2);
            if (island.crowded) {
                rest = {};
            } else if (solid.held && solid.struckAt < 0) {
                rest = solid.velocity - Motion{state.velocity, state.angularVelocity};
            }
            state = solid.state();
            state.velocity += rest.linear;
            state.angularVelocity += rest.angular;
        }
    }
    const std::span<const SolidIndex> crowd = islands_.crowd().bodies;
    startAccelerations_.clear();
    for (const SolidIndex body : crowd) {
        startAccelerations_.push_back(stage_.solids[body].acceleration);
    }
    loads_.evaluate(time + slice * (1 - 1e-9));
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        Solid& solid = stage_.solids[crowd[i]];
        solid.velocity = solid.velocity + (solid.acceleration - startAccelerations_[i]) * (slice / 2);
    }
}

void ContactMethod::move(double time, double slice) {
    if (stage_.settings.scheme != Scheme::Auto) {
        forEachDirect([&](Steppers& own, Island& island) { own.classic.advance(stage_, island, slice); });
        loads_.book(slice);
        return;
    }
    const bool constant = !loads_.any();
    forEachDirect([&](Steppers& own, Island& island) {
        own.direct.travel(stage_, island, slice);
        if (constant) {
            own.direct.arrive(stage_, island, slice);
        }
    });
    if (!islands_.crowd().bodies.empty()) {
        crowd_.advance(islands_.crowd(), slice);
    }
    if (!constant) {
        loads_.book(slice / 2);
        updateLoads(time, slice);
        loads_.book(slice / 2);
        forEachDirect([&](Steppers& own, Island& island) { own.direct.arrive(stage_, island, slice); });
    }
}

void ContactMethod::review(SolidIndex body, double slice) {
    Solid& solid = stage_.solids[body];
    Trace& trace = traces_[body];
    if (!stage_.isBrief(slice)) {
        // What two slices in a row agree on is no impact.
        const Vec3 acceleration = (solid.velocity.linear - trace.velocity) * (1 / slice);
        solid.expected = solid.held ? minmod(acceleration, trace.acceleration) : solid.acceleration.linear;
        trace.acceleration = acceleration;
    }
    trace.velocity = solid.velocity.linear;
    solid.struckAt = -1;

    const Quat turn = solid.rotation - trace.markedRotation;
    const double moved = lengthSquared(solid.pose.position - trace.markedPosition) +
                         4 * square(solid.radius) * glm::dot(turn, turn);
    solid.still = solid.held && solid.isSlow(stage_.settings.dt) &&
                  moved <= square(noiseAt(solid.pose.position, std::min(solid.size, solid.radius)));
    if (!solid.still) {
        trace.markedPosition = solid.pose.position;
        trace.markedRotation = solid.rotation;
    }
    world_.states[body] = solid.state();
    if (isLost(solid)) {
        diverged_ = true;
    }
}

void ContactMethod::endSlice(double time, double slice, bool isLast) {
    forEach(stage_.awake, 1024, [&](SolidIndex body) { review(body, slice); });
    if (diverged_) {
        const auto lost =
            static_cast<BodyIndex>(std::ranges::find_if(stage_.solids, isLost) - stage_.solids.begin());
        throw Divergence(time, stage_.model.nameOf(lost), "try a smaller dt, or more solver.substeps");
    }
    for (Link& link : stage_.links) {
        Solid& a = stage_.solids[link.a];
        Solid& b = stage_.solids[link.b];
        if (link.joint != nullptr && link.joint->isHinge) {
            link.angle = link.angleAt(a.pose, b.pose);
        } else if (link.spring != nullptr && (a.awake || b.awake)) {
            // What a stiff spring took from the bodies and did not store is heat.
            const double stored = link.springEnergy(a.pose, b.pose);
            (b.awake ? b : a).heat += std::exchange(link.stored, stored) - stored;
        }
    }
    residual_ = islands_.crowd().residual;
    world_.ledger.collisions += islands_.crowd().hits;
    for (const Island& island : islands_.direct()) {
        residual_ = std::max(residual_, island.residual);
        world_.ledger.collisions += island.hits;
    }
    tally_.endSlice(slice, isLast);
    if (stage_.settings.sleep) {
        sleep_.settle(islands_.all(), slice);
        for (const SolidIndex body : stage_.awake) {
            if (!stage_.solids[body].awake) {
                world_.states[body] = stage_.solids[body].state();
            }
        }
        commitSleep();
    }
}

void ContactMethod::advance(double time, double step) {
    if (!(step > 0)) {
        return;
    }
    startTime_.reset();
    preview_.reset();
    tally_.beginStep(step);
    const OnOneThread alone(threads_.usesOneThread());
    const auto started = std::chrono::steady_clock::now();
    int slices = 0;
    for (double remaining = step; remaining > 0; ++slices) {
        const double now = time + (step - remaining);
        const double slice = beginSlice(now, remaining);
        findContacts(slice);
        islands_.build(stage_);
        move(now, slice);
        remaining -= slice;
        endSlice(now + slice, slice, remaining <= 0);
    }
    threads_.record(std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count() /
                    slices);
}

/// Forces are known once a step has been taken, so for the first instant a copy takes one. It reads the
/// drives' signals, and a wire among them that asks for a force meanwhile gets zero.
ContactMethod& ContactMethod::withForces() {
    if (const std::optional<double> time = std::exchange(startTime_, std::nullopt)) {
        const std::vector<BodyState> states = world_.states;
        const Ledger ledger = world_.ledger;
        std::vector<double> hingeAngles(stage_.model.joints.size());
        for (std::size_t joint = 0; joint < hingeAngles.size(); ++joint) {
            hingeAngles[joint] = jointLink(joint).angle;
        }
        auto preview = std::make_unique<ContactMethod>(world_, *time, hingeAngles);
        preview->advance(*time, stage_.settings.dt / 1000);
        std::ranges::copy(states, world_.states.begin());
        world_.ledger = ledger;
        preview_ = std::move(preview);
    }
    return preview_ ? *preview_ : *this;
}

std::optional<double> ContactMethod::measure(Measure what, std::size_t index) {
    switch (what) {
    case Measure::Overlap:
        return deepestOverlap(stage_);
    case Measure::Contacts:
        return countPoints(stage_);
    case Measure::Residual:
        return residual_;
    case Measure::TetherTension:
        return withForces().stage_.links[index].tension();
    case Measure::JointForce:
        return withForces().jointLink(index).jointForce();
    case Measure::MotorTorque:
        return withForces().jointLink(index).motorTorque();
    case Measure::ContactForceX:
    case Measure::ContactForceY:
    case Measure::ContactForceZ:
    case Measure::ContactSupport:
        return withForces().tally_.forces().read(what, index);
    default:
        return readLedger(world_, what);
    }
}

} // namespace
} // namespace joule::contact

std::unique_ptr<joule::Engine> joule::makeContactMethod(World& world, double time,
                                                        std::span<const double> hingeAngles) {
    if (world.model.environment.periodic) {
        throw InputError("world", "bounds.periodic",
                         "the contact method cannot wrap around; periodic bounds need a gas of elastic, "
                         "frictionless balls and the events method");
    }
    return std::make_unique<contact::ContactMethod>(world, time, hingeAngles);
}
