#include "core/heat/elimination.h"

#include "core/scene/error.h"

#include <algorithm>
#include <queue>
#include <set>
#include <tuple>

namespace joule::heat {
namespace {

using Index = Elimination::Index;

/// Pairs of neighbours that one factorisation may join.
constexpr std::size_t mostWork = 50'000'000;

/// Takes out the node with the fewest neighbours first, and leaves each with those that it had by then.
/// Ties go to the node touched longest ago, so that successive operations do not wait for each other.
std::vector<Index> leastDegreeOrder(const std::vector<bool>& late, std::vector<std::set<Index>>& neighbours) {
    using Entry = std::tuple<bool, std::size_t, std::size_t, Index>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<std::size_t> touched(late.size());
    std::size_t clock = 0;
    const auto touch = [&](Index node) {
        touched[node] = ++clock;
        queue.emplace(late[node], neighbours[node].size(), clock, node);
    };
    for (Index node = 0; node < late.size(); ++node) {
        touch(node);
    }
    std::vector<Index> order;
    std::size_t work = 0;
    while (!queue.empty()) {
        const auto [isLate, degree, stamp, node] = queue.top();
        queue.pop();
        if (stamp != touched[node]) {
            continue;
        }
        work += degree * degree;
        if (work > mostWork + 100 * late.size()) {
            throw InputError("the heat network is too densely linked to solve; use fewer nodes or links");
        }
        order.push_back(node);
        for (const Index other : neighbours[node]) {
            neighbours[other].insert(neighbours[node].begin(), neighbours[node].end());
            neighbours[other].erase(other);
            neighbours[other].erase(node);
            touch(other);
        }
    }
    return order;
}

} // namespace

Elimination::Elimination(const std::vector<bool>& late, std::span<const Edge> edges)
    : places_(late.size()), firstLate_(static_cast<Index>(std::count(late.begin(), late.end(), false))) {
    std::vector<std::set<Index>> neighbours(late.size());
    for (const auto& [a, b] : edges) {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
    const std::vector<Index> order = leastDegreeOrder(late, neighbours);
    for (Index place = 0; place < order.size(); ++place) {
        places_[order[place]] = place;
    }
    firstEdge_.push_back(0);
    for (const Index node : order) {
        for (const Index other : neighbours[node]) {
            edges_.emplace_back(places_[node], places_[other]);
        }
        std::sort(edges_.begin() + firstEdge_.back(), edges_.end());
        firstEdge_.push_back(static_cast<Index>(edges_.size()));
    }
}

Index Elimination::edgeBetween(Index a, Index b) const {
    const Edge wanted = std::minmax(a, b);
    return static_cast<Index>(std::ranges::lower_bound(edges_, wanted) - edges_.begin());
}

Elimination::Matrix Elimination::zeros() const {
    return {.toGround = std::vector<double>(places_.size()), .between = std::vector<double>(edges_.size())};
}

void Elimination::copy(Range range, const Matrix& from, Matrix& to) const {
    std::copy(from.toGround.begin() + range.first, from.toGround.begin() + range.last,
              to.toGround.begin() + range.first);
    std::copy(from.between.begin() + firstEdge_[range.first], from.between.begin() + firstEdge_[range.last],
              to.between.begin() + firstEdge_[range.first]);
}

void Elimination::factor(Range range, Matrix& matrix) const {
    for (Index place = range.first; place < range.last; ++place) {
        const Index end = firstEdge_[place + 1];
        const double toGround = matrix.toGround[place];
        double pivot = toGround;
        for (Index e = firstEdge_[place]; e < end; ++e) {
            pivot += matrix.between[e];
        }
        const double inverse = 1 / pivot;
        matrix.toGround[place] = inverse;
        // Each two neighbours are joined by the product of their conductances over the sum of all.
        for (Index e = firstEdge_[place]; e < end; ++e) {
            const Index neighbour = edges_[e].second;
            const double share = matrix.between[e] *= inverse;
            matrix.toGround[neighbour] += share * toGround;
            Index joining = firstEdge_[neighbour];
            for (Index other = e + 1; other < end; ++other) {
                while (edges_[joining].second != edges_[other].second) {
                    ++joining;
                }
                matrix.between[joining] += share * matrix.between[other];
            }
        }
    }
}

// Nearly every node is a cell of a wall, with two neighbours; that case is written out.
void Elimination::forward(Range range, const Matrix& factors, double* heat) const {
    const Edge* edge = edges_.data() + firstEdge_[range.first];
    const double* share = factors.between.data() + firstEdge_[range.first];
    for (std::size_t place = range.first; place < range.last; ++place) {
        const std::size_t count = firstEdge_[place + 1] - firstEdge_[place];
        const double own = heat[place];
        if (count == 2) [[likely]] {
            heat[edge[0].second] += share[0] * own;
            heat[edge[1].second] += share[1] * own;
        } else {
            for (std::size_t e = 0; e < count; ++e) {
                heat[edge[e].second] += share[e] * own;
            }
        }
        edge += count;
        share += count;
    }
}

void Elimination::backward(Range range, const Matrix& factors, double* values) const {
    for (std::size_t place = range.last; place-- > range.first;) {
        const std::size_t count = firstEdge_[place + 1] - firstEdge_[place];
        const Edge* edge = edges_.data() + firstEdge_[place];
        const double* share = factors.between.data() + firstEdge_[place];
        double sum = values[place] * factors.toGround[place];
        if (count == 2) [[likely]] {
            sum += share[0] * values[edge[0].second] + share[1] * values[edge[1].second];
        } else {
            for (std::size_t e = 0; e < count; ++e) {
                sum += share[e] * values[edge[e].second];
            }
        }
        values[place] = sum;
    }
}

} // namespace joule::heat
