#pragma once

#include "core/mechanics/contact/stage.h"
#include "core/mechanics/measures.h"

namespace joule::contact {

/// Books heat and pressure in the ledger, and sums the contact forces on each body over a step.
class Tally {
public:
    Tally(Stage& stage, World& world);

    void beginStep(double step);
    /// An impulse on `b`, and its opposite on `a`.
    void addImpact(SolidIndex a, SolidIndex b, const Vec3& impulse);
    /// Collects the heat of the solids and the work of the motors.
    void endSlice(double time, bool isLast);
    /// Bodies have fallen asleep or woken.
    void recountSleepers();

    /// Means over the last step, N.
    const ContactSums& forces();

private:
    void bookHeat();

    Stage& stage_;
    World& world_;
    double step_ = 1;
    /// Of the step, the share that its last slice took.
    double lastShare_ = 1;
    /// Impacts, and slices but the last, whose forces are still in the contacts.
    ContactSums earlier_;
    /// With the last slice, once it is asked for.
    ContactSums forces_;
    bool hasForces_ = false;
    /// Of sleeping bodies on the bounds, N.
    double sleepingWallForce_ = 0;
    /// Energy that contacts have given and not taken back, J. It stays in sight as the ledger's error.
    double gained_ = 0;
};

} // namespace joule::contact
