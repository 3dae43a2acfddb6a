#pragma once

#include "core/control/step_response.h"
#include "core/lab/tuning/rules.h"
#include "core/mechanics/engine.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace joule {

enum class TuningTest : std::uint8_t { Step, Relay };

struct TuningRequest {
    /// The id of a `pid`; it may be empty if the scene has only one.
    std::string controller{};
    TuningTest test = TuningTest::Step;
    /// PID rather than PI.
    bool withDerivative = false;
    /// By how much the test moves the output; by default 30 % of its range.
    std::optional<double> amplitude{};
    /// How long a test may run; by default 16 times the scene's duration, within a million steps.
    std::optional<double> timeLimit{};
};

/// The scene's run under one tuning.
struct Trial {
    Tuning tuning{};
    std::vector<double> times{};
    std::vector<double> measurement{};
    std::vector<double> setpoint{};
    std::vector<double> output{};
    /// None if the run diverged.
    std::optional<StepResponse> response{};
};

struct TuningResult {
    std::string controller{};
    Dimension measured = dim::none;
    PlantModel plant{};
    /// The controller as it is, then Ziegler-Nichols, SIMC and AMIGO.
    std::vector<Trial> trials{};
    /// What to know before trusting the figures.
    std::vector<std::string> notes{};
};

/// Is told the share of the work that is done; false cancels.
using TuningProgress = std::function<bool(double share)>;

/// Tests the plant of the scene's first lane and tries each rule on it. Nothing if it was cancelled.
/// Throws InputError with the reason where the plant cannot be tuned this way.
std::optional<TuningResult> tune(const Scene& scene, const TuningRequest& request,
                                 const Engines& engines = {}, const TuningProgress& progress = {});

/// Adds a lane for each rule, in place of those that an earlier tuning added.
void offerAsLanes(Scene& scene, const TuningResult& result);
/// Makes a tuning the controller's own, and removes the lanes that offered the rules.
void adoptTuning(Scene& scene, const TuningResult& result, const Tuning& tuning);

} // namespace joule
