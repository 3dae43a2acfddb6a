#include "core/mechanics/contact/solver/carrier.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace joule::contact {
namespace {

using HalfFloats = float __attribute__((vector_size(lanes * sizeof(float))));

/// Products of two figures up to this still fit in a float.
constexpr double largestFigure = 1e18;

Floats floatsOf(const Six& six) {
    return __builtin_shufflevector(__builtin_convertvector(six.linear, HalfFloats),
                                   __builtin_convertvector(six.angular, HalfFloats), 0, 1, 2, 3, 4, 5, 6, 7);
}

Six sixOf(const Floats& v) {
    return {__builtin_convertvector(__builtin_shufflevector(v, v, 0, 1, 2, 3), Wide),
            __builtin_convertvector(__builtin_shufflevector(v, v, 4, 5, 6, 7), Wide)};
}

Floats times(const std::array<Floats, 6>& m, const Floats& v) {
    return (m[0] * v[0] + m[1] * v[1]) + (m[2] * v[2] + m[3] * v[4]) + (m[4] * v[5] + m[5] * v[6]);
}

} // namespace

// With the pivot's P = L⁻ᵀ and a block C below it, elimination hands on −C·Pᵀ times a body's momentum.
bool Carrier::prepare(const BlockCholesky& factor, std::span<const MassMatrix> masses, double totalMass) {
    nodes_.resize(factor.order().size());
    edges_.clear();
    return onWidest([&] {
        Wide largest{};
        const auto put = [&](Floats& to, const Six& column) {
            largest = larger(largest, larger(magnitude(column.linear), magnitude(column.angular)));
            to = floatsOf(column);
        };
        const auto putProduct = [&](Matrix& to, const SixBySix& left, const SixBySix& right, double scale) {
            SixBySix product{};
            subtractProduct(product, left, right);
            for (std::size_t j = 0; j < to.size(); ++j) {
                put(to[j], product[j] * scale);
            }
        };
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            Node& node = nodes_[i];
            node.slot = factor.order()[i];
            const std::span<const Slot> later = factor.laterOf(node.slot);
            const SixBySix* const column = factor.columnOf(node.slot);
            node.edges = static_cast<std::uint32_t>(later.size());
            // What a body is not free to do has no change, whatever its mass.
            const auto scaled = [&](const Wide& part, Wide& to) {
                to = part < immovable / largestFigure * totalMass ? part * (1 / totalMass) : Wide{};
            };
            for (std::size_t j = 0; j < node.mass.size(); ++j) {
                Six own;
                scaled(j == 0 ? masses[node.slot].linear : masses[node.slot].angular[j - 1],
                       j == 0 ? own.linear : own.angular);
                put(node.mass[j], own);
            }
            putProduct(node.inversePivot, *column, *column, -totalMass);
            for (std::size_t j = 0; j < later.size(); ++j) {
                Edge& edge = edges_.emplace_back();
                edge.node = factor.rankOf(later[j]);
                putProduct(edge.up, column[j + 1], *column, 1);
                putProduct(edge.down, *column, column[j + 1], 1);
            }
        }
        return sumOf(largest) < largestFigure;
    });
}

void Carrier::begin(const Bodies& bodies) {
    onWidest([&] {
        for (Node& node : nodes_) {
            node.free = node.lastFree = bodies.velocities[node.slot];
        }
    });
}

void Carrier::mark(const Bodies& bodies, double momentum) {
    onWidest([&, velocities = bodies.velocities.data(), momentum] {
        for (Node& node : nodes_) {
            node.marked = velocities[node.slot];
            node.free.add(node.free - std::exchange(node.lastFree, node.free), momentum);
            node.momentum = Floats{};
        }
    });
}

void Carrier::carry(Bodies& bodies) {
    onWidest([velocities = bodies.velocities.data(), nodes = std::span(nodes_), first = edges_.data()] {
        const Edge* edge = first;
        for (Node& node : nodes) {
            const Six change = velocities[node.slot] - node.marked;
            node.free = node.free + change;
            const Floats own = floatsOf(change);
            node.momentum += (node.mass[0] * own + node.mass[1] * own[4]) +
                             (node.mass[2] * own[5] + node.mass[3] * own[6]);
            for (const Edge* last = edge + node.edges; edge != last; ++edge) {
                nodes[edge->node].momentum += times(edge->up, node.momentum);
            }
        }
        for (Node& node : std::views::reverse(nodes)) {
            Floats change = times(node.inversePivot, node.momentum);
            for (const Edge* last = edge - node.edges; edge != last;) {
                --edge;
                change += times(edge->down, nodes[edge->node].change);
            }
            node.change = change;
            velocities[node.slot] = node.marked + sixOf(change);
        }
    });
}

void Carrier::end(Bodies& bodies) const {
    for (const Node& node : nodes_) {
        bodies.velocities[node.slot] = node.free;
    }
}

} // namespace joule::contact
