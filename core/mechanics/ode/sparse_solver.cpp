#include "core/mechanics/ode/sparse_solver.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <limits>
#include <vector>

namespace joule::ode {

namespace {

using Matrix = Eigen::SparseMatrix<double>;

/// Eigen's `factorize` allocates a reordered copy each time; this takes a matrix that is in order already.
struct Factors : Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> {
    void analyse(const Matrix& upper) { analyzePattern_preordered(upper, true); }
    void update(const Matrix& upper) { factorize_preordered<true>(upper); }
};

} // namespace

struct SparseSolver::State {
    void layOut();

    /// The upper triangle, in the order that keeps the factors sparse.
    Matrix matrix;
    Eigen::PermutationMatrix<Eigen::Dynamic> order;
    Factors factors;
    std::vector<Eigen::Triplet<double>> entries;
    /// Where in the matrix each entry goes.
    std::vector<double*> places;
    Eigen::VectorXd ordered;
    Eigen::VectorXd solution;
};

void SparseSolver::State::layOut() {
    matrix.setFromTriplets(entries.begin(), entries.end());
    Eigen::PermutationMatrix<Eigen::Dynamic> inverse;
    Eigen::AMDOrdering<int>()(matrix, inverse);
    order = inverse.inverse();
    for (Eigen::Triplet<double>& entry : entries) {
        const auto [row, column] = std::minmax(order.indices()[entry.row()], order.indices()[entry.col()]);
        entry = {row, column, entry.value()};
    }
    matrix.setFromTriplets(entries.begin(), entries.end());
    for (const Eigen::Triplet<double>& entry : entries) {
        places.push_back(&matrix.coeffRef(entry.row(), entry.col()));
    }
    factors.analyse(matrix);
}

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
        s.layOut();
    }
    s.matrix.coeffs().setZero();
    for (std::size_t i = 0; i < s.entries.size(); ++i) {
        *s.places[i] += s.entries[i].value();
    }
    s.entries.clear();
    s.factors.update(s.matrix);
}

void SparseSolver::solve(std::span<double> values) {
    State& s = *state_;
    if (s.factors.info() != Eigen::Success) {
        std::ranges::fill(values, std::numeric_limits<double>::quiet_NaN());
        return;
    }
    Eigen::Map<Eigen::VectorXd> vector(values.data(), s.matrix.rows());
    s.ordered = s.order * vector;
    s.solution = s.factors.solve(s.ordered);
    vector = s.order.transpose() * s.solution;
}

} // namespace joule::ode
