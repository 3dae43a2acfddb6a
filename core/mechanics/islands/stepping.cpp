#include "core/mechanics/islands/stepping.h"

#include "core/math/assert.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace joule::islands {
namespace {

using contact::none;

/// Steps after which `ode` is tried again: once nothing has pushed, and once it has given up.
constexpr double calmSteps = 1.5;
constexpr double retrySteps = 7.5;
/// Pairs from which an island is worth all threads by itself.
constexpr std::size_t largeIsland = 3000;
/// A step is taken again at most so often; what is missed even then is found as an overlap.
constexpr int mostRounds = 8;

} // namespace

Stepping::Stepping(World& world, double time, bool usesOde)
    : stage_(world), neighbours_(stage_), sleep_(stage_), usesOde_(usesOde), choices_(*world.model.scene),
      startTime_(time), records_(world.states.size()), odeFrom_(world.states.size(), -infinity),
      hasEscaped_(stage_.solids.size()) {
    neighbours_.reserve(sleep_.awake(), stage_.settings.dt);
    neighbours_.update();
    plan();
    for (const Island& island : islands()) {
        choose(island, time);
        reason_ = reason_.empty() ? std::exchange(records_[island.bodies[0]]->reason, {}) : reason_;
    }
}

const Island* Stepping::islandOf(BodyIndex body) const {
    return partition_.islandOf(body) == none ? nullptr : &islands()[partition_.islandOf(body)];
}

/// Calls `task(stepper, island)`: for large islands one by one, and for the others side by side.
template <class Task>
void Stepping::forEachIsland(const Task& task) {
    const std::span<Island> all = partition_.islands();
    const auto run = [&](std::size_t begin, std::size_t end, bool large) {
        std::unique_ptr<contact::Stepper> stepper;
        if (const std::scoped_lock lock(idleMutex_); !idle_.empty()) {
            stepper = std::move(idle_.back());
            idle_.pop_back();
        }
        stepper = stepper ? std::move(stepper) : std::make_unique<contact::Stepper>();
        for (Island& island : all.subspan(begin, end - begin)) {
            if ((island.pairs.size() >= largeIsland) == large) {
                task(*stepper, island);
            }
        }
        const std::scoped_lock lock(idleMutex_);
        idle_.push_back(std::move(stepper));
    };
    run(0, all.size(), true);
    const std::size_t grain = sleep_.awake().size() < 32 ? all.size() : all.size() / 32 + 1;
    inChunks(all.size(), grain, [&](std::size_t begin, std::size_t end) { run(begin, end, false); }, false);
}

/// Finds the islands, and gives each a record. That of an island which has joined another is taken back.
void Stepping::plan() {
    partition_.build(stage_, neighbours_, sleep_);
    for (const Island& island : islands()) {
        std::unique_ptr<Record>& record = records_[island.bodies[0]];
        record = record ? std::move(record) : std::make_unique<Record>();
        bool isTorn = record->advanced != 0 && record->advanced != island.bodies.size();
        for (const SolidIndex body : island.bodies.subspan(1)) {
            if (records_[body]) {
                isTorn = isTorn || records_[body]->advanced != 0;
                record->gained += records_[body]->gained;
                records_[body].reset();
            }
        }
        if (isTorn) {
            takeBack(island);
        }
    }
}

void Stepping::takeBack(const Island& island) {
    Record& record = *records_[island.bodies[0]];
    record = {.gained = record.gained};
    for (const SolidIndex body : island.bodies) {
        stage_.solids[body].setState(stage_.world.states[body]);
        stage_.solids[body].still = false;
        stage_.histories[body].work = stage_.histories[body].heat = 0;
    }
    for (const Assembly* assembly : island.assemblies) {
        for (const std::uint32_t link : assembly->members.links) {
            stage_.links[link].state = stage_.world.linkStates[link];
        }
    }
    std::ranges::for_each(island.pairs, [](Pair* pair) { pair->isCurrent = false; });
}

/// Whether it is one body that only falls and spins steadily, which needs no integrator.
bool Stepping::isFree(const Island& island) const {
    const Solid& solid = stage_.solids[island.bodies[0]];
    const Assembly& assembly = *island.assemblies[0];
    const std::optional<Pull>& pull = stage_.world.forces.pull();
    return island.bodies.size() == 1 && island.pairs.empty() && !assembly.hasForces &&
           assembly.members.links.empty() && !(pull && pull->at.body == island.bodies[0]) &&
           choices_.isExact() && (solid.isotropic || solid.planar || solid.state.angularVelocity == Vec3(0));
}

