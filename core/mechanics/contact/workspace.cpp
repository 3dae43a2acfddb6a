#include "core/mechanics/contact/workspace.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {

Tolerances Tolerances::of(const Settings& settings, std::size_t bodies) {
    const double usual = loneTolerance * std::pow(static_cast<double>(bodies), toleranceGrowth);
    const double bulk = settings.tolerance ? 1 : std::max(static_cast<double>(bodies) / bulkBodies, 1.0);
    const double tau = std::max(
        settings.tolerance.value_or(std::min(usual, crowdTolerance * std::sqrt(bulk))), finestTolerance);
    return {.relative = tau,
            .energy = std::min(energyShare * tau, largestEnergyShare * bulk),

            .overlap = std::min(overlapShare * tau, largestOverlap * std::sqrt(bulk)),
            .play = std::clamp(playShare * tau, 1e-9, largestPlay),
            .slop = std::clamp(tau * (playShare / 2 + slopShare * tau), 1e-8, largestSlop * bulk),
            .link = std::max(linkShare * tau, 1e-10),
            .residual = std::clamp(residualShare * square(tau), smallestResidual, largestResidual),
            .still = std::clamp(stillShare * tau, 1e-9, largestStill)};
}

void Workspace::begin(Stage& source, Island& own) {
    stage = &source;
    island = &own;
    tolerances = Tolerances::of(source.settings, size());
    reuse = Solver::Reuse::Nothing;
    residual = credit = drift = 0;
    lastBlow = -infinity;
    slabs_ = 1;
    hasMasses_ = false;
    isLarge_ = own.pairs.size() + own.bodies.size() > 1000;
    longestSolve.clear();
    bodies_.assign(size() + prefetchLead, nullptr);
    std::ranges::transform(own.bodies, bodies_.begin(), [this](SolidIndex body) { return &solid(body); });
    for (std::size_t i = 0; i < size(); ++i) {
        fetchBody<offsetof(Solid, expected)>(i).index = static_cast<std::uint32_t>(i);
        credit += history(i).credit;
        drift += history(i).drift;
        lastBlow = std::max(lastBlow, history(i).lastBlow);
    }
    links.clear();
    for (const Assembly* assembly : own.assemblies) {
        for (const std::uint32_t link : assembly->members.links) {
            links.push_back(&source.links[link]);
        }
        for (std::size_t i = 0;
             source.links.size() > source.model.links.size() && i < assembly->members.springs.size(); ++i) {
            if (const std::uint32_t link = source.linkOfSpring[assembly->members.springs[i]]; link != none) {
                links.push_back(&source.links[link]);
            }
        }
    }
    std::ranges::partition(links, [](const LinkData* link) { return link->spring == nullptr; });
    std::size_t rows = 0;
    for (LinkData* link : links) {
        link->firstRow = std::exchange(rows, rows + link->types().size());
    }
    rows_.resize(std::max(rows_.size(), rows));
    fillLinks();
}

void Workspace::end() {
    const double share = std::min(credit / static_cast<double>(size()), mostCredit);
    for (std::size_t i = 0; i < size(); ++i) {
        history(i).credit = share;
        history(i).drift = i == 0 ? drift : 0;
        history(i).lastBlow = lastBlow;
    }
}

void Workspace::saveStart() {
    start.bodies.resize(size());
    forEachIndex(size(), [this](std::size_t i) {
        const Solid& own = fetchBody(i);
        start.bodies[i].state = own.state;
        start.bodies[i].load = own.load;
    });
    start.links.clear();
    std::ranges::transform(links, std::back_inserter(start.links), &LinkData::state);
}

void Workspace::takeStock() {
    double peak = 0;
    double sum = 0;
    double smallest = infinity;
    double weights = 0;
    pull = mass = lift = peakEnergy = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        const Solid& own = fetchBody(i);
        History& past = history(i);
        const double now = own.squaredSpeedOf(own.velocity());
        const double acceleration = own.squaredSpeedOf(own.acceleration);
        past.peakSpeed = std::max(past.peakSpeed, now);
        past.peakEnergy = std::max(past.peakEnergy, own.kineticEnergy(own.state));
        peak = std::max(peak, past.peakSpeed);
        peakEnergy += past.peakEnergy;
        sum += now;
        mass += own.mass;
        pull = std::max(pull, acceleration);
        smallest = std::min(smallest, own.size);
        const double weight = own.mass * std::sqrt(acceleration);
        weights += weight;
        lift += weight * own.size;
    }
    pull = std::sqrt(pull);
    const double resting = restingResidual * smallest / dt();
    noise = resting;
    speed = std::max({std::sqrt(peak), std::min(pull * dt(), std::sqrt(pull * smallest)), resting});
    lift = std::min(lift, weights * speed * dt());
    const double usual = std::sqrt(sum / static_cast<double>(size()));
    // What hardly moves is solved ever better, since a structure whose contacts yield can buckle.
    const double moving = tolerances.residual * square(usual) / (usual + creeping * pull * dt() + resting);
    noise += moving;
    // Forces that are found with digits to spare need no solve at all in the steps that follow.
    // A stiff spring turns the least error in velocity into one in force.
    const bool hasSprings = !links.empty() && links.back()->spring != nullptr;
    const double rounding = 1e-14 * pull * dt();
    goal = {.tolerance = (hasSprings ? 1e-5 : 1e-3) * resting + 10 * rounding + moving,
            .aim = 1e-5 * resting + rounding + moving,
            .gross = 30 * tolerances.residual * (usual + pull * dt()),
            .rounds = stage->settings.iterations,
            .isDelicate = usual < delicate * pull * dt()};
}

