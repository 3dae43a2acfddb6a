// The gains and the offset enter linearly, so they are solved for at each trial of the time constants and
// delays. Those are found on a grid, since the error has many valleys, and polished by Levenberg-Marquardt.
#include "core/lab/fit/fit.h"

#include "core/lab/statistics/statistics.h"
#include "core/scene/table/calendar.h"

#include <Eigen/Cholesky>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t fewestRows = 6;
constexpr std::size_t rowsOnGrid = 1500;

Series thinned(const Series& series, std::size_t most) {
    Series few;
    for (std::size_t i = 0; i < series.times.size(); i += (series.times.size() + most - 1) / most) {
        few.times.push_back(series.times[i]);
        few.values.push_back(series.values[i]);
    }
    return few;
}

Eigen::Map<const VectorXd> asVector(const std::vector<double>& values) {
    return {values.data(), std::ssize(values)};
}

/// A guess of the time constants and delays, with the gains that suit it best.
struct Trial {
    std::vector<Lag> lags{};
    double offset = 0;
    VectorXd residuals{};
    double cost = infinity;
};

class Fitter {
public:
    Fitter(std::vector<Series> inputs, const Series& output, const Cancelled& cancelled)
        : inputs_(std::move(inputs)), output_(output), few_(thinned(output, rowsOnGrid)),
          span_(output.times.back() - output.times.front()),
          spacing_(std::max(table::usualSpacing(output.times), span_ * 1e-6)), cancelled_(cancelled) {}

    Trial fit() const {
        std::vector<Trial> starts = searchGrid({}, std::nullopt);
        for (std::size_t lag = 0; inputs_.size() > 1 && lag < 2 * inputs_.size(); ++lag) {
            starts = searchGrid(bestOf(starts).lags, lag % inputs_.size());
        }
        return polish(bestOf(starts).lags, output_);
    }

private:
    Trial evaluate(std::vector<Lag> lags, const Series& output) const {
        const auto count = std::ssize(lags);
        MatrixXd responses(std::ssize(output.times), count);
        VectorXd means(count);
        for (Eigen::Index i = 0; i < count; ++i) {
            Lag& lag = lags[static_cast<std::size_t>(i)];
            // The plant may all but integrate. A disturbance that did so would soak up any drift.
            lag = {.timeConstant = std::clamp(lag.timeConstant, spacing_ / 100, (i == 0 ? 1000 : 2) * span_),
                   .delay = std::clamp(lag.delay, 0.0, span_)};
            responses.col(i) = asVector(respond(lag, inputs_[static_cast<std::size_t>(i)], output.times));
            means[i] = responses.col(i).mean();
            responses.col(i).array() -= means[i];
        }
        const double mean = asVector(output.values).mean();
        VectorXd residuals = asVector(output.values).array() - mean;
        const VectorXd gains = solveNormal(responses, residuals, 1e-12);
        for (Eigen::Index i = 0; i < count; ++i) {
            lags[static_cast<std::size_t>(i)].gain = gains[i];
            residuals -= gains[i] * responses.col(i);
        }
        const double cost = residuals.squaredNorm();
        return {.lags = std::move(lags),
                .offset = mean - gains.dot(means),
                .residuals = std::move(residuals),
                .cost = cost};
    }

    /// The x that makes |a·x − b| least, with the diagonal raised by a share.
    static VectorXd solveNormal(const MatrixXd& a, const VectorXd& b, double damping) {
        MatrixXd normal = a.transpose().lazyProduct(a);
        normal.diagonal() *= 1 + damping;
        return normal.ldlt().solve(VectorXd(a.transpose().lazyProduct(b)));
    }

    /// The best time constant for each delay, and of those the few best, polished. It varies one lag, or all
    /// alike.
    std::vector<Trial> searchGrid(std::vector<Lag> lags, std::optional<std::size_t> varied) const {
        constexpr int delays = 48;
        constexpr int timeConstants = 12;
        constexpr std::size_t kept = 4;
        std::vector<Trial> best(delays);
        if (!lags.empty()) {
            best.push_back(evaluate(lags, few_));
        }
        lags.resize(inputs_.size());
        for (int d = 0; d < delays && (d == 0 || !cancelled_()); ++d) {
            for (int t = 0; t < timeConstants; ++t) {
                const Lag guess{
                    .timeConstant = spacing_ * std::pow(3 * span_ / spacing_, t / (timeConstants - 1.0)),
                    .delay = spacing_ * (std::pow(0.8 * span_ / spacing_, d / (delays - 1.0)) - 1)};
                for (std::size_t i = 0; i < lags.size(); ++i) {
                    lags[i] = varied.value_or(i) == i ? guess : lags[i];
                }
                if (Trial trial = evaluate(lags, few_); trial.cost < best[static_cast<std::size_t>(d)].cost) {
                    best[static_cast<std::size_t>(d)] = std::move(trial);
                }
            }
        }
        std::erase_if(best, [](const Trial& trial) { return trial.lags.empty(); });
        std::ranges::stable_sort(best, {}, &Trial::cost);
        best.resize(std::min(best.size(), kept));
        for (Trial& trial : best) {
            trial = polish(trial.lags, few_);
        }
        return best;
    }

    static const Trial& bestOf(const std::vector<Trial>& trials) {
        return *std::ranges::min_element(trials, {}, &Trial::cost);
    }

