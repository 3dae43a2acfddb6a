// The flows of a `Balance` that are not linear, and their part in Newton's method.
#include "core/heat/balance.h"

#include <algorithm>
#include <cmath>

namespace joule::heat {
namespace {

/// A power law's tangent is off by the square of this share, once an iteration moves no further.
constexpr double closeShare = 1e-3;
constexpr double closeKelvins = 1e-7;
constexpr int mostIterations = 200;
/// How far the first iteration may move a temperature, K.
constexpr double firstReach = 30;

} // namespace

void Balance::linearise(Values& change) {
    const Elimination::Range late = elimination_.late();
    elimination_.copy(late, factorisations_[current_].matrix, late_);
    std::copy(inflow_.begin() + late.first, inflow_.end(), lateInflow_.begin() + late.first);
    lineariseSupplies(change);
    linearisePowerLaws(change);
    elimination_.factor(late, late_);
}

void Balance::dampAtRate(double rate, Values& change) {
    setRate(rate);
    linearise(change);
}

/// Newton's method on the late places, once the early ones have handed on their heat.
bool Balance::iterate(Values& change) {
    const Elimination::Range late = elimination_.late();
    std::fill(lastMove_.begin() + late.first, lastMove_.end(), 0);
    double reach = firstReach;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        linearise(change);
        elimination_.forward(late, late_, lateInflow_.data());
        elimination_.backward(late, late_, lateInflow_.data());
        std::swap_ranges(change.begin() + late.first, change.begin() + late.last,
                         lateInflow_.begin() + late.first);
        loss_ = 0;
        if (bookPowerLaws(change) && bookSupplies(change)) {
            return true;
        }
        shortenMove(lateInflow_, change, reach);
    }
    return false;
}

/// Whole moves can jump to and fro for ever across a kink, such as a boiler's limit. So a move is cut
/// to a reach, which shrinks when it turns back and grows while it carries on.
void Balance::shortenMove(const Values& guess, Values& change, double& reach) {
    const auto [first, last] = elimination_.late();
    double longest = 0;
    double agreement = 0;
    for (std::size_t place = first; place < last; ++place) {
        const double move = change[place] - guess[place];
        longest = std::max(longest, std::abs(move));
        agreement += move * std::exchange(lastMove_[place], move);
    }
    if (agreement < 0) {
        reach /= 3;
    }
    if (longest > reach) {
        for (std::size_t place = first; place < last; ++place) {
            change[place] = guess[place] + lastMove_[place] * (reach / longest);
        }
        reach *= agreement > 0 ? 1.5 : 1;
    }
}

double Balance::difference(const Tangent& tangent, const Values& change) const {
    return temperatures_[tangent.from] - temperatures_[tangent.to] + change[tangent.from] -
           change[tangent.to];
}

void Balance::stamp(const Tangent& tangent) {
    const double unshifted = tangent.flow - tangent.slope * tangent.guessedShift;
    lateInflow_[tangent.from] -= unshifted;
    lateInflow_[tangent.to] += unshifted;
    if (isBoundary(tangent.from) || isBoundary(tangent.to)) {
        late_.toGround[std::min(tangent.from, tangent.to)] += tangent.slope;
    } else {
        late_.between[tangent.edge] += tangent.slope;
    }
}

void Balance::linearisePowerLaws(const Values& change) {
    for (std::size_t i = 0; i < powerLaws_.size(); ++i) {
        const Network::PowerLaw& law = network_.powerLaws[i];
        Tangent& tangent = powerLaws_[i];
        const double coefficient = law.share ? law.coefficient * quantities_[*law.share] : law.coefficient;
        if (coefficient == 0) {
            tangent.flow = tangent.slope = 0;
            continue;
        }
        // At no difference the slope is zero, which would leave a massless node without an equation.
        const double excess = difference(tangent, change);
        const double secant =
            coefficient * std::pow(std::max(std::abs(excess), closeKelvins), law.exponent - 1);
        tangent.guessedShift = change[tangent.from] - change[tangent.to];
        tangent.flow = secant * excess;
        tangent.slope = secant * law.exponent;
        stamp(tangent);
    }
}

bool Balance::bookPowerLaws(const Values& change) {
    bool converged = true;
    for (const Tangent& tangent : powerLaws_) {
        if (tangent.slope == 0) {
            continue;
        }
        const double moved = change[tangent.from] - change[tangent.to] - tangent.guessedShift;
        converged =
            converged && std::abs(moved) <= closeShare * std::abs(difference(tangent, change)) + closeKelvins;
        if (isBoundary(tangent.to)) {
            loss_ += tangent.flowAt(change);
        }
    }
    return converged;
}

/// The setpoint, or the lower temperature at which the feeds take all the power that there is.
double Balance::supplyTemperature(const Network::Supply& supply, const Values& change) const {
    const double mostPower = quantities_[supply.mostPower];
    double temperature = quantities_[supply.setpoint];
    // Demand is convex and piecewise linear, so each round either lands or shuts off a feed.
    for (double before = 0;;) {
        double demand = 0;
        double slope = 0;
        for (const Network::Feed& feed : supply.feeds) {
            const Node place = places_[feed.into];
            const double drop = temperature - (temperatures_[place] + change[place]);
            if (drop > 0) {
                demand += quantities_[feed.conductance] * drop;
                slope += quantities_[feed.conductance];
            }
        }
        if (!(demand > mostPower) || slope == before) {
            return temperature;
        }
        temperature -= (demand - mostPower) / slope;
        before = slope;
    }
}

void Balance::lineariseSupplies(Values& change) {
    auto tangent = feeds_.begin();
    for (const Network::Supply& supply : network_.supplies) {
        const Node place = places_[supply.node];
        const double mostPower = quantities_[supply.mostPower];
        const double temperature = supplyTemperature(supply, change);
        const bool isFlatOut = temperature < quantities_[supply.setpoint];
        change[place] = temperature - temperatures_[place];
        bool floats = false;
        for (const Network::Feed& feed : supply.feeds) {
            const double drop = difference(*tangent, change);
            tangent->guessedShift = change[place] - change[tangent->to];
            tangent->slope = drop > 0 && mostPower > 0 ? quantities_[feed.conductance] : 0;
            tangent->flow = tangent->slope * drop;
            if (isFlatOut) {
                stamp(*tangent);
                floats = floats || tangent->slope > 0;
            } else if (!isBoundary(tangent->to)) {
                late_.toGround[tangent->to] += tangent->slope;
                lateInflow_[tangent->to] += tangent->flow + tangent->slope * change[tangent->to];
            }
            ++tangent;
        }
        if (floats) {
            lateInflow_[place] += mostPower;
        } else {
            late_.toGround[place] = 1;
            lateInflow_[place] = change[place];
        }
    }
}

bool Balance::bookSupplies(const Values& change) {
    bool converged = true;
    auto tangent = feeds_.begin();
    for (const Network::Supply& supply : network_.supplies) {
        const double temperature = supplyTemperature(supply, change);
        quantities_[supply.delivered] = 0;
        for (const Network::Feed& feed : supply.feeds) {
            const double conductance = quantities_[feed.conductance];
            const double drop = temperature - (temperatures_[tangent->to] + change[tangent->to]);
            const double flow = tangent->flowAt(change);
            converged =
                converged && std::abs(flow - conductance * std::max(drop, 0.0)) <= conductance * closeKelvins;
            quantities_[feed.delivered] = flow;
            quantities_[supply.delivered] += flow;
            ++tangent;
        }
    }
    return converged;
}

} // namespace joule::heat
