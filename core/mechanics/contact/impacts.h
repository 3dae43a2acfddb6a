#pragma once

#include "core/mechanics/contact/sleep.h"
#include "core/mechanics/contact/solver/direct_solver.h"
#include "core/mechanics/contact/tally.h"

#include <vector>

namespace joule::contact {

/// Finds the bounces within a slice and resolves them pair by pair, each at its own moment.
///
/// A body that bounces is then set back to where it would have had to start in order to fly that way
/// unhindered. The solver thus never sees the bounce, and its flight ends in the right place.
class Impacts {
public:
    Impacts(Stage& stage, Sleep& sleep, Tally& tally);

    void beginSlice(double time);
    /// Returns the bodies whose velocity has changed. Their new paths may lead to further contacts, which
    /// another call then deals with.
    std::span<const SolidIndex> resolve();
    /// Keeps the solver from stopping a point whose bounce has been missed by a hair; it comes next slice.
    void spareLateBounces();
    /// Bounces between two bodies in this slice.
    std::uint32_t hits() const { return hits_; }

private:
    struct Event {
        double time = 0;
        SolidIndex a = 0;
        SolidIndex b = 0;
        /// The sum of their counts of changes when it was foreseen.
        std::uint32_t changes = 0;

        auto operator<=>(const Event&) const = default;
    };

    /// A candidate pair or a link at a body.
    struct Edge {
        std::uint32_t next = none;
        const Candidate* pair = nullptr;
        const Link* link = nullptr;
    };

    void foresee(SolidIndex a, SolidIndex b, const Contact* known, double from);
    void foreseeAround(SolidIndex body, double from);
    void connect();
    bool passesOn(const Edge& edge) const;
    void gather(const Event& event);
    void build(const Contact& contact, double frictionLimit);
    Vec3 apply(double scale);
    void bounce(const Event& event);

    Stage& stage_;
    Sleep& sleep_;
    Tally& tally_;
    double time_ = 0;
    std::uint32_t hits_ = 0;
    /// A body that is squeezed would bounce without end. Beyond this, the solver stops things inelastically.
    std::ptrdiff_t budget_ = 0;
    bool first_ = true;
    std::vector<Event> events_;
    std::vector<std::uint32_t> changes_;
    std::vector<std::uint32_t> firstEdge_;
    std::vector<Edge> edges_;
    /// The bodies that feel the present impact, and what connects them.
    std::vector<SolidIndex> involved_;
    std::vector<Edge> carriers_;
    std::vector<SolidIndex> struck_;
    std::vector<Motion> means_;
    System system_;
    DirectSolver solver_;
};

} // namespace joule::contact
