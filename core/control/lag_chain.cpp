#include "core/control/lag_chain.h"

#include <algorithm>
#include <cmath>

namespace joule::control {

LagChain::LagChain(std::vector<double> timeConstants) : timeConstants_(std::move(timeConstants)) {
    std::erase(timeConstants_, 0.0);
    states_.resize(timeConstants_.size());
    size_ = states_.size() + 2;
    rates_ = product_ = Matrix(size_ * size_);
    kept_.fill({.change = rates_});
}

void LagChain::multiply(const Matrix& a, const Matrix& b, Matrix& product) const {
    for (std::size_t row = 0; row < size_; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            double sum = 0;
            for (std::size_t k = column; k <= row; ++k) {
                sum += a[row * size_ + k] * b[k * size_ + column];
            }
            product[row * size_ + column] = sum;
        }
    }
}

/// Scaling and squaring, without the 1, which would swamp a slow lag beside a fast one.
const LagChain::Matrix& LagChain::transition(double step) {
    for (const Transition& known : kept_) {
        if (std::abs(known.step - step) <= 1e-10 * step) {
            return known.change;
        }
    }
    const auto rateOf = [step](double timeConstant) { return std::min(step / timeConstant, 1e18); };
    const int squarings = std::max(std::ilogb(rateOf(std::ranges::min(timeConstants_))), 0) + 4;
    const double scale = std::ldexp(1.0, -squarings);
    rates_[size_] = scale;
    for (std::size_t row = 2; row < size_; ++row) {
        rates_[row * size_ + row - 1] = scale * rateOf(timeConstants_[row - 2]);
        rates_[row * size_ + row] = -rates_[row * size_ + row - 1];
    }

    Transition& fresh = kept_[oldest_++ % kept_.size()];
    fresh.step = step;
    Matrix& change = fresh.change;
    std::ranges::fill(change, 0);
    constexpr int terms = 12;
    for (int term = terms; term > 0; --term) {
        multiply(rates_, change, product_);
        for (std::size_t i = 0; i < change.size(); ++i) {
            change[i] = (rates_[i] + product_[i]) / term;
        }
    }
    for (int squaring = 0; squaring < squarings; ++squaring) {
        multiply(change, change, product_);
        for (std::size_t i = 0; i < change.size(); ++i) {
            change[i] = 2 * change[i] + product_[i];
        }
    }
    return change;
}

void LagChain::advance(double step, double inputBefore, double inputAfter) {
    if (states_.empty()) {
        return;
    }
    const Matrix& change = transition(step);
    // Measured from the input, so that a chain at rest stays exactly there.
    for (std::size_t lag = states_.size(); lag-- > 0;) {
        const double* row = &change[(lag + 2) * size_];
        double sum = row[0] * (inputAfter - inputBefore);
        for (std::size_t earlier = 0; earlier <= lag; ++earlier) {
            sum += row[earlier + 2] * (states_[earlier] - inputBefore);
        }
        states_[lag] += sum;
    }
}

} // namespace joule::control
