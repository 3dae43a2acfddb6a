#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace joule::ode {

/// Solves with a sparse, symmetric, positive definite matrix whose pattern never changes.
class SparseSolver {
public:
    explicit SparseSolver(std::size_t size);
    SparseSolver(const SparseSolver&) = delete;
    SparseSolver& operator=(const SparseSolver&) = delete;
    ~SparseSolver();

    /// Adds to an entry on or below the diagonal. Every matrix is built by the same calls in the same order.
    void add(std::size_t row, std::size_t column, double value);
    /// Takes what was added since the last call as the matrix.
    void factor();
    /// Replaces a right-hand side by the solution; by NaN if the matrix was singular.
    void solve(std::span<double> values);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace joule::ode
