#include "core/mechanics/contact/solver/island_stepper.h"

#include "core/mechanics/contact/solver/contact_rows.h"
#include "core/mechanics/contact/solver/work.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

using Role = LinkRow::Role;

/// In a link's sizes: a gap that counts as closed, and a slack that is left alone.
constexpr double closed = 1e-6;
constexpr double slack = 1e-8;
/// In sizes, or radians: the most that is undone at once.
constexpr double largestPush = 0.2;

bool isAlone(const Island& island) { return island.touches.empty() && island.links.empty(); }

} // namespace

void IslandStepper::begin(Stage& stage, Island& island, double time) {
    stage_ = &stage;
    island_ = &island;
    time_ = time;
    system_.clear(stage.planar);
    double size = infinity;
    double speedSquared = 0;
    for (const SolidIndex body : island.bodies) {
        Solid& solid = stage.solids[body];
        system_.addBody(solid, solid.velocity + solid.acceleration * (time / 2));
        size = std::min(size, solid.radius > 0 ? solid.size : stage.typicalSize);
        speedSquared =
            std::max(speedSquared, lengthSquared(solid.velocity.linear) +
                                       square(solid.radius) * lengthSquared(solid.velocity.angular));
    }
    // A large island in uproar gains nothing from the last digits; at rest, every island gets them.
    const double share = island.touches.size() > 24 ? 1e-3 : island.touches.size() > 4 ? 1e-6 : 1e-9;
    const double resting = 1e-10 * size / stage.settings.dt;
    // Where many contacts share a load, gaps of nanometres decide which of them carry it. Ignoring
    // those keeps the forces of the step before valid.
    play_ = island.touches.size() > island.bodies.size() + 4 ? 1e-4 : 1e-6;
    tolerance_ = resting + share * std::sqrt(speedSquared);
    // Forces that are found with digits to spare need no solve at all in the steps that follow.
    aim_ = 1e-5 * resting + share * std::sqrt(speedSquared);
    // A stiff spring turns the least error in velocity into one in force.
    if (std::ranges::any_of(island.links, [](const Link* link) { return link->spring != nullptr; })) {
        tolerance_ = aim_;
    }
}

void IslandStepper::solve() {
    island_->residual = solver_.solve(system_, tolerance_, aim_, stage_->settings.iterations);
}

/// A chain that is pulled dead straight would need an infinite impulse. It gets this one, and stretches.
double IslandStepper::mostLinkImpulse() const {
    const auto isDriven = [](const Link* link) { return link->spring != nullptr || link->motorSpeed != 0; };
    double most = std::ranges::any_of(island_->links, isDriven) ? infinity : 0;
    for (const Solid* solid : std::span(system_.bodies).subspan(1)) {
        const auto atRim = [solid](const Motion& m) {
            return glm::length(m.linear) + solid->radius * glm::length(m.angular);
        };
        most += (500 * time_ * atRim(solid->acceleration) + 30 * atRim(solid->velocity)) / solid->inverseMass;
    }
    return most;
}

void IslandStepper::addLinks(bool travelling) {
    linkRows_.clear();
    const double mostImpulse = island_->links.empty() ? infinity : mostLinkImpulse();
    for (const Link* link : island_->links) {
        const Solid& a = stage_->solids[link->a];
        const Solid& b = stage_->solids[link->b];
        const LinkRows& rows = linkRows_.emplace_back(link->rowsAt(a.pose, b.pose));
        link->addTo(system_, a, b, rows, time_ / 2, time_);
        Row* row = &system_.rows[system_.groups.back().first];
        for (const LinkRow& own : rows.all()) {
            row->low = std::max(row->low, -mostImpulse);
            row->high = std::min(row->high, mostImpulse);
            row->impulse = std::clamp(row->impulse, row->low, row->high);
            if (own.role == Role::Stop && travelling) {
                row->bias = own.error > noiseAt(b.pose.position, link->size) ? own.error / time_ : 0;
            } else if (own.role == Role::Stop && row->impulse == 0 && own.error > closed * link->size) {
                row->high = 0;
            }
            ++row;
        }
    }
}

/// The part of an error that is undone by moving bodies rather than by an impulse. After a bounce there is
/// none: setting the body back has made the error, and its flight ends it.
double IslandStepper::faultOf(const Link& link, const LinkRow& row) const {
    if (stage_->solids[link.a].struckAt >= 0 || stage_->solids[link.b].struckAt >= 0) {
        return 0;
    }
    return row.role == Role::Hold ? row.error : row.role == Role::Stop ? std::min(row.error, 0.0) : 0;
}

