#pragma once

#include "core/mechanics/forces/forces.h"
#include "core/mechanics/forces/sources.h"
#include "core/mechanics/forces/tree.h"

namespace joule {

/// Whether gravitation or charge is summed by the tree, and so only to about a thousandth.
bool usesTree(const Model& model);

/// An inverse-square force between every two bodies: gravitation or Coulomb's.
class PairForce {
public:
    static PairForce gravitation(const Model& model);
    static PairForce electric(const Model& model);

    bool acts() const { return !bodies_.empty(); }
    void add(std::span<const BodyState> states, std::span<Load> loads);
    double potential(std::span<const BodyState> states);

private:
    /// The force on a body is coupling·strength·field, so a positive coupling attracts.
    PairForce(const Model& model, double coupling, double Body::* strength);
    void place(std::span<const BodyState> states);
    void sumField();

    double coupling_;
    std::vector<BodyIndex> bodies_;
    pairs::Sources sources_;
    std::optional<pairs::Tree> tree_;
    /// Both hold for the positions in `sources_`. Verlet asks twice at each position.
    bool hasField_ = false;
    std::optional<double> potential_;
};

} // namespace joule
