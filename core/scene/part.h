#pragma once

#include "core/scene/channel.h"
#include "core/scene/frame.h"

#include <string_view>

namespace joule {

/// Mechanics, heat or control within a simulation, which knows no more of them than this.
///
/// At each instant, the first included, signals move on and every part settles; then channels are read.
/// Each part then advances over the same step, which ends no later than any part's next event.
class Part {
public:
    Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    /// Brings outputs up to date with the inputs. A wire may ask a probe before this is called.
    virtual void settle(double /*time*/) {}
    /// The next time after the present at which it must settle, such as a controller's sample.
    virtual double nextEvent() const { return infinity; }
    /// Throws Divergence.
    virtual void advance(double time, double step) = 0;

    /// Empty if the channel is not this part's, or if its engine cannot measure it.
    virtual Probe probe(const Channel& channel) = 0;
    virtual void describe(Frame& /*frame*/) {}
    /// Writes what a new run needs to carry on from here into a copy of the resolved scene.
    virtual void saveState(Scene& scene) = 0;
    /// Changes a number, such as a gain, while the run goes on; false if it cannot.
    virtual bool adjust(ObjectIndex /*object*/, std::string_view /*property*/, double /*value*/) {
        return false;
    }
};

} // namespace joule