/// Rows are straight and links swing along curves. This aims each at where the flight would really end.
void IslandStepper::followCurves() {
    double lastChange = infinity;
    for (int iteration = 0; iteration < 8 && !island_->links.empty(); ++iteration) {
        poses_.resize(system_.bodies.size());
        for (std::size_t slot = 1; slot < poses_.size(); ++slot) {
            Solid ahead = *system_.bodies[slot];
            ahead.velocity = system_.velocities[slot];
            ahead.fly(time_);
            poses_[slot] = ahead.pose;
        }
        const auto poseOf = [this](const Solid& s) -> const Pose& {
            return s.slot == 0 ? s.pose : poses_[s.slot];
        };
        double change = 0;
        biases_.clear();
        for (std::size_t i = 0; i < island_->links.size(); ++i) {
            const Link& link = *island_->links[i];
            const Group& group = system_.groups[island_->touches.size() + i];
            const Pose& poseB = poseOf(stage_->solids[link.b]);
            const LinkRows ends = link.rowsAt(poseOf(stage_->solids[link.a]), poseB);
            const double noise = noiseAt(poseB.position, link.size / 10);
            for (std::uint32_t k = 0; k < ends.count; ++k) {
                const LinkRow& start = linkRows_[i].items[k];
                if (start.role == Role::Motor) {
                    continue;
                }
                Row& row = system_.rows[group.first + k];
                const double straight =
                    time_ * row.speed(system_.velocities[group.a], system_.velocities[group.b]);
                const double kept = faultOf(link, start);
                const double gain = start.role == Role::Spring ? link.springGain(time_) : 1 / time_;
                const double bias = gain * (ends.items[k].error - straight - kept);
                if (std::abs(bias - row.bias) > gain * noise + tolerance_) {
                    biases_.emplace_back(&row, bias);
                    change = std::max(change, std::abs(bias - row.bias));
                }
            }
        }
        if (change == 0 || change > std::exchange(lastChange, change)) {
            return;
        }
        for (const auto& [row, bias] : biases_) {
            row->bias = bias;
        }
        solve();
    }
}

// Impulse times mean velocity. Half a kick is taken out of the mean before the flight and added after it,
// which makes the sum exactly what the energy changes by in a uniform field.
void IslandStepper::book(double lead) {
    means_.resize(system_.bodies.size());
    for (std::size_t slot = 1; slot < means_.size(); ++slot) {
        Solid& solid = *system_.bodies[slot];
        means_[slot] = (solid.velocity + system_.velocities[slot] + solid.acceleration * lead) * 0.5;
        solid.velocity = system_.velocities[slot];
    }
    const bool keeps = !stage_->isBrief(time_);
    const Group* group = system_.groups.data();
    for (const Touch& touch : island_->touches) {
        const Row total = system_.total(*group);
        bookWork(system_, *group, total, means_);
        Contact& contact = *touch.contact;
        if (keeps) {
            keepForces(system_, *group, contact, time_ / 2);
            const bool hit =
                contact.finish(total.linear * (1 / time_) + (lead < 0 ? Vec3(0) : contact.force));
            island_->hits += hit && lead > 0 && stage_->solids[touch.a].form != Form::Plane ? 1U : 0U;
        }
        if (contact.loaded) {
            system_.bodies[group->a]->held = system_.bodies[group->b]->held = true;
        }
        ++group;
    }
    for (std::size_t i = 0; i < island_->links.size(); ++i, ++group) {
        Link& link = *island_->links[i];
        bookLink(system_, *group, linkRows_[i], means_, link);
        if (keeps) {
            link.keepForces(system_, *group, time_ / 2);
        }
        if (link.joint != nullptr || link.tension() != 0) {
            system_.bodies[group->a]->held = system_.bodies[group->b]->held = true;
        }
    }
}

bool IslandStepper::findOverlap() {
    const auto overlaps = [this](const Touch& touch) {
        const Contact& contact = *touch.contact;
        const Vec3& place = stage_->solids[touch.b].pose.position;
        return contact.manifold.smallestGap() < -play_ * contact.size - noiseAt(place, 0);
    };
    bool found = std::ranges::any_of(island_->touches, overlaps);
    for (std::size_t i = 0; i < linkRows_.size(); ++i) {
        for (const LinkRow& row : linkRows_[i].all()) {
            found = found || std::abs(faultOf(*island_->links[i], row)) > slack * island_->links[i]->size;
        }
    }
    return found;
}

