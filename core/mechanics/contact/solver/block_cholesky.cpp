#include "core/mechanics/contact/solver/block_cholesky.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace joule::contact {
namespace {

using Matrix = Eigen::Matrix<double, 6, 6>;
using Vector = Eigen::Matrix<double, 6, 1>;

Eigen::Map<Matrix> view(BlockCholesky::Block& block) { return Eigen::Map<Matrix>(block.data()); }
Eigen::Map<const Matrix> view(const BlockCholesky::Block& block) {
    return Eigen::Map<const Matrix>(block.data());
}

Vector vectorOf(const Motion& m) {
    return {m.linear.x, m.linear.y, m.linear.z, m.angular.x, m.angular.y, m.angular.z};
}
Motion motionOf(const Vector& v) { return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}; }

/// Replaces A = L·Lᵀ by L⁻ᵀ, so that all later work is products.
bool invertRoot(BlockCholesky::Block& block) {
    Matrix rest = view(block);
    Matrix inverse = Matrix::Identity();
    for (int j = 0; j < 6; ++j) {
        if (!(rest(j, j) > 0)) {
            return false;
        }
        const double scale = 1 / std::sqrt(rest(j, j));
        rest.col(j) *= scale;
        inverse.col(j) *= scale;
        for (int k = j + 1; k < 6; ++k) {
            const double factor = rest(k, j);
            rest.col(k) -= factor * rest.col(j);
            inverse.col(k) -= factor * inverse.col(j);
        }
    }
    view(block) = inverse;
    return true;
}

void link(std::vector<std::uint32_t>& neighbours, std::uint32_t body) {
    if (std::ranges::find(neighbours, body) == neighbours.end()) {
        neighbours.push_back(body);
    }
}

} // namespace

void BlockCholesky::eliminate(std::uint32_t body) {
    rank_[body] = static_cast<std::uint32_t>(order_.size());
    order_.push_back(body);
    for (const std::uint32_t neighbour : neighbours_[body]) {
        std::erase(neighbours_[neighbour], body);
        for (const std::uint32_t other : neighbours_[body]) {
            if (other != neighbour) {
                link(neighbours_[neighbour], other);
            }
        }
    }
}

void BlockCholesky::analyse(const System& system) {
    const std::size_t count = system.bodies.size();
    neighbours_.resize(std::max(neighbours_.size(), count));
    std::for_each_n(neighbours_.begin(), count, [](auto& list) { list.clear(); });
    for (const Group& group : system.groups) {
        if (group.a != 0 && group.b != 0) {
            link(neighbours_[group.a], group.b);
            link(neighbours_[group.b], group.a);
        }
    }
    order_.clear();
    rank_.assign(count, none);
    for (std::size_t degree = 1; order_.size() + 1 < count;) {
        const std::size_t before = order_.size();
        for (std::uint32_t body = 1; body < count; ++body) {
            if (rank_[body] == none && neighbours_[body].size() <= degree) {
                eliminate(body);
            }
        }
        degree = order_.size() == before ? degree + 1 : std::max<std::size_t>(degree - 1, 2);
    }
    start_.resize(count);
    std::size_t blocks = count;
    cost_ = 0;
    for (const std::uint32_t body : order_) {
        const std::size_t degree = neighbours_[body].size();
        start_[body] = blocks;
        blocks += degree;
        cost_ += 1 + degree * (degree + 3) / 2;
    }
    blocks_.resize(blocks);
}

void BlockCholesky::setZero() { std::ranges::fill(blocks_, Block{}); }

BlockCholesky::Block& BlockCholesky::at(std::uint32_t row, std::uint32_t column) {
    const std::vector<std::uint32_t>& rows = neighbours_[column];
    return blocks_[start_[column] + static_cast<std::size_t>(std::ranges::find(rows, row) - rows.begin())];
}

bool BlockCholesky::factor() {
    for (const std::uint32_t body : order_) {
        if (!invertRoot(blocks_[body])) {
            return false;
        }
        const std::vector<std::uint32_t>& rows = neighbours_[body];
        const std::span column(blocks_.data() + start_[body], rows.size());
        for (Block& block : column) {
            view(block) = view(block).lazyProduct(view(blocks_[body])).eval();
        }
        for (std::size_t j = 0; j < rows.size(); ++j) {
            const Matrix right = view(column[j]).transpose();
            for (std::size_t i = 0; i < rows.size(); ++i) {
                if (i == j || keeps(rows[i], rows[j])) {
                    view(i == j ? blocks_[rows[i]] : at(rows[i], rows[j])) -=
                        view(column[i]).lazyProduct(right);
                }
            }
        }
    }
    return true;
}

void BlockCholesky::solve(std::span<Motion> values) const {
    for (const std::uint32_t body : order_) {
        const Vector own = view(blocks_[body]).transpose().lazyProduct(vectorOf(values[body]));
        values[body] = motionOf(own);
        std::size_t block = start_[body];
        for (const std::uint32_t row : neighbours_[body]) {
            values[row] = values[row] - motionOf(view(blocks_[block++]).lazyProduct(own));
        }
    }
    for (const std::uint32_t body : std::views::reverse(order_)) {
        Vector own = vectorOf(values[body]);
        std::size_t block = start_[body];
        for (const std::uint32_t row : neighbours_[body]) {
            own -= view(blocks_[block++]).transpose().lazyProduct(vectorOf(values[row]));
        }
        values[body] = motionOf(view(blocks_[body]).lazyProduct(own));
    }
}

} // namespace joule::contact