void Stepping::choose(const Island& island, double time) {
    Record& record = *records_[island.bodies[0]];
    const auto isCalm = [&](SolidIndex body) { return odeFrom_[body] <= time; };
    record.method = usesOde_ && std::ranges::all_of(island.bodies, isCalm) &&
                            choices_.suits(stage_.model, island.assemblies)
                        ? SolvedBy::Ode
                        : SolvedBy::Contact;
    if (record.method == SolvedBy::Contact || isFree(island)) {
        record.smooth.reset();
        return;
    }
    if (!record.smooth || !record.smooth->covers(island)) {
        record.smooth = std::make_unique<SmoothIsland>(stage_, island, choices_, time);
    }
    if (record.smooth->obstacle()) {
        record.reason = *record.smooth->obstacle();
        record.method = SolvedBy::Contact;
        record.smooth.reset();
        std::ranges::for_each(
            island.bodies, [&](SolidIndex body) { odeFrom_[body] = time + retrySteps * stage_.settings.dt; });
    }
}

void Stepping::findFirstForces() {
    if (const std::optional<double> time = std::exchange(startTime_, std::nullopt)) {
        // On this thread, since a wire that asks for a force meanwhile has to get zero.
        contact::Stepper stepper;
        for (Island& island : partition_.islands()) {
            if (recordOf(island).method == SolvedBy::Contact) {
                std::ranges::for_each(island.assemblies,
                                      [this](Assembly* assembly) { stage_.prepareForces(*assembly); });
                stepper.findForces(stage_, island, *time);
            }
        }
        hasForces_ = true;
    }
}

void Stepping::move(contact::Stepper& stepper, Island& island, double time, double step) {
    Record& record = *records_[island.bodies[0]];
    if (record.advanced != 0) {
        return;
    }
    choose(island, time);
    forEachIndex(island.pairs.size(), [&](std::size_t i) {
        if (const Pair& next = *island.pairs[std::min(i + 48, island.pairs.size() - 1)]; next.contact) {
            __builtin_prefetch(&next.contact->meanNormal);
        }
        Pair* pair = island.pairs[i];
        pair->hasPoints = pair->hasPoints && record.method == SolvedBy::Contact;
        if (!pair->hasPoints) {
            pair->contact.reset();
        } else {
            pair->contact->meanNormal = pair->contact->meanFriction = Vec3(0);
        }
        pair->isCurrent = pair->isCurrent && record.method == SolvedBy::Contact;
    });
    record.advanced = island.bodies.size();
    record.residuals.clear();
    double done = 0;
    double calm = calmSteps;
    if (record.method == SolvedBy::Ode && !record.smooth) {
        Solid& solid = stage_.solids[island.bodies[0]];
        solid.setLoad({.linear = solid.body->mass * stage_.model.environment.gravity});
        solid.expected = solid.meanAcceleration = solid.acceleration.linear;
        solid.held = solid.still = false;
        solid.state.velocity += solid.expected * (step / 2);
        solid.fly(step);
        solid.state.velocity += solid.expected * (step / 2);
    } else if (const std::optional<Yield> yield =
                   record.smooth ? record.smooth->advance(time, step) : std::nullopt) {
        record.method = SolvedBy::Contact;
        record.reason = fmt::format("at t = {:.6g} s, {}", yield->time, yield->reason);
        done = std::min(yield->time - time, step);
        calm = retrySteps;
    }
    if (record.method == SolvedBy::Contact) {
        std::ranges::for_each(island.assemblies,
                              [this](Assembly* assembly) { stage_.prepareForces(*assembly); });
        stepper.advance(stage_, island, time + done, step - done, step);
        record.residuals.assign(stepper.residuals().begin(), stepper.residuals().end());
        if (calm == retrySteps || island.outcome.isLoaded) {
            const double from = time + calm * stage_.settings.dt;
            std::ranges::for_each(island.bodies,
                                  [&](SolidIndex body) { odeFrom_[body] = std::max(odeFrom_[body], from); });
        }
    }
    record.outcome = island.outcome;
}

/// Whether two that no island has watched overlap now, or may have passed through each other.
bool Stepping::isMissed(const Pair& pair) const {
    const Solid& a = stage_.solids[pair.a];
    const Solid& b = stage_.solids[pair.b];
    const Island* island = islandOf(pair.b);
    if (island != nullptr && recordOf(*island).method == SolvedBy::Ode && recordOf(*island).smooth &&
        (a.body == nullptr || recordOf(*island).smooth->excerpt().placeOf(pair.a) != noBody)) {
        return false;
    }
    const auto wayOf = [this](const Solid& solid, SolidIndex index) {
        return solid.moves ? solid.state.position - stage_.world.states[index].position : Vec3(0);
    };
    const auto countOf = [this](SolidIndex body) {
        return stage_.solids[body].moves && islandOf(body) != nullptr ? islandOf(body)->bodies.size() : 1;
    };
    const double size = stage_.sizeOf(pair);
    const double allowed =
        contact::Tolerances::of(stage_.settings, std::max(countOf(pair.a), countOf(pair.b))).overlap * size;
    const double way = glm::length(wayOf(b, pair.b) - wayOf(a, pair.a));
    const double margin = way > size && a.body != nullptr ? way / 2 : -allowed;
    return stage_.touchOf(pair, std::max(margin, 0.0)).manifold.smallestGap() < margin;
}

