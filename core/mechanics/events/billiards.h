#pragma once

#include "core/mechanics/events/arena.h"
#include "core/mechanics/events/calendar.h"
#include "core/mechanics/measures.h"

namespace joule::events {

/// Takes balls from one event to the next. Where it is stopped in between changes nothing that follows.
class Billiards {
public:
    Billiards(World& world, double time);

    double time() const { return epoch_ + now_; }
    /// Throws Handover, and is then valid at that time.
    void runTo(double time);
    /// Writes positions, velocities and the ledger.
    void publish();

    double deepestOverlap();
    double meanFreePath() const;
    /// Says what a ball is stuck in, if it was placed by hand and clearly overlaps something.
    std::optional<std::string> findBadStart();

    /// Those of the last `runTo`. They are summed only once someone has asked.
    const ContactSums& impulses() {
        sumsImpulses_ = true;
        return impulses_;
    }

private:
    /// Sums along the paths flown.
    struct Travel {
        double distance = 0;
        /// ∫ m·v² dt
        double virial = 0;
    };

    /// Sets all clocks to zero, which keeps times precise, and fits the cells and the calendar anew.
    void restart();
    void checkProgress(double remaining) const;

    void fetchAhead();
    void handle(Id ball);

    void replan(Id ball, Side crossed = allSides) {
        calendar_.schedule(ball, arena_.plan(ball, now_, crossed));
    }
    Travel travelOf(Id ball) const;
    Flight& bringUpToDate(Id ball);
    void collide(Id first, Id second);
    /// Off a solid or a ground, or for `nobody` a wall.
    void bounce(Id ball, Id other);
    void bookShift(Id ball, const Vec3& shift);
    std::string nameOf(Id id) const;

    World& world_;
    Vec3 gravity_;
    bool hasGravity_;
    bool isPeriodic_;
    /// 1 along each axis that balls can move along.
    Vec3 freedom_;
    double dt_;
    Arena arena_;
    Calendar calendar_;
    /// The scene's time at which the clocks read zero.
    double epoch_;
    double now_ = 0;
    std::uint64_t effortBudget_ = 0;

    /// Of the flights that have ended; the virial holds the collisions too.
    Travel travel_;
    /// Flights that a body has ended.
    std::uint64_t freePaths_ = 0;
    std::uint64_t impactsSinceRestart_ = 0;
    double distanceAtRestart_ = 0;
    Id lastHit_ = 0;
    bool sumsImpulses_ = false;
    ContactSums impulses_;
    std::vector<double> firstTimes_;
};

} // namespace joule::events
