#pragma once

#include "core/mechanics/contact/collision/contacts.h"
#include "core/mechanics/contact/solver/system.h"

namespace joule::contact {

// Impulses and forces convert by the `time` over which the rows act.

/// Starts the contact's group with a row for each point, without bias.
void addNormals(System& system, const Contact& contact, const Solid& a, const Solid& b, double time);
/// Sliding and twisting share one limit, so friction is the same in every direction.
void addFriction(System& system, const Contact& contact, const Cone& cone, double time);
void addRolling(System& system, const Contact& contact, const Cone& cone, double time);
/// All of the above that the contact has.
void addContact(System& system, const Contact& contact, const Solid& a, const Solid& b, double time);

/// Keeps the impulses of a group that `addContact` made, as forces.
void keepForces(const System& system, const Group& group, Contact& contact, double time);
void keepRolling(const System& system, std::uint32_t row, Contact& contact, double time);

} // namespace joule::contact