/// Widens the rooms that bodies have left. If that shows a meeting that was missed, takes the step back for
/// the islands concerned and returns true.
bool Stepping::findMisses(double step) {
    const std::span<const SolidIndex> awake = sleep_.awake();
    forEachIndex(awake.size(),
                 [&](std::size_t i) { hasEscaped_[awake[i]] = neighbours_.hasLeft(awake[i]) ? 1 : 0; });
    bool any = false;
    for (const SolidIndex body : awake) {
        if (hasEscaped_[body] != 0) {
            neighbours_.widen(body, step);
            any = true;
        }
    }
    if (!any) {
        return false;
    }
    for (Island& island : partition_.islands()) {
        island.pairs = {};
    }
    neighbours_.update();
    std::vector<SolidIndex> missed;
    for (const Pair& pair : neighbours_.pairs) {
        if (!pair.isWatched && hasEscaped_[pair.a] + hasEscaped_[pair.b] != 0 && isMissed(pair)) {
            missed.insert(missed.end(), {pair.a, pair.b});
        }
    }
    std::ranges::for_each(sleep_.awake(), [this](SolidIndex body) { hasEscaped_[body] = 0; });
    if (missed.empty()) {
        return false;
    }
    plan();
    for (const SolidIndex body : missed) {
        if (const Island* island = islandOf(body); island != nullptr && recordOf(*island).advanced != 0) {
            takeBack(*island);
        }
    }
    return true;
}

// Contacts also pass energy from body to body. Only the balance is heat, and it is shared among the bodies
// that lost energy.
void Stepping::bookWork(const Island& island, Record& record) {
    World& world = stage_.world;
    const double balance = record.outcome.work - record.gained;
    record.gained = std::max(-balance, 0.0);
    double heat = std::max(balance, 0.0) + record.outcome.dissipated;
    if (!stage_.model.heatZones.empty()) {
        double lost = 0;
        std::ranges::for_each(island.bodies,
                              [&](SolidIndex body) { lost += std::max(stage_.histories[body].work, 0.0); });
        for (const SolidIndex body : island.bodies) {
            contact::History& history = stage_.histories[body];
            const double work = std::exchange(history.work, 0);
            const double own =
                std::exchange(history.heat, 0) + (balance > 0 && work > 0 ? balance * work / lost : 0);
            world.dissipate(stage_.solids[body].state.position, own);
            heat -= own;
        }
    }
    world.dissipate(stage_.solids[island.bodies[0]].state.position, heat);
}

void Stepping::commit(double step) {
    World& world = stage_.world;
    for (const Island& island : islands()) {
        Record& record = *records_[island.bodies[0]];
        JOULE_ASSERT(record.advanced == island.bodies.size());
        record.advanced = 0;
        if (record.smooth) {
            record.smooth->handOverLedger();
        }
        if (record.method == SolvedBy::Contact) {
            record.smooth.reset();
            reason_ = record.reason.empty() ? std::move(reason_) : std::exchange(record.reason, {});
            world.ledger.supplied += record.outcome.supplied;
            world.ledger.collisions += record.outcome.collisions;
            bookWork(island, record);
        }
        for (const Assembly* assembly : island.assemblies) {
            for (const std::uint32_t link : assembly->members.links) {
                world.linkStates[link] = stage_.links[link].state;
            }
        }
        if (record.method == SolvedBy::Contact && stage_.settings.sleep) {
            sleep_.settle(island, record.outcome.isSupported, step);
        }
    }
    const std::span<const SolidIndex> moved = partition_.bodies();
    forEachIndex(moved.size(),
                 [&](std::size_t i) { world.states[moved[i]] = stage_.solids[moved[i]].state; });
    const std::size_t firstWall = stage_.model.bodies.size() + 1 + stage_.model.grounds.size();
    for (std::size_t i = 0; firstWall < stage_.solids.size() && i < neighbours_.pairs.size(); ++i) {
        if (const Pair& pair = neighbours_.pairs[i]; pair.a >= firstWall && pair.contact) {
            world.ledger.wallImpulse += glm::length(pair.contact->meanNormal) * step;
        }
    }
}

void Stepping::advance(double time, double step) {
    findFirstForces();
    const OnOneThread alone(threads_.usesOneThread());
    const auto started = std::chrono::steady_clock::now();
    sleep_.watchForces(time + 1e-9 * step);
    neighbours_.reserve(sleep_.awake(), step);
    neighbours_.update();
    plan();
    for (int round = 1;; ++round) {
        forEachIsland([&](contact::Stepper& stepper, Island& island) { move(stepper, island, time, step); });
        if (round == mostRounds || !findMisses(step)) {
            break;
        }
    }
    commit(step);
    threads_.record(std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count());
}

} // namespace joule::islands
