#pragma once

#include "core/mechanics/contact/classic.h"
#include "core/mechanics/contact/slice.h"

namespace joule::contact {

/// The contact method for one island at a time. It cuts a step into slices, estimates the error of each, and
/// takes one again, shorter, if that is too large.
class Stepper {
public:
    /// Advances the island for `span`, which is the last part of a step, and adds to its outcome.
    /// Throws Divergence.
    void advance(Stage& stage, Island& island, double time, double span, double step);
    /// Finds the forces at the first instant, as those of a very short slice that is then taken back.
    void findForces(Stage& stage, Island& island, double time);
    /// Of the last island.
    std::span<const float> residuals() const { return work_.longestSolve; }

private:
    void begin(Stage& stage, Island& island, double time);
    void snapLinks(double time);
    double resolveImpacts(double time, double planned);
    void restore(double time, double slice);
    double longestSlice();
    double errorOf(const Slice::Result& result, double length) const;
    double takeSlice(double time, double left, double step);
    void review(double time);

    Workspace work_;
    Touches touches_{work_};
    Loads loads_{work_};
    Impacts impacts_{work_, touches_};
    Slice slice_{work_, touches_, impacts_, loads_};
    Classic classic_{work_};
    /// The length that error control asks for.
    double next_ = 0;
    Power power_;
    Snapshot beforeImpacts_;
};

} // namespace joule::contact
