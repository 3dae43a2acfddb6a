#include "core/scene/signal_source.h"

#include "core/math/portable.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>

namespace joule {

Clock Clock::of(const Scene& scene) {
    return {.start = scene.settings.number("start_time"), .dt = scene.settings.number("dt")};
}

double Clock::tolerance(double time) const {
    return std::max(1e-11 * dt,
                    8 * std::numeric_limits<double>::epsilon() * std::max(std::abs(time), std::abs(start)));
}

std::int64_t Clock::stepsUntil(double time) const {
    return static_cast<std::int64_t>(std::floor((time - start + tolerance(time)) / dt));
}

Signal::Source::Source(std::string object, std::string path, const Record& form, Series series,
                       const Scene& scene, std::vector<const Source*>& asking)
    : object_(std::move(object)), path_(std::move(path)), clock_(Clock::of(scene)),
      series_(std::move(series)), interpolates_(!form.has("steps")), repeat_(form.number("repeat")),
      gain_(form.number("gain")), offset_(form.number("offset")), channel_(form.text("channel")),
      asking_(asking), random_(scene.seed(), fmt::format("{}.{}.noise", object_, path_)),
      deviation_(form.number("noise")),
      memory_(form.has("noise_time") ? portable::exp(-clock_.dt / form.number("noise_time")) : 0) {
    if (form.has("sine")) {
        const Record sine = form.record("sine");
        amplitude_ = sine.number("amplitude");
        angularFrequency_ = 2 * pi / sine.number("period");
        phase_ = sine.number("phase");
    }
    if (form.has("formula")) {
        formula_ = std::make_shared<SceneFormula>(
            form.text("formula"), scene, FormulaScope::of(*findProperty(form.declared(), "formula")));
        channel_ = formula_->channels().empty() ? "" : form.text("formula");
    }
    if (series_.times.empty()) {
        series_ = {.times = {0},
                   .values = {form.has("sine") ? form.record("sine").number("mean") : form.number("value")}};
    }
    if (repeat_ > 0 && scene.settings.number("duration") / repeat_ > limits::steps / 100) {
        throw InputError(object_, path_ + ".repeat", "is too short for the duration");
    }
    moveTo(clock_.start);
}

bool Signal::Source::isConstant() const {
    return series_.times.size() == 1 && amplitude_ == 0 && deviation_ == 0 && channel_.empty() &&
           !(formula_ && formula_->usesVariable());
}

void Signal::Source::connect(const std::function<Probe(const std::string&)>& findProbe) {
    if (formula_) {
        formula_->connect(findProbe);
        probe_ = [this] {
            formula_->readChannels();
            return 0.0;
        };
    } else if (isWire()) {
        probe_ = findProbe(channel_);
    }
}

void Signal::Source::moveTo(double time) {
    stale_ = isWire();
    instant_ = time;
    const double justAfter = time + clock_.tolerance(time);
    if (justAfter >= nextBreak_) {
        choosePiece(justAfter);
    }
    if (deviation_ > 0) {
        drawNoise(time);
    }
}

void Signal::Source::choosePiece(double time) {
    const bool repeats = repeat_ > 0 && (series_.times.size() > 1 || amplitude_ != 0 ||
                                         (formula_ && formula_->usesVariable()));
    cycleStart_ = repeats ? std::floor(time / repeat_) * repeat_ : 0;
    const auto& [times, values] = series_;
    const std::size_t next = std::ranges::upper_bound(times, time - cycleStart_) - times.begin();
    const std::size_t last = std::max<std::size_t>(next, 1) - 1;
    const bool isBetween = next > 0 && next < times.size();
    pieceStart_ = cycleStart_ + times[last];
    level_ = values[last];
    slope_ = interpolates_ && isBetween ? (values[next] - level_) / (times[next] - times[last]) : 0;
    nextBreak_ = std::min(next < times.size() && times.size() > 1 ? cycleStart_ + times[next] : infinity,
                          repeats ? cycleStart_ + repeat_ : infinity);
}

void Signal::Source::drawNoise(double time) {
    // The draw follows from the step's number, so neither output times nor a restart change it.
    const std::int64_t step = clock_.stepsUntil(time) + std::llround(clock_.start / clock_.dt);
    if (step != noiseStep_) {
        const double draw = random_.branch(step).normal(0, deviation_);
        noise_ = noiseStep_ ? memory_ * noise_ + std::sqrt(1 - square(memory_)) * draw : draw;
        noiseStep_ = step;
    }
}

void Signal::Source::hold(double value) {
    series_ = {.times = {0}, .values = {value}};
    channel_.clear();
    formula_.reset();
    stale_ = false;
    gain_ = 1;
    offset_ = amplitude_ = wired_ = deviation_ = noise_ = 0;
    choosePiece(0);
}

void Signal::Source::readWire() {
    if (!probe_) {
        throw std::logic_error(fmt::format("{}.{} was read before it was connected", object_, path_));
    }
    if (const auto again = std::ranges::find(asking_, this); again != asking_.end()) {
        std::string loop;
        for (auto wire = again; wire != asking_.end(); ++wire) {
            loop += fmt::format("{}{}.{} reads {}", loop.empty() ? "" : ", ", (*wire)->object_,
                                (*wire)->path_, (*wire)->channel_);
        }
        throw InputError(
            object_, path_,
            fmt::format("a loop of wires with nothing to delay it: {}; give a sensor in it a lag or a delay",
                        loop));
    }
    asking_.push_back(this);
    try {
        // A row that is listed from its far end is read by recursion, which goes on on a fresh stack.
        const bool isDeep = asking_.size() % limits::wireChain == 0;
        wired_ = isDeep ? std::async(std::launch::async, probe_).get() : probe_();
    } catch (...) {
        asking_.pop_back();
        throw;
    }
    asking_.pop_back();
    stale_ = false;
}

double Signal::Source::formulaAt(double time) {
    // A jump at either end of the step lies outside it, so the time is taken from just within.
    const double nudge = formula_->formula().jumps() ? clock_.tolerance(time) : 0;
    const double value = formula_->at(std::max(time - nudge, std::min(instant_, time) + nudge) - cycleStart_);
    if (!(std::abs(value) <= limits::magnitude)) {
        throw InputError(object_, path_,
                         fmt::format("{} {} at t = {:.6g} s", inQuotes(formula_->formula().text()),
                                     std::isnan(value) ? "has no value" : "is beyond all bounds", time));
    }
    return value;
}

double Signal::Source::at(double time) {
    if (stale_) {
        readWire();
    }
    const double wave =
        amplitude_ == 0 ? 0 : amplitude_ * std::sin(angularFrequency_ * (time - cycleStart_) + phase_);
    const double wired = formula_ ? formulaAt(time) : wired_;
    return gain_ * (level_ + slope_ * (time - pieceStart_) + wave + wired) + offset_ + noise_;
}

double Signal::Source::mean(double from, double to) {
    const double middle = (from + to) / 2;
    if (formula_ && formula_->usesVariable()) { // Gauss-Legendre, exact up to the fifth degree
        const double reach = std::sqrt(0.6) * (to - from) / 2;
        return (5 * at(middle - reach) + 8 * at(middle) + 5 * at(middle + reach)) / 18;
    }
    const double half = angularFrequency_ * (to - from) / 2;
    if (amplitude_ == 0 || half == 0) {
        return at(middle);
    }
    // A sine's mean is its value in the middle times sinc of half the angle.
    const double wave = amplitude_ * std::sin(angularFrequency_ * (middle - cycleStart_) + phase_);
    return at(middle) + gain_ * wave * (std::sin(half) / half - 1);
}

} // namespace joule
