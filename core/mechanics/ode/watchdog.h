#pragma once

#include "core/mechanics/world.h"

namespace joule::ode {

/// Ends a run that blows up or would take for ever, and hands over one that is all impacts.
class Watchdog {
public:
    Watchdog(const World& world, bool isAdaptive, bool yieldsToCrowds);

    void beginStep(double step);
    /// After each step of the integrator, with the share of the scene's step that is done. Throws Divergence.
    void checkProgress(double time, double done);
    /// Throws Handover.
    void countImpact(double time);

private:
    std::string busiestBody() const;

    const World& world_;
    bool isAdaptive_;
    double dt_;
    /// Bodies and links: what one evaluation of the forces costs.
    double size_;
    double impactsPerStep_;
    double impactCredit_;
    double speedLimit_;
    double steps_ = 0;
};

} // namespace joule::ode
