#include "core/mechanics/ode/sparse_solver.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <limits>
#include <vector>

namespace joule::ode {

struct SparseSolver::State {
    Eigen::SparseMatrix<double> matrix;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
    std::vector<Eigen::Triplet<double>> entries;
    /// Where in the matrix each entry goes.
    std::vector<double*> places;
    Eigen::VectorXd solution;
};

SparseSolver::SparseSolver(std::size_t size) : state_(std::make_unique<State>()) {
    state_->matrix.resize(static_cast<Eigen::Index>(size), static_cast<Eigen::Index>(size));
}

SparseSolver::~SparseSolver() = default;

void SparseSolver::add(std::size_t row, std::size_t column, double value) {
    state_->entries.emplace_back(static_cast<int>(row), static_cast<int>(column), value);
}

void SparseSolver::factor() {
    State& s = *state_;
    if (s.places.empty()) {
        s.matrix.setFromTriplets(s.entries.begin(), s.entries.end());
        for (const Eigen::Triplet<double>& entry : s.entries) {
            s.places.push_back(&s.matrix.coeffRef(entry.row(), entry.col()));
        }
        s.factors.analyzePattern(s.matrix);
    }
    s.matrix.coeffs().setZero();
    for (std::size_t i = 0; i < s.entries.size(); ++i) {
        *s.places[i] += s.entries[i].value();
    }
    s.entries.clear();
    s.factors.factorize(s.matrix);
}

void SparseSolver::solve(std::span<double> values) {
    State& s = *state_;
    if (s.factors.info() != Eigen::Success) {
        std::ranges::fill(values, std::numeric_limits<double>::quiet_NaN());
        return;
    }
    Eigen::Map<Eigen::VectorXd> vector(values.data(), s.matrix.rows());
    s.solution = s.factors.solve(vector);
    vector = s.solution;
}

} // namespace joule::ode
