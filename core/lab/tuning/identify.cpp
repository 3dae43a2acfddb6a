#include "core/lab/tuning/identify.h"

#include "core/lab/plots/readable.h"
#include "core/lab/simulation.h"
#include "core/lab/tuning/reaction_curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>

namespace joule::tuning {
namespace {

/// What both tests need to know of the scene.
struct Bench {
    Bench(const Scene& given, const TuningRequest& request, const Engines& available)
        : scene(given), engines(available), controller(request.controller), dt(scene.settings.number("dt")) {
        const Object& pid = *scene.find(controller);
        const double min = pid.number("min");
        const double max = pid.number("max");
        rest = min < 0 && max > 0 ? 0 : min + 0.35 * (max - min);
        const double room = std::min(rest - min, max - rest);
        amplitude = request.amplitude.value_or(std::min({0.3 * (max - min), room, 1e4}));
        if (!(amplitude > 0 && amplitude <= room)) {
            throw InputError(
                controller, "max",
                fmt::format("the limits let a test move the output by no more than {:.3g}", room));
        }
        sampleTime = pid.has("sample_time") ? pid.number("sample_time") : dt;
        grain = std::max(dt, sampleTime);
        for (Object& object : scene.objects) {
            prepare(object);
        }
        const double duration = scene.settings.number("duration");
        timeLimit = request.timeLimit.value_or(std::min(std::max(16 * duration, 2000 * grain), 1e6 * dt));
    }

    void prepare(Object& object) {
        if (object.is("sensor")) {
            // Noise cancels between the two runs, but rounding does not.
            object.set("resolution", {});
        } else if (object.is("pwm") && object.value("input")["channel"].text() == controller + ".output") {
            grain = std::max(grain, object.number("period"));
        }
    }

    Scene heldAt(double output) const {
        Scene held = scene;
        held.find(controller)
            ->set("enabled", {})
            .set("manual", 1)
            .set("manual_output", output)
            .set("state", {});
        return held;
    }

    [[noreturn]] void giveUp(const std::string& cause) const {
        throw InputError(controller, "", "cannot be tuned: " + cause);
    }

    Scene scene;
    const Engines& engines;
    std::string controller;
    double dt;
    double rest = 0;
    double amplitude = 0;
    double sampleTime = 0;
    /// The longest period at which anything in the loop acts, s.
    double grain = 0;
    double timeLimit = 0;
};

/// The two runs, in step.
class Twins {
public:
    explicit Twins(const Bench& bench)
        : bench_(bench), steady_(bench.heldAt(bench.rest), bench.engines),
          moved_(bench.heldAt(bench.rest + bench.amplitude), bench.engines),
          steadyReading_(steady_.probe(bench.controller + ".measurement")),
          movedReading_(moved_.probe(bench.controller + ".measurement")),
          output_(moved_.probe(bench.controller + ".output")) {}

    double elapsed() const { return steady_.time() - steady_.startTime(); }
    /// Both for each unit of the amplitude.
    double response() const { return (movedReading_() - steadyReading_()) / bench_.amplitude; }
    double push() const { return (output_() - bench_.rest) / bench_.amplitude; }

    void setPush(double push) {
        moved_.adjust(bench_.controller + ".manual_output", bench_.rest + push * bench_.amplitude);
    }

    void step(const Tick& tick) {
        const double time = steady_.startTime() + static_cast<double>(++steps_) * bench_.dt;
        steady_.advanceTo(time);
        moved_.advanceTo(time);
        tick(std::min(elapsed() / bench_.timeLimit, 1.0));
    }

private:
    const Bench& bench_;
    Simulation steady_;
    Simulation moved_;
    Probe steadyReading_;
    Probe movedReading_;
    Probe output_;
    std::int64_t steps_ = 0;
};

ReactionCurve stepTest(const Bench& bench, const Tick& tick) {
    // Means over a whole pulse or sample, whose ripple would otherwise pass for the slope.
    const double stepsEach = std::round(bench.grain / bench.dt);
    ReactionCurve curve{.interval = stepsEach * bench.dt};
    if (bench.timeLimit < 16 * curve.interval) {
        bench.giveUp("the time limit holds fewer than 16 samples");
    }
    Twins twins(bench);
    for (std::size_t nextLook = 64; twins.elapsed() < bench.timeLimit;) {
        double sum = 0;
        for (std::int64_t step = 0; step < std::llround(stepsEach); ++step) {
            const double before = twins.response();
            twins.step(tick);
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
Swing nextSwing(Twins& twins, const Bench& bench, double direction, const Tick& tick) {
    constexpr int cycles = 4;
    std::vector<std::pair<double, double>> samples;
    double push = 1;
    for (int switches = 0; switches < 2 * cycles;) {
        if (twins.elapsed() >= bench.timeLimit) {
            bench.giveUp("the relay test found no steady oscillation within the time limit");
        }
        twins.step(tick);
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
    return {.period = 2 * pi / turn * bench.dt, .gain = direction * response / input};
}

/// The lag and delay that give the relay's oscillation, with the static gain of the step test.
PlantModel relayTest(const Bench& bench, const PlantModel& stepped, const Tick& tick) {
    const double direction = std::copysign(1.0, stepped.slope);
    Twins twins(bench);
    Swing swing;
    for (double before = infinity;
         !(std::abs(std::abs(swing.gain) - before) < 0.03 * std::abs(swing.gain));) {
        before = std::abs(swing.gain);
        swing = nextSwing(twins, bench, direction, tick);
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

} // namespace

PlantModel identify(const Scene& scene, const TuningRequest& request, const Engines& engines,
                    const Tick& tick, std::vector<std::string>& notes) {
    const Bench bench(scene, request, engines);
    const ReactionCurve curve = stepTest(bench, tick);
    const std::string span = readable(curve.duration(), "s");
    if (std::ranges::all_of(curve.means, [](double mean) { return std::abs(mean) < 1e-12; })) {
        bench.giveUp(fmt::format("its measurement did not answer its output within {}; check that the output "
                                 "is wired to something that moves what it measures",
                                 span));
    }
    if (curve.accelerates()) {
        bench.giveUp(fmt::format("after {} its measurement still moves ever faster, as that of a free mass "
                                 "or an unstable plant does, and these rules do not hold for those",
                                 span));
    }
    PlantModel plant = curve.model();
    if (request.test == TuningTest::Relay) {
        plant = relayTest(bench, plant, tick);
    } else if (curve.rings()) {
        bench.giveUp("its step response swings far beyond its final value, so a lag and a delay do not "
                     "describe it; try the relay test");
    } else {
        plant.delay += bench.sampleTime / 2;
    }
    if (!curve.hasSettled() && std::isfinite(plant.timeConstant)) {
        notes.push_back(
            fmt::format("The response had not settled after {}, so the gain is an estimate.", span));
    }
    if (!(plant.delay >= 2 * bench.grain)) {
        plant.delay = 2 * bench.grain;
        notes.emplace_back(
            "The plant has next to no dead time, so two samples stand in for it. The gains are "
            "high; check that the sensor has the lag and the delay of a real one.");
    }
    return plant;
}

} // namespace joule::tuning
