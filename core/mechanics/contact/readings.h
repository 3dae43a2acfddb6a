#pragma once

#include "core/mechanics/contact/stage.h"
#include "core/mechanics/engine.h"

namespace joule::contact {

// What people are shown of the contact method.

/// At the present poses, m.
double deepestOverlap(const Stage& stage);
/// Of the points that push or touch.
double countPoints(const Stage& stage);
void listPoints(const Stage& stage, std::vector<ContactPoint>& points);
EngineReport describe(const Stage& stage, int crowdSubsteps);

} // namespace joule::contact
