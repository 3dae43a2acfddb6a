#pragma once

#include "core/lab/experiment.h"
#include "core/mechanics/engine.h"

#include <optional>
#include <string>
#include <vector>

namespace joule {

struct CalibrationRequest {
    struct Match {
        std::string channel{};
        /// A file signal: `file`, `column` and whatever else settles how to read it.
        Value signal{};
    };

    /// The paths of the numbers to find. The search starts from their values in the scene.
    std::vector<std::string> free{};
    std::vector<Match> matches{};
    /// The share of the log's time, at its end, that is kept out of the fit to test it.
    double holdBack = 0;
};

/// What the scene's `calibration` asks for.
CalibrationRequest calibrationOf(const Scene& scene);
void setCalibration(Scene& scene, const CalibrationRequest& request);

struct Calibration {
    struct Estimate {
        std::string path{};
        Dimension dimension = dim::none;
        double start = 0;
        double value = 0;
        /// One standard error; infinite if the log says nothing of it.
        double deviation = infinity;
    };

    struct Comparison {
        std::string channel{};
        Dimension dimension = dim::none;
        std::vector<double> times{};
        std::vector<double> logged{};
        /// The scene at those times, as it was and as calibrated.
        std::vector<double> before{};
        std::vector<double> after{};
        /// Of the log minus the scene. The first two cover the rows that were fitted.
        double rmsBefore = 0;
        double rms = 0;
        std::optional<double> rmsHeldBack{};
    };

    std::vector<Estimate> estimates{};
    std::vector<Comparison> comparisons{};
    /// Rows after this time were held back.
    double fittedUntil = infinity;
    /// Over all fitted rows of all channels.
    double rms = 0;
    /// Groups of paths that the log cannot tell apart.
    std::vector<std::vector<std::string>> inseparable{};
    bool converged = false;
    /// What to know before trusting the figures.
    std::vector<std::string> notes{};
};

/// Finds the values with which the scene's first lane comes closest to the logs, by least squares.
/// Nothing if it was cancelled. Throws InputError, or Divergence if the scene as it is cannot be run.
std::optional<Calibration> calibrate(const Scene& scene, const CalibrationRequest& request,
                                     const Engines& engines = {}, const ExperimentProgress& progress = {});

/// Gives the scene the values that were found, in its first lane too.
void adoptCalibration(Scene& scene, const Calibration& calibration);

} // namespace joule