/// Undoes overlaps and the slack of links by moving bodies, without giving them any speed.
void IslandStepper::separate() {
    const double dt = stage_->settings.dt;
    const auto aim = [&](const Group& group, std::uint32_t index, double fault, double size, bool oneSided) {
        Row& row = system_.rows[group.first + index];
        row.high = infinity;
        row.low = oneSided ? 0 : -infinity;
        const double atEnd = fault + time_ * system_.error(group, group.first + index);
        row.bias = std::clamp(atEnd, -largestPush * size, oneSided ? infinity : largestPush * size) / dt;
        // A little give keeps the push finite where a body is wedged.
        row.softness = 1e-6 * (system_.bodies[group.a]->inverseMass + system_.bodies[group.b]->inverseMass);
    };
    Group* group = system_.groups.data();
    for (const Touch& touch : island_->touches) {
        for (std::uint32_t i = 0; i < group->singles; ++i) {
            aim(*group, i, std::min(touch.contact->manifold.items[i].gap, 0.0), touch.contact->size, true);
        }
        group++->coneCount = 0;
    }
    for (std::size_t link = 0; link < linkRows_.size(); ++link, ++group) {
        for (std::uint32_t i = 0; i < group->singles; ++i) {
            const LinkRow& own = linkRows_[link].items[i];
            if (own.role == Role::Hold || own.role == Role::Stop) {
                aim(*group, i, faultOf(*island_->links[link], own), island_->links[link]->size,
                    own.role == Role::Stop);
            } else {
                system_.rows[group->first + i].low = system_.rows[group->first + i].high = 0;
            }
        }
    }
    for (Row& row : system_.rows) {
        row.impulse = 0;
    }
    std::ranges::fill(system_.velocities, Motion{});
    system_.warmStart();
    const double enough = system_.residual() * 1e-2;
    solver_.solve(system_, enough, enough, 3);

    double turn = 0;
    for (const Motion& velocity : system_.velocities) {
        turn = std::max(turn, glm::length(velocity.angular) * dt);
    }
    for (std::size_t slot = 1; slot < system_.bodies.size(); ++slot) {
        system_.bodies[slot]->displace(system_.velocities[slot] * (dt / std::max(1.0, turn / largestPush)));
    }
}

void IslandStepper::travel(Stage& stage, Island& island, double time) {
    for (const SolidIndex body : island.bodies) {
        stage.solids[body].held = false;
    }
    if (isAlone(island)) {
        Solid& solid = stage.solids[island.bodies[0]];
        solid.velocity = solid.velocity + solid.acceleration * (time / 2);
        solid.fly(time);
        return;
    }
    begin(stage, island, time);
    for (const Touch& touch : island.touches) {
        addContact(system_, *touch.contact, stage.solids[touch.a], stage.solids[touch.b], time / 2);
        Row* row = &system_.rows[system_.groups.back().first];
        for (const Point& point : touch.contact->manifold.points()) {
            const double play = point.force > 0 ? play_ * touch.contact->size : 0;
            row++->bias = (point.room - std::clamp(std::min(point.gap, point.room), 0.0, play)) / time;
        }
    }
    addLinks(true);
    system_.warmStart();
    solve();
    followCurves();
    book(-time / 2);
    const bool overlap = findOverlap();
    for (const SolidIndex body : island.bodies) {
        Solid& solid = stage.solids[body];
        solid.fly(time);
        solid.still = solid.still && !overlap && solid.isSlow(time);
    }
    if (overlap) {
        separate();
    }
}

void IslandStepper::arrive(Stage& stage, Island& island, double time) {
    if (isAlone(island)) {
        Solid& solid = stage.solids[island.bodies[0]];
        solid.velocity = solid.velocity + solid.acceleration * (time / 2);
        return;
    }
    begin(stage, island, time);
    for (const Touch& touch : island.touches) {
        Contact& contact = *touch.contact;
        const Solid& a = stage.solids[touch.a];
        const Solid& b = stage.solids[touch.b];
        if (!a.still || !b.still) {
            stage.contacts.follow(contact, time);
        }
        addContact(system_, contact, a, b, time / 2);
        Row* row = system_.rows.data() + system_.groups.back().first;
        for (const Point& point : contact.manifold.points()) {
            if (point.force == 0 && (contact.bouncing || point.gap > play_ * contact.size)) {
                row->high = 0;
            }
            ++row;
        }
    }
    addLinks(false);
    system_.warmStart();
    solve();
    book(time / 2);
}

} // namespace joule::contact
