#include "core/mechanics/contact/crowd/crowd_stepper.h"

#include "core/mechanics/contact/parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace joule::contact::crowd {
namespace {

/// A contact is a spring that turns through one radian in a substep; much stiffer would not be stable.
/// This is its damping ratio.
constexpr double damping = 3;
/// The share of its size by which a body may sink into another under its own weight.
constexpr double sag = 1.6e-4;
constexpr double mostSubsteps = 64;

void prefetchBatch(const std::vector<Contact*>& contacts, std::size_t batch, std::size_t points) {
    for (std::size_t i = batch * lanes; i < std::min((batch + 1) * lanes, contacts.size()); ++i) {
        if (contacts[i] != nullptr) {
            prefetch(contacts[i], bytesInUse(points));
        }
    }
}

} // namespace

CrowdStepper::CrowdStepper(Stage& stage, bool scalar) : stage_(stage) {
    std::vector<double> masses;
    masses.reserve(stage.awake.size());
    for (const SolidIndex body : stage.awake) {
        masses.push_back(stage.model.bodies[body].mass);
    }
    std::ranges::sort(masses);
    const double typicalMass = masses.empty() ? 1 : masses[masses.size() / 2];
    const double burden = masses.empty() ? 1 : std::max(masses.back() / typicalMass / 50, 1.0);
    const double weight = glm::length(stage.model.environment.gravity) * burden;
    const double needed = stage.settings.dt * std::sqrt(weight / (sag * stage.typicalSize));
    fewestSubsteps_ =
        std::max(static_cast<int>(std::clamp(std::ceil(needed), 4.0, mostSubsteps)), stage.settings.substeps);
    substeps_ = fewestSubsteps_;
    packing_.units = {.length = stage.typicalSize, .mass = typicalMass};
    work_.freedomZ = stage.planar ? 0 : 1;
    work_.scalar = scalar;
}

/// On soft contacts a wall of n layers of half height s buckles like a beam, unless ω² > g·n³/(2·s·k), where
/// each box rests on k others. This keeps ω² half as high again.
void CrowdStepper::chooseSubsteps(const Island& crowd) {
    const Vec3& gravity = stage_.model.environment.gravity;
    double lowest = infinity;
    double sum = 0;
    double boxes = 0;
    for (const SolidIndex body : crowd.bodies) {
        if (const Solid& solid = stage_.solids[body]; solid.form == Form::Box) {
            const double potential = -glm::dot(gravity, solid.pose.position);
            lowest = std::min(lowest, potential);
            sum += potential;
            ++boxes;
        }
    }
    double needed = 0;
    if (boxes > 0 && gravity != Vec3(0)) {
        const double size = stage_.typicalSize;
        const double layers = std::max(sum / boxes - lowest, 0.0) / glm::length(gravity) / size + 1;
        needed =
            stage_.settings.dt * std::sqrt(1.5 * glm::length(gravity) * layers * square(layers) / (2 * size));
    }
    if (needed > fewestSubsteps_) {
        const auto bears = [&](const Touch& touch) {
            return !touch.onePoint &&
                   square(glm::dot(touch.contact->manifold.normal, gravity)) > lengthSquared(gravity) / 2;
        };
        needed /= std::sqrt(
            std::clamp(static_cast<double>(std::ranges::count_if(crowd.touches, bears)) / boxes, 1.0, 2.0));
    }
    // A change of stiffness shakes the pile, so it is only lowered by much.
    const int substeps =
        std::max(static_cast<int>(std::min(std::ceil(needed), mostSubsteps)), fewestSubsteps_);
    if (substeps > substeps_ || 3 * substeps <= 2 * substeps_) {
        substeps_ = substeps;
    }
    packing_.units.time = stage_.settings.dt / substeps_;
}

/// All but the last, which holds the contacts between them.
template <class Task>
void CrowdStepper::forEachSlab(const Task& task) {
    std::span slabs(layout_.slabs.data(), layout_.slabs.size() - 1);
    forEach(slabs, 1, task);
}

Work CrowdStepper::workOf(const Slab& slab) {
    Work work = work_;
    work.patches = std::span(patches_).subspan(slab.patches.begin, slab.patches.size());
    work.points = std::span(points_).subspan(slab.points.begin, slab.points.size());
    return work;
}

