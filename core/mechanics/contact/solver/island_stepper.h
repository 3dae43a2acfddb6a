#pragma once

#include "core/mechanics/contact/solver/direct_solver.h"
#include "core/mechanics/contact/stage.h"

#include <vector>

namespace joule::contact {

/// Moves one island through a slice by RATTLE, which is velocity Verlet with constraints:
///
///   travel: half a kick, and the impulses with which no gap is negative at the end; then the flight;
///   arrive: the other half, and the impulses with which nothing that touches still closes.
///
/// It is of second order, exact for uniform acceleration, and damps nothing. Each thread has its own.
class IslandStepper {
public:
    void travel(Stage& stage, Island& island, double time);
    /// The solids' accelerations are those at the end of the slice by now.
    void arrive(Stage& stage, Island& island, double time);

private:
    void begin(Stage& stage, Island& island, double time);
    void solve();
    double mostLinkImpulse() const;
    void addLinks(bool travelling);
    double faultOf(const Link& link, const LinkRow& row) const;
    void followCurves();
    void book(double lead);
    bool findOverlap();
    void separate();

    Stage* stage_ = nullptr;
    Island* island_ = nullptr;
    double time_ = 0;
    double tolerance_ = 0;
    double aim_ = 0;
    /// In sizes: a gap or an overlap that is left alone where a point carries a load.
    double play_ = 0;

    System system_;
    DirectSolver solver_;
    std::vector<LinkRows> linkRows_;
    std::vector<Motion> means_;
    std::vector<Pose> poses_;
    std::vector<std::pair<Row*, double>> biases_;
};

} // namespace joule::contact
