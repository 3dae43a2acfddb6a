#pragma once

#include "core/mechanics/contact/workspace.h"

namespace joule::contact {

/// The widest gap that two solids could close in this time.
double marginOf(const Solid& a, const Solid& b, double size, double time);
/// Gives a pair the points that it has at a time within a slice of this length. False if it has none.
bool collide(Stage& stage, Pair& pair, double slice, double time = 0);

/// The narrow phase of an island.
class Touches {
public:
    explicit Touches(Workspace& work) : work_(work) {}

    /// Finds the points of all pairs for a slice of this length, or only of those that are not current.
    void find(double slice, bool keepsCurrent = false);
    /// Brings the workspace's lists up to date with the contacts.
    void list();
    /// Takes those that lie under the surface of a flush neighbour off the list of the touching.
    void burySeams();

private:
    /// One end of a contact, among those of a body.
    struct Side {
        Pair* pair = nullptr;
        bool isSecond = true;
        std::uint32_t next = none;
    };

    bool isBuried(const Side& side, const Side& cover) const;

    Workspace& work_;

    std::vector<std::uint32_t> firstSide_;
    std::vector<Side> sides_;
};

} // namespace joule::contact