void CrowdStepper::packBodies(const Slab& slab) {
    const Units& units = packing_.units;
    for (std::size_t place = slab.places.begin; place < slab.places.end; ++place) {
        gives_[place] = {};
        velocities_[place] = lastVelocities_[place] = displacements_[place] = {};
        pushed_[place] = 0;
        if (place != slab.places.begin) {
            Solid& solid = stage_.solids[layout_.bodyAt[place]];
            solid.held = solid.held && stage_.isBrief(packing_.time);
            gives_[place] = Give::of(solid, units);
            lastVelocities_[place] = twistOf(solid.velocity, 1 / units.speed(), units.time);
            velocities_[place] = twistOf(solid.velocity + solid.acceleration * packing_.substep,
                                         1 / units.speed(), units.time);
        }
    }
}

void CrowdStepper::packSlab(const Slab& slab) {
    packBodies(slab);
    Packing packing = packing_;
    packing.fixedPlace = static_cast<std::uint32_t>(slab.places.begin);
    const auto packAll = [&](auto& batches, const std::vector<Contact*>& contacts, Range range,
                             std::size_t points) {
        for (std::size_t i = range.begin; i < range.end; ++i) {
            prefetchBatch(contacts, i + 2, points);
            packing.pack(&contacts[i * lanes], batches[i]);
        }
    };
    packAll(patches_, layout_.patchLanes, slab.patches, 4);
    packAll(points_, layout_.pointLanes, slab.points, 1);
    run(Pass::Start, workOf(slab));
}

void CrowdStepper::pack(const Island& crowd, double time) {
    chooseSubsteps(crowd);
    layout_.build(stage_, crowd);
    const std::size_t places = layout_.bodyAt.size();
    for (std::vector<Twist>* twists : {&velocities_, &lastVelocities_, &movedAt_, &displacements_}) {
        twists->resize(places);
    }
    gives_.resize(places);
    pushed_.resize(places);
    patches_.resize(std::max(patches_.size(), layout_.patchLanes.size() / lanes));
    points_.resize(std::max(points_.size(), layout_.pointLanes.size() / lanes));

    substepsInSlice_ = std::max(static_cast<int>(std::ceil(time / packing_.units.time - 1e-6)), 1);
    packing_.time = time;
    packing_.substep = time / substepsInSlice_;
    packing_.placeOf = layout_.placeOf;
    packing_.gives = gives_;
    // Backward Euler on a damped spring, in the form of a constraint. Its stiffness does not depend on the
    // length of the slice.
    const double substep = packing_.substep / packing_.units.time;
    work_.velocities = velocities_.data();
    work_.displacements = displacements_.data();
    work_.inverseSubstep = static_cast<float>(1 / std::max(substep, 1e-12));
    work_.pushRate = static_cast<float>(1 / (2 * damping + substep));
    work_.leak = static_cast<float>(1 / (1 + substep * (2 * damping + substep)));

    forEachSlab([this](const Slab& slab) { packSlab(slab); });
    packSlab(layout_.slabs.back());
    extras_.begin(stage_, crowd, packing_);
    extras_.run(Pass::Start, work_);
}

/// The next substep starts with the same weights and impulses as the last one ended with, so the velocity
/// changes by as much again. That is its warm start, without a pass over the contacts.
void CrowdStepper::carryOn(const Slab& slab) {
    for (std::size_t place = slab.places.begin; place < slab.places.end; ++place) {
        Twist now = velocities_[place];
        const Twist last = std::exchange(lastVelocities_[place], now);
        for (std::size_t i = 0; i < now.parts.size(); ++i) {
            now.parts[i] += now.parts[i] - last.parts[i];
        }
        velocities_[place] = now;
    }
}

void CrowdStepper::move(const Slab& slab) {
    const auto substep = static_cast<float>(packing_.substep / packing_.units.time);
    for (std::size_t place = slab.places.begin; place < slab.places.end; ++place) {
        const Twist now = velocities_[place];
        Twist moved = displacements_[place];
        for (std::size_t i = 0; i < now.parts.size(); ++i) {
            moved.parts[i] += substep * now.parts[i];
        }
        movedAt_[place] = now;
        displacements_[place] = moved;
    }
}