    /// Moves the logarithm of each time constant, and each delay in rows.
    std::vector<Lag> moved(std::vector<Lag> lags, const VectorXd& step) const {
        Eigen::Index next = 0;
        for (Lag& lag : lags) {
            lag.timeConstant *= std::exp(std::clamp(step[next++], -3.0, 3.0));
            lag.delay += spacing_ * step[next++];
        }
        return lags;
    }

    Trial polish(const std::vector<Lag>& start, const Series& output) const {
        constexpr double nudge = 1e-5;
        const Eigen::Index unknowns = 2 * std::ssize(start);
        Trial now = evaluate(start, output);
        double damping = 1e-3;
        for (int round = 0; round < 100 && !cancelled_(); ++round) {
            MatrixXd slopes(now.residuals.size(), unknowns);
            for (Eigen::Index i = 0; i < unknowns; ++i) {
                const Trial nudged = evaluate(moved(now.lags, nudge * VectorXd::Unit(unknowns, i)), output);
                slopes.col(i) = (now.residuals - nudged.residuals) / nudge;
                const bool wantsNegativeDelay = i % 2 == 1 &&
                                                now.lags[static_cast<std::size_t>(i / 2)].delay == 0 &&
                                                nudged.cost > now.cost;
                slopes.col(i) *= wantsNegativeDelay ? 0 : 1;
            }
            Trial next;
            while (damping < 1e8 && !(next.cost < now.cost)) {
                next = evaluate(moved(now.lags, solveNormal(slopes, now.residuals, damping)), output);
                damping *= 10;
            }
            if (!(next.cost < now.cost * (1 - 1e-12))) {
                break;
            }
            damping = std::max(damping / 100, 1e-9);
            now = std::move(next);
        }
        return now;
    }

    std::vector<Series> inputs_;
    const Series& output_;
    Series few_;
    double span_;
    double spacing_;
    const Cancelled& cancelled_;
};

std::optional<PlantFit> fitFromRest(const PlantLog& log, double restInput, double restDisturbance,
                                    const Cancelled& cancelled) {
    std::vector<Series> inputs{changesOf(log.input, restInput)};
    if (inputs[0].times.empty() || inputs[0].times.front() >= log.output.times.back()) {
        return std::nullopt;
    }
    if (!log.disturbance.times.empty()) {
        inputs.push_back(changesOf(log.disturbance, restDisturbance));
    }
    const Trial best = Fitter(std::move(inputs), log.output, cancelled).fit();
    PlantFit fit{.process = best.lags.front(),
                 .disturbance = best.lags.size() > 1 ? std::optional(best.lags.back()) : std::nullopt,
                 .restInput = restInput,
                 .restDisturbance = restDisturbance,
                 .restOutput = best.offset,
                 .rms = std::sqrt(best.cost / static_cast<double>(best.residuals.size())),
                 .modelled = log.output.values};
    Eigen::Map<VectorXd>(fit.modelled.data(), best.residuals.size()) -= best.residuals;
    return fit;
}

/// As it is in the first row, or off.
std::vector<double> possibleRests(const Series& input) {
    return input.values.empty() || input.values.front() == 0 ? std::vector<double>{0}
                                                             : std::vector<double>{input.values.front(), 0};
}

void addWarnings(const PlantLog& log, PlantFit& fit) {
    if (fit.restInput != log.input.values.front()) {
        fit.warnings.push_back(fmt::format(
            "the input starts at {:g}; it is taken to have been 0 before the log", log.input.values.front()));
    }
    const double watched =
        log.output.times.back() - changesOf(log.input, fit.restInput).times.front() - fit.process.delay;
    if (fit.process.timeConstant > watched) {
        fit.warnings.emplace_back(
            "the output has not levelled off, so only gain over time constant is well known; log for longer");
    }
    if (const double share = fit.rms / summarize(log.output.values).deviation; share > 0.3) {
        fit.warnings.push_back(fmt::format("the model explains only {:.0f} % of the output's variance; check "
                                           "the columns, or name a disturbance",
                                           100 * (1 - share * share)));
    }
    if (fit.disturbance && changesOf(log.disturbance, fit.restDisturbance).times.empty()) {
        fit.disturbance.reset();
        fit.warnings.emplace_back("the disturbance never changes, so its effect is unknown");
    } else if (fit.disturbance && fit.disturbance->timeConstant > watched) {
        fit.warnings.emplace_back(
            "the disturbance's effect is slower than the log is long, so it may only stand in for a drift");
    }
}

} // namespace

PlantFit fitPlant(const PlantLog& log, const Cancelled& cancelled) {
    if (log.output.times.size() < fewestRows || log.input.times.empty() ||
        log.output.times.front() == log.output.times.back()) {
        throw InputError(fmt::format("a fit needs at least {} rows with a reading, but there are {}",
                                     fewestRows, log.output.times.size()));
    }
    if (changesOf(log.output, log.output.values.front()).times.empty()) {
        throw InputError("the output never changes, so there is nothing to fit");
    }
    // A logger often starts at the moment of switching on. That has to fit clearly better to be believed.
    std::optional<PlantFit> fit;
    for (const double restDisturbance : possibleRests(log.disturbance)) {
        for (const double restInput : possibleRests(log.input)) {
            auto other = fitFromRest(log, restInput, restDisturbance, cancelled);
            if (other && (!fit || other->rms < 0.9 * fit->rms)) {
                fit = std::move(other);
            }
        }
    }
    if (!fit) {
        throw InputError("the input never changes, so there is nothing to fit; log a step of it");
    }
    addWarnings(log, *fit);
    return *fit;
}

} // namespace joule
