#pragma once

#include "core/mechanics/events/grid.h"

namespace joule::events {

/// What a ball is due to do next.
enum class Next : std::uint8_t { Impact, Wall, Crossing };

struct alignas(64) Plan {
    /// The earliest impact that it has found with a ball, solid or ground.
    double impactTime = infinity;
    Id partner = nobody;
    /// By the arena's count of turns: when that was found, and when the ball's own path last changed.
    std::uint32_t foundAt = 0;
    std::uint32_t turnedAt = 0;
    Next next = Next::Impact;
    /// Of the wall or the crossing.
    Side side = 0;
    Coordinates at{0};
    std::uint32_t cell = 0;
    BodyIndex body = noBody;
    double mass = 1;
};

struct Overlap {
    double depth = 0;
    /// `nobody` for the bounds.
    Id other = nobody;
};

/// The balls, all that they can hit, and the search for what each hits first.
class Arena {
public:
    Arena(const Model& model, std::span<const BodyState> states);

    /// Each ball that can move, in no lasting order.
    LargeArray<Flight> flights;
    LargeArray<Plan> plans;

    Id ballCount() const { return static_cast<Id>(flights.size()); }
    const Solid* solid(Id id) const;
    const Ground* ground(Id id) const;
    /// Of a ball or a solid.
    BodyIndex bodyOf(Id id) const;
    /// The shortest of the offsets that periodic bounds make equal.
    Vec3 nearestImage(const Vec3& offset) const { return isPeriodic_ ? wrap(offset) : offset; }
    /// The same for a position: the one within the bounds.
    Vec3 withinBounds(const Vec3& position) const;

    /// Lays out new cells, and numbers the balls by them so that neighbours are close in memory.
    /// All flights are at one time.
    void regrid();
    /// Moves a ball into the cell that it planned to enter; returns the shift, if it wraps around.
    Vec3 cross(Id ball);

    /// Fills in a ball's plan and returns its time. After a crossing, given as its side, the impact that
    /// is already known stands, and only the cells that have come near are searched.
    double plan(Id ball, double now, Side crossed = allSides);
    /// To be called whenever a ball's path changes.
    void noteTurn(Id ball) { plans[ball].turnedAt = ++turns_; }
    /// Whether the partner has turned since the impact was found, which calls it off.
    bool isStale(const Plan& plan) const {
        return plan.partner < ballCount() && plans[plan.partner].turnedAt > plan.foundAt;
    }
    Overlap deepestOverlap(Id ball, double now);

    // Start to load what a ball's next event will read. Each stage needs what the one before it has loaded.
    void fetchBall(Id ball) const {
        __builtin_prefetch(&flights[ball]);
        __builtin_prefetch(&plans[ball]);
    }
    void fetchPartner(Id ball) const;
    void fetchCells(Id ball) const;
    void fetchNeighbours(Id ball);

    /// Grows with the pairs tried since `regrid`.
    std::uint64_t effort() const { return effort_; }
    /// About what `regrid` costs, in the same unit.
    std::uint64_t regridEffort() const {
        return 30 * flights.size() + grid_.cellCount() + 4 * grid_.stayCount();
    }

private:
    /// A guest's last sighting, so that one search tries it once.
    struct Sighting {
        std::uint64_t search = 0;
        Coordinates image{0};
    };

    bool isGuest(const Flight& ball) const { return ball.radius > grid_.shape().residentRadius; }
    Vec3 wrap(const Vec3& offset) const;
    /// Calls `visit(cell, side)` for each search that a ball's next event will make.
    template <class Visit>
    void forEachComingSearch(Id ball, Visit visit) const;
    void enter(Id ball);
    void leave(Id ball);

    /// Calls `visit(ids, self)` with residents, and `visitGuest(id, self)`, where `self` is the ball moved
    /// to the periodic image that is near them.
    template <class VisitResidents, class VisitGuest>
    void forEachNeighbour(Id ball, const Flight& self, Side crossed, VisitResidents visit,
                          VisitGuest visitGuest);
    double planExit(const Flight& self, Plan& plan) const;
    void tryBalls(Id ball, const Flight& self, std::span<Id> others);

    const Model& model_;
    Vec3 gravity_;
    bool hasGravity_;
    bool isPeriodic_;
    /// Particles pass through each other, so if there is nothing else they need no cells of their own.
    bool ballsMeet_ = false;
    /// Zero along an axis that is not periodic.
    Vec3 period_{0};
    /// For each side, the distance to the wall along its outward direction.
    std::array<double, 6> walls_{};
    std::vector<Solid> solids_;
    std::vector<BodyIndex> solidBodies_;
    Grid grid_;
    std::uint64_t effort_ = 0;
    std::uint32_t turns_ = 0;
    std::uint64_t searches_ = 0;
    std::vector<Sighting> sightings_;
    std::vector<Id> nearby_;
    std::vector<std::uint32_t> ranks_;
};

} // namespace joule::events