void CrowdStepper::runPass(Pass pass, void (CrowdStepper::*before)(const Slab&)) {
    forEachSlab([&](const Slab& slab) {
        if (before != nullptr) {
            (this->*before)(slab);
        }
        run(pass, workOf(slab));
    });
    run(pass, workOf(layout_.slabs.back()));
    extras_.run(pass, work_);
}

void CrowdStepper::solve() {
    for (int substep = 0; substep < substepsInSlice_; ++substep) {
        runPass(Pass::Push, substep == 0 ? nullptr : &CrowdStepper::carryOn);
        runPass(Pass::Relax, &CrowdStepper::move);
    }
}

/// Returns by how much the last iteration changed its velocity.
double CrowdStepper::unpackBody(std::size_t place) {
    Solid& solid = stage_.solids[layout_.bodyAt[place]];
    const Units& units = packing_.units;
    const double time = packing_.time;
    solid.held = solid.held || pushed_[place] != 0;
    if (!solid.held) {
        solid.velocity = solid.velocity + solid.acceleration * (time / 2);
        solid.fly(time);
        solid.velocity = solid.velocity + solid.acceleration * (time / 2);
        return 0;
    }
    const auto velocityOf = [&](const Twist& twist) {
        return motionOf(twist, units.speed(), 1 / units.time);
    };
    const Motion start = solid.velocity;
    const Motion end = velocityOf(velocities_[place]);
    const Motion moved = motionOf(displacements_[place], units.length, 1);

    // The contacts' impulse times the mean velocity, and a term for when in the slice that impulse came.
    const Motion mean = (start + end) * 0.5;
    const Motion pushed = end - start - solid.acceleration * time;
    const Motion late = mean * time - moved;
    solid.heat -= (glm::dot(pushed.linear, mean.linear) + glm::dot(solid.acceleration.linear, late.linear)) /
                      solid.inverseMass +
                  glm::dot(solid.spinMomentum(pushed.angular), mean.angular) +
                  glm::dot(solid.spinMomentum(solid.acceleration.angular), late.angular);

    solid.velocity = moved * (1 / time);
    const Vec3 spin = solid.velocity.angular;
    solid.fly(time);
    solid.velocity = {end.linear, end.angular + (solid.velocity.angular - spin)};
    return glm::length(end.linear - velocityOf(movedAt_[place]).linear);
}

void CrowdStepper::unpack(Island& crowd) {
    std::atomic<std::uint32_t> hits = 0;
    const bool keeps = !stage_.isBrief(packing_.time);
    const auto unpackContacts = [&](const Slab& slab) {
        std::uint32_t own = 0;
        const auto unpackAll = [&](const auto& batches, const std::vector<Contact*>& contacts, Range range) {
            for (std::size_t i = range.begin; i < range.end; ++i) {
                prefetchBatch(contacts, i + 2, batches[i].points.size());
                own +=
                    keeps ? packing_.unpack(batches[i], &contacts[i * lanes], stage_.model.bodies.size()) : 0;
                for (std::size_t lane = 0; lane < lanes; ++lane) {
                    const std::uint8_t pushes = batches[i].total[0][lane] > 0 ? 1 : 0;
                    pushed_[batches[i].a[lane]] |= pushes;
                    pushed_[batches[i].b[lane]] |= pushes;
                }
            }
        };
        unpackAll(patches_, layout_.patchLanes, slab.patches);
        unpackAll(points_, layout_.pointLanes, slab.points);
        hits += own;
    };
    unpackContacts(layout_.slabs.back());
    extras_.finish();
    forEachSlab([&](Slab& slab) {
        unpackContacts(slab);
        for (std::size_t place = slab.places.begin + 1; place < slab.places.end; ++place) {
            slab.residual = std::max(slab.residual, unpackBody(place));
        }
    });
    crowd.hits = hits;
    crowd.residual = std::ranges::max(layout_.slabs, {}, &Slab::residual).residual;
}

void CrowdStepper::advance(Island& crowd, double time) {
    pack(crowd, time);
    solve();
    unpack(crowd);
}

} // namespace joule::contact::crowd
