#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace joule {

/// A control loop, sampled at rising times. The spans are of one length; the last two may be empty.
struct LoopSeries {
    std::span<const double> times{};
    std::span<const double> measurement{};
    /// Left empty, the last measurement is taken for the target.
    std::span<const double> setpoint{};
    /// The controller's output, held from each sample to the next.
    std::span<const double> output{};
};

/// How a loop answered the step of its setpoint that is held longest, or its start if the setpoint never
/// jumps. Times count from that step. Shares are of its size: from the measurement then to the setpoint.
struct StepResponse {
    /// False if the size is lost in the noise. Then there is no rise, no overshoot and no settling.
    bool hasStep = false;
    double stepTime = 0;
    double initial = 0;
    double target = 0;
    /// From 10 to 90 %; none if it never gets there.
    std::optional<double> riseTime{};
    /// The furthest beyond the target, as a share; 0 if it stays short.
    double overshoot = 0;
    double peak = 0;
    double peakTime = 0;
    /// When it last enters ±2 % around the target. None, "not settled", unless it then stays there for
    /// the last tenth of the time.
    std::optional<double> settlingTime{};
    /// The mean of setpoint minus measurement over the last tenth of the time.
    double steadyError = 0;

    // Over the whole series.
    /// ∫|setpoint − measurement| dt.
    double integralAbsoluteError = 0;
    /// How often the output goes on or off: leaves or returns to zero.
    std::size_t switches = 0;
    /// ∫|output| dt, s. Times the rated power of an electric radiator, it is the energy used.
    double effort = 0;
};

/// All zero for fewer than two samples.
StepResponse stepResponse(const LoopSeries& loop);

} // namespace joule
