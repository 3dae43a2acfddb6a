#pragma once

#include "core/mechanics/forces/sources.h"

// Every pair once, in double precision, with the same bits on any number of threads.
namespace joule::pairs {

void sumFieldDirectly(Sources& sources);
/// Σ qᵢ·qⱼ/r over the pairs.
double sumPotentialDirectly(const Sources& sources);

} // namespace joule::pairs
