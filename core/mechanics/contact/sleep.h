#pragma once

#include "core/mechanics/contact/stage.h"

#include <vector>

namespace joule::contact {

/// Puts islands to sleep that rest on something immovable, and wakes them.
class Sleep {
public:
    explicit Sleep(Stage& stage);

    /// After a slice: lets those islands fall asleep that have been at rest for long enough.
    void settle(std::span<const Island> islands, double time);
    /// Wakes the bodies whose load has changed, and those at a motor that runs.
    void watchLoads();
    /// Wakes what is touched by something awake.
    void wakeTouched();
    void wake(SolidIndex body);
    /// Brings the stage's lists up to date with `wake` and `settle`. True if anything had changed.
    bool commit();

private:
    struct Rest {
        double time = 0;
        Motion load{};
        /// The next body of the ring that fell asleep together.
        SolidIndex next = none;
    };

    bool isSupported(const Island& island) const;

    Stage& stage_;
    std::vector<Rest> rests_;
    bool changed_ = false;
    bool anyAsleep_ = false;
};

} // namespace joule::contact
