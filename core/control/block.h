#pragma once

#include "core/scene/signal.h"
#include "core/scene/signal_source.h"

#include <memory>
#include <string_view>

namespace joule::control {

/// A sensor, a controller or a plant.
class Block {
public:
    Block() = default;
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    virtual ~Block() = default;

    /// Brings its channels up to date. It may be called often at one instant, and again from within a
    /// wire that it reads; so it reads all that it needs before it changes anything.
    virtual void update(double time) = 0;
    virtual void advance(double /*time*/, double /*step*/) {}
    virtual double nextEvent() const { return infinity; }
    /// Where it keeps a channel that its type declares.
    virtual const double& channel(std::string_view name) const = 0;
    /// Its `state`, with times counted from now.
    virtual Value save(double /*time*/) const { return {}; }
    virtual bool adjust(std::string_view /*property*/, double /*value*/) { return false; }
};

/// What a block is made from.
struct Setup {
    const Object& object;
    const Scene& scene;
    const IdIndex& ids;
    Inputs& inputs;

    const Signal& signal(std::string_view property) const { return inputs.of(object, property); }
    const Value& saved(std::string_view name) const { return object.value("state")[name]; }
};

/// Ticks at the start and then once a period, which is `dt` unless the property gives another.
class Sampler {
public:
    Sampler(const Setup& setup, std::string_view periodProperty);

    double period() const { return clock_.dt; }
    double next() const { return clock_.start + static_cast<double>(taken_) * clock_.dt; }
    /// Whether a time has come, within rounding.
    bool reached(double moment, double time) const { return time + clock_.tolerance(time) >= moment; }
    bool isDue(double time) const { return reached(next(), time); }
    void take() { ++taken_; }
    /// Adds its phase to a block's state.
    Value save(const Value& state, double time) const { return state.with("wait", next() - time); }

private:
    Clock clock_;
    std::int64_t taken_ = 0;
};

std::unique_ptr<Block> makeSensor(const Setup& setup);
std::unique_ptr<Block> makeProcess(const Setup& setup);
std::unique_ptr<Block> makePid(const Setup& setup);
std::unique_ptr<Block> makeThermostat(const Setup& setup);
std::unique_ptr<Block> makePwm(const Setup& setup);
std::unique_ptr<Block> makeSchedule(const Setup& setup);

} // namespace joule::control
