#pragma once

#include "core/mechanics/contact/links.h"

#include <span>

// Books the work of a group's impulses. `means` are the velocities at which they act, by slot.
namespace joule::contact {

/// Takes a contact's work from the heat of its bodies.
void bookWork(const System& system, const Group& group, const Row& total, std::span<const Motion> means);
/// The same for a link's stops and springs. A motor's work is supplied, and what holds does none.
void bookLink(const System& system, const Group& group, const LinkRows& rows, std::span<const Motion> means,
              Link& link);

} // namespace joule::contact
