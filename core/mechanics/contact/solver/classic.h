#pragma once

#include "core/mechanics/contact/solver/system.h"
#include "core/mechanics/contact/stage.h"

#include <vector>

namespace joule::contact {

/// The textbook solvers, kept plain for comparison: a whole kick, a fixed number of iterations with a
/// Baumgarte term against overlap, then the flight. Each thread has its own.
class ClassicStepper {
public:
    void advance(Stage& stage, Island& island, double time);

private:
    void addContact(const Contact& contact);
    void addLink(const Link& link);
    double baumgarte(double gap, double size) const;
    void refreshBaumgarte();
    void iterate();
    void solveFriction(std::size_t touch, std::uint32_t point);
    void solveNormalsAtOnce(const Group& normals);
    void solveNormalsAsBlock(const Group& normals);
    void finish();

    /// Each contact has two groups, then each link has one.
    const Group& normalsOf(std::size_t touch) const { return system_.groups[2 * touch]; }
    const Group& frictionOf(std::size_t touch) const { return system_.groups[2 * touch + 1]; }

    Stage* stage_ = nullptr;
    Island* island_ = nullptr;
    double time_ = 0;
    System system_;
    std::vector<LinkRows> linkRows_;
    std::vector<Motion> means_;
};

} // namespace joule::contact
