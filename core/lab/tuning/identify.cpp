#include "core/lab/tuning/identify.h"

#include "core/lab/loop/bench.h"
#include "core/lab/plots/readable.h"
#include "core/lab/simulation.h"
#include "core/lab/tuning/reaction_curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>

namespace joule::tuning {
namespace {

/// What both tests need to know: they move the output between `rest` ± `amplitude`.
struct Plan {
    Plan(const LoopAnalysis& analysis, const TuningRequest& request, const Engines& available)
        : loop(analysis), engines(available), start(loop.atRest), dt(loop.atRest.settings.number("dt")),
          rest(request.output.value_or(loop.output)) {
        const auto [min, max] = loop.limits;
        if (!(rest > min && rest < max)) {
            giveUp(fmt::format("an output to test at must lie between its limits, {:g} and {:g}", min, max));
        }
        amplitude = request.amplitude.value_or(std::min(0.1 * roomAt(rest), 1e4));
        if (!(amplitude > 0 && amplitude <= (max - min) / 2)) {
            throw InputError(
                loop.controller, "max",
                fmt::format("the limits let a test move the output by no more than {:.3g}", (max - min) / 2));
        }
        rest = std::min(std::max(rest, min + amplitude), max - amplitude);
        const double duration = loop.atRest.settings.number("duration");
        timeLimit =
            request.timeLimit.value_or(std::min(std::max(16 * duration, 2000 * loop.grain), 1e6 * dt));
    }

    double roomAt(double output) const {
        return std::min(output - loop.limits.low, loop.limits.high - output);
    }
    Scene heldAt(double output) const { return joule::loop::heldAt(start, loop.controller, output); }

    [[noreturn]] void giveUp(const std::string& cause) const {
        throw InputError(loop.controller, "", "cannot be tuned: " + cause);
    }

    const LoopAnalysis& loop;
    const Engines& engines;
    Scene start;
    double dt;
    double rest;
    double amplitude = 0;
    double timeLimit = 0;
};

/// The two runs, in step.
class Twins {
public:
    explicit Twins(const Plan& plan)
        : plan_(plan), steady_(plan.heldAt(plan.rest), plan.engines),
          moved_(plan.heldAt(plan.rest + plan.amplitude), plan.engines),
          steadyReading_(steady_.probe(plan.loop.controller + ".measurement")),
          movedReading_(moved_.probe(plan.loop.controller + ".measurement")),
          output_(moved_.probe(plan.loop.controller + ".output")) {}

    double elapsed() const { return steady_.time() - steady_.startTime(); }
    /// Both for each unit of the amplitude.
    double response() const { return (movedReading_() - steadyReading_()) / plan_.amplitude; }
    double push() const { return (output_() - plan_.rest) / plan_.amplitude; }

    void setPush(double push) {
        moved_.adjust(plan_.loop.controller + ".manual_output", plan_.rest + push * plan_.amplitude);
    }

