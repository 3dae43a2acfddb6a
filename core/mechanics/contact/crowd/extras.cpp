#include "core/mechanics/contact/crowd/extras.h"

#include "core/mechanics/contact/solver/contact_rows.h"

#include <algorithm>

namespace joule::contact::crowd {

using Role = LinkRow::Role;

void Extras::begin(Stage& stage, const Island& crowd, const Packing& packing) {
    packing_ = packing;
    links_ = crowd.links;
    linkRows_.clear();
    rolling_.clear();
    system_.clear(stage.planar);
    places_.assign(1, none);
    const auto include = [&](SolidIndex index) -> const Solid& {
        Solid& solid = stage.solids[index];
        if (solid.moves && (solid.slot >= system_.bodies.size() || system_.bodies[solid.slot] != &solid)) {
            system_.addBody(solid, {});
            places_.push_back(packing.placeOf[index]);
        }
        return solid;
    };
    for (const Link* link : links_) {
        const Solid& a = include(link->a);
        const Solid& b = include(link->b);
        link->addTo(system_, a, b, linkRows_.emplace_back(link->rowsAt(a.pose, b.pose)), packing.substep,
                    packing.substep);
    }
    for (const Touch& touch : stage.anyRolling ? crowd.touches : std::span<const Touch>()) {
        if (Contact& contact = *touch.contact; contact.rolling > 0 && contact.loaded) {
            const Solid& a = include(touch.a);
            system_.addGroup(a, include(touch.b));
            addRolling(system_, contact, {.base = contact.rolling * contact.normalForce() * packing.substep},
                       packing.substep);
            rolling_.push_back(&contact);
        }
    }
    system_.prepare();
}

/// Links are as soft as the crowd's contacts, and take their errors from the displacements likewise.
void Extras::aimLinks(Pass pass, const Work& work) {
    const Units& units = packing_.units;
    const auto moved = [&](std::uint32_t slot) {
        return slot == 0 ? Motion{} : motionOf(work.displacements[places_[slot]], units.length, 1);
    };
    for (std::size_t link = 0; link < links_.size(); ++link) {
        const Group& group = system_.groups[link];
        for (std::uint32_t i = 0; i < group.singles; ++i) {
            const LinkRow& own = linkRows_[link].items[i];
            Row& row = system_.rows[group.first + i];
            const double error = own.error + row.speed(moved(group.a), moved(group.b));
            const bool open = own.role == Role::Stop && error > 0;
            if (own.role == Role::Spring) {
                row.bias = links_[link]->springGain(packing_.substep) * error;
            } else if (own.role != Role::Motor) {
                const bool soft = pass == Pass::Push && !open;
                row.bias = open ? error / packing_.substep : soft ? error * work.pushRate / units.time : 0;
                row.softness =
                    soft ? system_.inverseMass(group.first + i) * work.leak / std::max(1 - work.leak, 1e-9F)
                         : 0;
            } else if (pass == Pass::Relax) {
                links_[link]->supplied +=
                    row.impulse * row.speed(system_.velocities[group.a], system_.velocities[group.b]);
            }
        }
    }
}

void Extras::run(Pass pass, const Work& work) {
    const Units& units = packing_.units;
    for (std::size_t slot = 1; slot < places_.size(); ++slot) {
        system_.velocities[slot] = motionOf(work.velocities[places_[slot]], units.speed(), 1 / units.time);
    }
    if (pass == Pass::Start) {
        system_.warmStart();
    } else {
        aimLinks(pass, work);
        system_.sweep();
    }
    for (std::size_t slot = 1; slot < places_.size(); ++slot) {
        work.velocities[places_[slot]] = twistOf(system_.velocities[slot], 1 / units.speed(), units.time);
    }
}

void Extras::finish() {
    const bool keeps = Stage::trustIn(packing_.substep, packing_.units.time) > 0.2;
    const Group* group = system_.groups.data();
    for (Link* link : links_) {
        if (keeps) {
            link->keepForces(system_, *group, packing_.substep);
        }
        // The bodies' own account counts all of the motor's work against their heat.
        system_.bodies[std::max(group->a, group->b)]->heat += link->supplied;
        system_.bodies[group->a]->held = system_.bodies[group->b]->held = true;
        ++group;
    }
    for (std::size_t i = 0; keeps && i < rolling_.size(); ++i) {
        keepRolling(system_, group[i].first, *rolling_[i], packing_.substep);
    }
}

} // namespace joule::contact::crowd
