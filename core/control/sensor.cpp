#include "core/control/response.h"
#include "core/math/random.h"

#include <cmath>

namespace joule::control {
namespace {

/// The `temperature` that the measured object starts with, or 0.
double declaredStart(const Setup& setup) {
    const auto [source, quantity] = wiredTo(setup.object.value("measures"), setup);
    return source != nullptr && quantity == "temperature" ? source->value("temperature").number() : 0;
}

class Sensor final : public Block {
public:
    explicit Sensor(const Setup& setup)
        : input_(setup.signal("measures")), response_(setup, "measures", {setup.object.number("lag")}),
          clock_(Clock::of(setup.scene)), random_(setup.scene.seed(), setup.object.id + ".noise"),
          noise_(setup.object.number("noise")), resolution_(setup.object.number("resolution")),
          declaredStart_(declaredStart(setup)), reading_(setup.saved("reading").number()) {
        if (setup.object.has("sample_time")) {
            sampler_.emplace(setup, "sample_time");
        }
    }

    void update(double time) override {
        if (!response_.hasStarted()) {
            start(time);
        }
        const double value = response_.at(time);
        if (!sampler_) {
            show(value, clock_.stepsUntil(time) + std::llround(clock_.start / clock_.dt));
        } else if (sampler_->isDue(time)) {
            show(value, std::llround(sampler_->next() / sampler_->period() + 0.25));
            sampler_->take();
        }
    }

    void advance(double time, double step) override { response_.advance(time, step); }
    double nextEvent() const override { return sampler_ ? sampler_->next() : infinity; }
    const double& channel(std::string_view /*name*/) const override { return reading_; }

    Value save(double time) const override {
        const Value state = response_.save(time);
        return sampler_ ? sampler_->save(state, time).with("reading", reading_) : state;
    }

    bool adjust(std::string_view name, double value) override {
        if (name != "noise" && name != "resolution") {
            return false;
        }
        (name == "noise" ? noise_ : resolution_) = value;
        return true;
    }

private:
    /// It starts at what it measures, unless that depends at once on its own reading.
    void start(double time) {
        double first = declaredStart_;
        try {
            first = input_.at(time);
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): any other loop is met again at once
        }
        if (!response_.hasStarted()) {
            response_.startAt(first);
        }
    }

    /// The noise follows from the sample's number, so neither output times nor a restart change it.
    void show(double value, std::int64_t sample) {
        if (noise_ > 0) {
            value += random_.branch(sample).normal(0, noise_);
        }
        const double steps = resolution_ > 0 ? std::round(value / resolution_) : infinity;
        reading_ = std::isfinite(steps) ? steps * resolution_ : value;
    }

    const Signal& input_;
    Response response_;
    std::optional<Sampler> sampler_;
    Clock clock_;
    Random random_;
    double noise_;
    double resolution_;
    double declaredStart_;
    double reading_;
};

} // namespace

std::unique_ptr<Block> makeSensor(const Setup& setup) { return std::make_unique<Sensor>(setup); }

} // namespace joule::control