    void step(const Stage& stage) {
        const double time = steady_.startTime() + static_cast<double>(++steps_) * plan_.dt;
        steady_.advanceTo(time);
        moved_.advanceTo(time);
        stage.report(std::min(elapsed() / plan_.timeLimit, 1.0));
    }

private:
    const Plan& plan_;
    Simulation steady_;
    Simulation moved_;
    Probe steadyReading_;
    Probe movedReading_;
    Probe output_;
    std::int64_t steps_ = 0;
};

/// The scene once it has settled at the plan's output; as it is if it never does. The way there would
/// otherwise show in the answer of a plant that is not linear.
Scene settledScene(const Plan& plan, const Stage& stage) {
    Simulation held(plan.heldAt(plan.rest), plan.engines);
    const Probe reading = held.probe(plan.loop.controller + ".measurement");
    const double first = reading();
    ReactionCurve way{.interval = plan.dt};
    for (std::size_t nextLook = 64; way.duration() < plan.timeLimit;) {
        stage.report(way.duration() / plan.timeLimit);
        held.advanceTo(held.startTime() + way.duration() + plan.dt);
        way.means.push_back(reading() - first);
        if (way.means.size() == nextLook) {
            if (way.hasSettled()) {
                return held.saveState();
            }
            nextLook += nextLook / 4;
        }
    }
    return plan.start;
}

ReactionCurve stepTest(const Plan& plan, const Stage& stage) {
    // Means over a whole sample, whose stairs would otherwise pass for the slope.
    const double stepsEach = std::max(std::round(plan.loop.pid.sampleTime / plan.dt), 1.0);
    ReactionCurve curve{.interval = stepsEach * plan.dt};
    if (plan.timeLimit < 16 * curve.interval) {
        plan.giveUp("the time limit holds fewer than 16 samples");
    }
    Twins twins(plan);
    for (std::size_t nextLook = 64; twins.elapsed() < plan.timeLimit;) {
        double sum = 0;
        for (std::int64_t step = 0; step < std::llround(stepsEach); ++step) {
            const double before = twins.response();
            twins.step(stage);
            sum += (before + twins.response()) / 2;
        }
        curve.means.push_back(sum / stepsEach);
        if (curve.means.size() == nextLook) {
            if (curve.hasSettled()) {
                break;
            }
            nextLook += nextLook / 4;
        }
    }
    return curve;
}

/// The plant's response at the frequency of an oscillation.
struct Swing {
    double period = 0;
    std::complex<double> gain{};
};

/// Runs the relay for some whole cycles, and compares the first harmonics of input and response.
Swing nextSwing(Twins& twins, const Plan& plan, double direction, const Stage& stage) {
    constexpr int cycles = 4;
    std::vector<std::pair<double, double>> samples;
    double push = 1;
    for (int switches = 0; switches < 2 * cycles;) {
        if (twins.elapsed() >= plan.timeLimit) {
            plan.giveUp("the relay test found no steady oscillation within the time limit");
        }
        twins.step(stage);
        samples.emplace_back(twins.push(), twins.response());
        if (push * direction * twins.response() > 0) {
            twins.setPush(push = -push);
            ++switches;
        }
    }
    const double turn = 2 * pi * cycles / static_cast<double>(samples.size());
    std::complex<double> input;
    std::complex<double> response;
    for (std::size_t n = 0; n < samples.size(); ++n) {
        const std::complex<double> phasor = std::polar(1.0, -turn * static_cast<double>(n));
        input += samples[n].first * phasor;
        response += samples[n].second * phasor;
    }
    return {.period = 2 * pi / turn * plan.dt, .gain = direction * response / input};
}

/// The lag and delay that give the relay's oscillation, with the static gain of the step test.
PlantModel relayTest(const Plan& plan, const PlantModel& stepped, const Stage& stage) {
    const double direction = std::copysign(1.0, stepped.slope);
    Twins twins(plan);
    Swing swing;
    for (double before = infinity;
         !(std::abs(std::abs(swing.gain) - before) < 0.03 * std::abs(swing.gain));) {
        before = std::abs(swing.gain);
        swing = nextSwing(twins, plan, direction, stage);
    }
    const double frequency = 2 * pi / swing.period;
    const double magnitude = std::abs(swing.gain);
    const double lagTangent = std::sqrt(std::max(square(stepped.gain() / magnitude) - 1, 0.01));
    const double phaseLag = pi - std::arg(-swing.gain);
    return {.slope = direction * magnitude * frequency * std::sqrt(1 + 1 / square(lagTangent)),
            .timeConstant = lagTangent / frequency,
            .delay = (phaseLag - std::atan(lagTangent)) / frequency,
            .ultimate = PlantModel::Ultimate{.gain = direction / magnitude, .period = swing.period}};
}

/// Why a lag and a delay do not describe a step response; empty if they do.
std::string misfitOf(const ReactionCurve& curve, TuningTest test) {
    if (curve.accelerates()) {
        return fmt::format("after {} its measurement still moves ever faster, as that of a free mass or an "
                           "unstable plant does",
                           readable(curve.duration(), "s"));
    }
    return test == TuningTest::Step && curve.rings()
               ? "its step response swings far beyond its final value, which calls for the relay test"
               : "";
}

bool isSilent(const ReactionCurve& curve) {
    return std::ranges::all_of(curve.means, [](double mean) { return std::abs(mean) < 1e-12; });
}

/// The working range is where the output spends the scene's run. For an actuator that only goes one way, it
/// is at least from half to twice the usual effort.
Interval workingRange(const Plan& plan) {
    const auto [min, max] = plan.loop.limits;
    Interval range = plan.loop.outputs;
    if (min >= 0 || max <= 0) {
        const double off = min >= 0 ? min : max;
        const auto [less, more] = std::minmax({off + (plan.rest - off) / 2, off + (plan.rest - off) * 2});
        range = {.low = std::min(range.low, less), .high = std::max(range.high, more)};
    }
    const double margin = std::min(0.1 * (max - min), plan.roomAt(plan.rest) / 2);
    return {.low = std::clamp(range.low, min + margin, plan.rest),
            .high = std::clamp(range.high, plan.rest, max - margin)};
}

void compareGains(PlantTest& test, const Plan& plan, const Stage& stage, std::vector<std::string>& notes) {
    const bool integrates = std::isinf(test.model->timeConstant);
    const Interval range = workingRange(plan);
    test.gains = {{plan.rest, integrates ? test.model->slope : test.model->gain()}};
    for (const double output : {range.low, range.high}) {
        if (std::abs(output - plan.rest) < plan.amplitude) {
            continue;
        }
        Plan there = plan;
        there.rest = output;
        there.amplitude = std::min(plan.amplitude, 0.1 * plan.roomAt(output));
        const ReactionCurve curve = stepTest(there, stage.part(output == range.low ? 0 : 0.5, 0.5));
        if (!curve.accelerates()) {
            test.gains.emplace_back(output, integrates && !isSilent(curve) ? curve.model().slope
                                                                           : curve.finalValue());
        }
    }
    std::ranges::sort(test.gains);
    std::vector<std::string> parts;
    std::vector<double> sizes;
    for (const auto& [output, gain] : test.gains) {
        parts.push_back(fmt::format("{} at an output of {}", readable(gain, ""), readable(output, "")));
        sizes.push_back(std::abs(gain));
    }
    if (std::ranges::max(sizes) > 1.5 * std::ranges::min(sizes)) {
        notes.push_back(fmt::format("The gain changes much across the working range: {}. A tuning made here "
                                    "swings more where the gain is higher, and is slower where it is lower.",
                                    fmt::join(parts, ", ")));
    }
}

/// Gives the reason if the rules do not hold for this plant.
std::string findModel(PlantTest& test, Plan plan, TuningTest kind, const Stage& stage,
                      std::vector<std::string>& notes) {
    if (plan.loop.response && plantIsUnstable(*plan.loop.response)) {
        return "without feedback the plant runs away";
    }
    if (plan.rest != plan.loop.output) {
        plan.start = settledScene(plan, stage.part(0, 0.1));
    }
    const ReactionCurve curve = stepTest(plan, stage.part(0.1, 0.2));
    const std::string span = readable(curve.duration(), "s");
    if (isSilent(curve)) {
        plan.giveUp(fmt::format("its measurement did not answer a step of {:.3g} from {:.3g} within {}",
                                plan.amplitude, plan.rest, span));
    }
    if (std::string misfit = misfitOf(curve, kind); !misfit.empty()) {
        return misfit;
    }
    PlantModel plant = curve.model();
    if (kind == TuningTest::Relay) {
        plant = relayTest(plan, plant, stage.part(0.3, 0.1));
    } else {
        plant.delay += plan.loop.pid.sampleTime / 2;
    }
    if (!curve.hasSettled() && std::isfinite(plant.timeConstant)) {
        notes.push_back(
            fmt::format("The response had not settled after {}, so the gain is an estimate.", span));
    }
    if (!(plant.delay >= 2 * plan.loop.grain)) {
        plant.delay = 2 * plan.loop.grain;
        notes.emplace_back(
            "The plant has next to no dead time, so two samples stand in for it. The gains are "
            "high; check that the sensor has the lag and the delay of a real one.");
    }
    test.model = plant;
    compareGains(test, plan, stage.part(0.4, 0.6), notes);
    return {};
}

} // namespace

PlantTest identify(const LoopAnalysis& loop, const TuningRequest& request, const Engines& engines,
                   const Stage& stage, std::vector<std::string>& notes) {
    const Plan plan(loop, request, engines);
    PlantTest test{.output = plan.rest, .amplitude = plan.amplitude};
    std::string misfit;
    try {
        misfit = findModel(test, plan, request.test, stage, notes);
    } catch (const Divergence& divergence) {
        misfit = fmt::format("without feedback the scene diverges ({})", divergence.what());
    }
    if (!test.model && !loop.response) {
        plan.giveUp(misfit + ", and no gains were found that bring it to rest");
    }
    if (!test.model) {
        notes.push_back(fmt::format("The three rules do not hold for this plant: {}.", misfit));
    }
    return test;
}

} // namespace joule::tuning
