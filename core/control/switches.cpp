// The blocks whose output is on or off.
#include "core/control/block.h"

#include <algorithm>

namespace joule::control {
namespace {

/// An output of 0 or 1 that counts its changes.
struct Relay {
    explicit Relay(const Setup& setup)
        : minOn(setup.object.number("min_on")), minOff(setup.object.number("min_off")),
          output(setup.saved("output").flag() ? 1 : 0), switches(setup.saved("switches").number()) {}

    bool isOn() const { return output != 0; }

    /// Whether that was a change.
    bool set(bool on) {
        const bool changes = on != isOn();
        output = on ? 1 : 0;
        switches += changes ? 1 : 0;
        return changes;
    }

    Value save() const { return Value::Map{{"output", output}, {"switches", switches}}; }

    double minOn;
    double minOff;
    double output;
    double switches;
};

class Thermostat final : public Block {
public:
    explicit Thermostat(const Setup& setup)
        : relay_(setup), sampler_(setup, "sample_time"), setpointInput_(setup.signal("setpoint")),
          measureInput_(setup.signal("measure")), enabledInput_(setup.signal("enabled")),
          hysteresis_(setup.object.number("hysteresis")), cools_(setup.object.text("action") == "cool"),
          lockedUntil_(setup.scene.settings.number("start_time") + setup.saved("locked").number()),
          setpoint_(setup.saved("setpoint").number()), measurement_(setup.saved("measurement").number()),
          error_(setpoint_ - measurement_) {}

    void update(double time) override {
        if (!sampler_.isDue(time)) {
            return;
        }
        const double setpoint = setpointInput_.at(time);
        const double measurement = measureInput_.at(time);
        const bool isEnabled = enabledInput_.at(time) >= 0.5;
        if (!sampler_.isDue(time)) {
            return;
        }
        sampler_.take();
        setpoint_ = setpoint;
        measurement_ = measurement;
        error_ = setpoint - measurement;
        const double need = cools_ ? -error_ : error_;
        const bool wanted = need > (relay_.isOn() ? -hysteresis_ : hysteresis_) / 2;
        const bool allowed = sampler_.reached(lockedUntil_, time) ? wanted : relay_.isOn();
        if (relay_.set(isEnabled && allowed)) {
            lockedUntil_ = time + (relay_.isOn() ? relay_.minOn : relay_.minOff);
        }
    }

    double nextEvent() const override { return sampler_.next(); }

    const double& channel(std::string_view name) const override {
        if (name == "output" || name == "switches") {
            return name == "output" ? relay_.output : relay_.switches;
        }
        if (name == "error") {
            return error_;
        }
        return name == "setpoint" ? setpoint_ : measurement_;
    }

    Value save(double time) const override {
        return sampler_.save(relay_.save(), time)
            .with("locked", std::max(lockedUntil_ - time, 0.0))
            .with("setpoint", setpoint_)
            .with("measurement", measurement_);
    }

    bool adjust(std::string_view name, double value) override {
        if (name == "hysteresis") {
            hysteresis_ = value;
        } else if (name == "min_on" || name == "min_off") {
            (name == "min_on" ? relay_.minOn : relay_.minOff) = value;
        } else {
            return false;
        }
        return true;
    }

private:
    Relay relay_;
    Sampler sampler_;
    const Signal& setpointInput_;
    const Signal& measureInput_;
    const Signal& enabledInput_;
    double hysteresis_;
    bool cools_;
    double lockedUntil_;
    double setpoint_;
    double measurement_;
    double error_;
};

class Pwm final : public Block {
public:
    explicit Pwm(const Setup& setup)
        : relay_(setup), sampler_(setup, "period"), input_(setup.signal("input")),
          offAt_(setup.scene.settings.number("start_time") + setup.saved("on_for").number()),
          owed_(setup.saved("owed").number()) {}

    void update(double time) override {
        if (sampler_.isDue(time)) {
            const double duty = std::clamp(input_.at(time), 0.0, 1.0);
            if (sampler_.isDue(time)) {
                offAt_ = sampler_.next() + pulseFor(duty);
                sampler_.take();
            }
        }
        relay_.set(!sampler_.reached(offAt_, time));
    }

    double nextEvent() const override { return std::min(sampler_.next(), relay_.isOn() ? offAt_ : infinity); }

    const double& channel(std::string_view name) const override {
        return name == "output" ? relay_.output : relay_.switches;
    }

    Value save(double time) const override {
        return sampler_.save(relay_.save(), time)
            .with("on_for", std::max(offAt_ - time, 0.0))
            .with("owed", owed_);
    }

private:
    /// A pulse or a pause that would be too short is left out and made up for later, so the mean is kept.
    double pulseFor(double duty) {
        const double period = sampler_.period();
        const double wanted = duty * period + owed_;
        double pulse = std::clamp(wanted, 0.0, period);
        if (pulse < relay_.minOn || duty == 0) {
            pulse = 0;
        }
        if (duty == 1 || (pulse > 0 && period - pulse < relay_.minOff)) {
            pulse = period;
        }
        owed_ = wanted - pulse;
        return pulse;
    }

    Relay relay_;
    Sampler sampler_;
    const Signal& input_;
    double offAt_;
    /// On-time that is still due, s.
    double owed_;
};

} // namespace

std::unique_ptr<Block> makeThermostat(const Setup& setup) { return std::make_unique<Thermostat>(setup); }
std::unique_ptr<Block> makePwm(const Setup& setup) { return std::make_unique<Pwm>(setup); }

} // namespace joule::control