void Workspace::fill(LinkData& link, double elapsed) {
    const LinkEnds ends = stage->endsOf(link);
    link.constraint->follow(ends, elapsed, link.state);
    link.constraint->fill(ends, link.state, true, rowsOf(link));
    reuse = std::min(reuse, Solver::Reuse::Pattern);
}

void Workspace::fillLinks() {
    std::ranges::for_each(links, [this](LinkData* link) { fill(*link); });
}

double Workspace::rateOf(const LinkData& link, const ConstraintRow& row) const {
    double rate = 0;
    for (std::size_t end = 0; end < link.ends; ++end) {
        rate += row.jacobians[end].dot(solid(link.solids[end]).velocity());
    }
    return rate;
}

void Workspace::beginSystem(std::span<const SolidIndex> bodies, double kick, double lead) {
    solver.bodies.inverseMasses.resize(bodies.size() + 1);
    solver.bodies.velocities.resize(bodies.size() + 1);
    beforeKick_.resize(bodies.size() + 1);
    solver.rows.truncate(0);
    const Vec3 freedom(1, 1, stage->planar ? 0 : 1);
    const bool isWhole = bodies.data() == island->bodies.data();
    const bool keepsMasses = std::exchange(hasMasses_, isWhole) && isWhole;
    forEachIndex(bodies.size(), [=, this, masses = solver.bodies.inverseMasses.data(),
                                 velocities = solver.bodies.velocities.data(),
                                 before = beforeKick_.data()](std::size_t i) {
        Solid& own = isWhole ? fetchBody<offsetof(Solid, meanAcceleration)>(i) : solid(bodies[i]);
        const Six velocity = widen(own.velocity());
        const Six acceleration = widen(own.acceleration);
        velocities[i + 1] = velocity + acceleration * kick;
        before[i + 1] = velocity + acceleration * lead;
        if (!keepsMasses || !own.isotropic) {
            own.slot = static_cast<Slot>(i + 1);
            masses[i + 1].set(freedom * own.inverseMass, own.inverseInertia);
        }
    });
}

/// Slabs lie across the island's longest axis, and have about as many bodies each.
void Workspace::cutIntoSlabs(std::size_t count) {
    std::vector<Vec3> samples;
    Region extent{.min = Vec3(infinity), .max = Vec3(-infinity)};
    for (std::size_t i = 0; i < size(); i += size() / 256 + 1) {
        samples.push_back(body(i).state.position);
        extent = {.min = glm::min(extent.min, samples.back()), .max = glm::max(extent.max, samples.back())};
    }
    const int axis = largestAxis(extent.size() * Vec3(1.2, 1, 1.1)); // so that a cubic pile keeps its axis
    std::ranges::sort(samples, {}, [axis](const Vec3& sample) { return sample[axis]; });
    slabs_ = count;
    slabOf_.assign(size() + 1, 0);
    for (std::size_t i = 0; i < size(); ++i) {
        // A little off the sample itself, whose neighbours in a regular pile would hop from side to side.
        const double along = body(i).state.position[axis] - 0.37 * body(i).size;
        for (std::size_t cut = 1; cut < count && along > samples[cut * samples.size() / count][axis]; ++cut) {
            ++slabOf_[i + 1];
        }
    }
}

void Workspace::layOut(std::span<Contact* const> contacts) {
    ends_.resize(contacts.size());
    forEachIndex(contacts.size(), [&](std::size_t i) {
        Contact& contact = fetch<64>(contacts, i);
        const std::array slots{solid(contact.a).slot, solid(contact.b).slot};
        contact.slots = slots;
        ends_[i] = {.slots = slots,
                    .kind = contact.count == 1 ? contact.kindOfPoint : Kind::Patch,
                    .rolls = contact.rolls};
    });
    std::size_t count = 1;

    for (std::size_t needed = 1500; hasMasses_ && contacts.size() >= needed && count < 16; needed *= 6) {
        count *= 2;
    }
    if (count > 1 && count != slabs_) {
        cutIntoSlabs(count);
    }
    solver.patches.layOut(ends_, stage->planar, count, count > 1 ? slabOf_ : std::span<const std::uint8_t>());
}

std::span<SolverRow> Workspace::addLink(const LinkData& link, double time) {
    std::array<Slot, 4> slots{};
    std::ranges::transform(link.solids, slots.begin(), [this](SolidIndex end) { return solid(end).slot; });
    solver.rows.addGroup(std::span(slots).first(link.ends));
    const std::span<const ConstraintRow> rows = rowsOf(link);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const RowType& type = link.types()[i];
        SolverRow& row =
            solver.rows.addSingle(std::span(rows[i].jacobians).first(link.ends), link.scaleOf(i));
        row.presses = !type.isAngular && (type.role == RowRole::Hold || type.role == RowRole::Stop);
        if (!rows[i].acts || type.role == RowRole::Friction || (link.spring != nullptr && time == 0)) {
            row.low = row.high = 0;
            row.friction = rows[i].acts && type.role == RowRole::Friction ? type.bound : 0;
        } else if (type.role == RowRole::Stop) {
            row.low = 0;
        } else if (type.role == RowRole::Motor) {
            row.high = type.bound * time / link.scaleOf(i);
            row.low = -row.high;
        }
    }
    return solver.rows.of(solver.rows.groups.back());
}

double Workspace::solve(const Goal& own) {
    residual = solver.solve(own, credit, stage->world);
    if (solver.history.size() > longestSolve.size()) {
        longestSolve = solver.history;
    }
    return residual;
}

void Workspace::takeVelocities(std::span<const SolidIndex> bodies) {
    forEachIndex(bodies.size(), [&](std::size_t i) {
        solid(bodies[i]).setVelocity(solver.velocity(solid(bodies[i]).slot));
    });
}

} // namespace joule::contact
