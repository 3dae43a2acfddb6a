#include "core/mechanics/forces/spring_net.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace joule {
namespace {

constexpr std::size_t quadsAbreast = 8;

/// Of a symmetric matrix, by the trigonometric solution of its characteristic cubic. The parabola is above
/// cos(⅔·acos(half)) by at most 0.4 %.
double largestEigenvalue(const Mat3& matrix) {
    const double mean = (matrix[0][0] + matrix[1][1] + matrix[2][2]) / 3;
    const Mat3 rest = matrix - Mat3(mean);
    const double spread =
        std::sqrt((lengthSquared(rest[0]) + lengthSquared(rest[1]) + lengthSquared(rest[2])) / 6);
    if (!(spread > 1e-9 * mean)) {
        return mean;
    }
    const double cosine = std::clamp(glm::determinant(rest * (1 / spread)) / 2, -1.0, 1.0);
    const double half = std::sqrt((1 + cosine) / 2);
    return mean + 2 * spread * (0.5 + half * (0.5774 - 0.0774 * half));
}

} // namespace

bool SpringNet::holds(const Model& model, const Spring& spring) {
    const bool fromMoves = canMove(model, spring.from.body);
    const bool toMoves = canMove(model, spring.to.body);
    return (fromMoves || toMoves) && (!fromMoves || spring.from.point == Vec3(0)) &&
           (!toMoves || spring.to.point == Vec3(0));
}

SpringNet::SpringNet(const Model& model) : model_(model) {
    const auto idle = static_cast<std::uint32_t>(model.bodies.size());
    const auto nodeOf = [&](const Anchor& end, const Anchor& other) {
        if (canMove(model, end.body)) {
            return end.body;
        }
        mounts_.push_back({end, other.body});
        return idle + static_cast<std::uint32_t>(mounts_.size());
    };
    const auto isOwn = [&](const Spring& spring) { return holds(model, spring); };
    const auto all = static_cast<std::size_t>(std::ranges::count_if(model.springs, isOwn));
    quads_.assign((all + lanes - 1) / lanes,
                  {.from = {idle, idle, idle, idle}, .to = {idle, idle, idle, idle}});
    // Neighbours go to different quads, since sums at one node have to wait for each other.
    for (std::size_t count = 0; const Spring& spring : model.springs | std::views::filter(isOwn)) {
        const std::size_t lane = count / quads_.size();
        Quad& quad = quads_[count++ % quads_.size()];
        quad.stiffness[lane] = spring.stiffness;
        quad.restLength[lane] = spring.restLength;
        quad.damping[lane] = spring.damping;
        quad.from[lane] = nodeOf(spring.from, spring.to);
        quad.to[lane] = nodeOf(spring.to, spring.from);
    }
    nodes_.resize(idle + 1 + mounts_.size());
}

/// Each stage is done for all before the next, so that none waits for a root and a quotient.
inline void SpringNet::addForces(std::span<const Quad> quads, Wide& potential) {
    struct alignas(32) Strain {
        std::array<Wide, lanes> offsets;
        Wide squared, stretching, tension, damper, heat;
    };
    Node* const nodes = nodes_.data();
    std::array<Strain, quadsAbreast> strains;
    for (Strain* strain = strains.data(); const Quad& quad : quads) {
        std::array<Wide, lanes> squares;
        std::array<Wide, lanes> products;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < lanes; ++i) {
            const Wide offset = strain->offsets[i] =
                nodes[quad.to[i]].position - nodes[quad.from[i]].position;
            squares[i] = offset * offset;
            products[i] = (nodes[quad.to[i]].velocity - nodes[quad.from[i]].velocity) * offset;
        }
        strain->squared = sumsOf(squares[0], squares[1], squares[2], squares[3]);
        strain++->stretching = sumsOf(products[0], products[1], products[2], products[3]);
    }
    for (Strain* strain = strains.data(); const Quad& quad : quads) {
        const Wide length = root(strain->squared);
        const Wide inverse = length > 0 ? 1 / length : Wide{};
        const Wide rate = strain->stretching * inverse;
        const Wide elastic = quad.stiffness * (length - quad.restLength);
        potential += elastic * (length - quad.restLength);
        strain->damper = quad.damping * rate * inverse;
        strain->tension = elastic * inverse + strain->damper;
        strain++->heat = quad.damping * rate * rate * 0.5;
    }
    for (const Strain* strain = strains.data(); const Quad& quad : quads) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < lanes; ++i) {
            const Wide force = strain->offsets[i] * strain->tension[i];
            const Wide damper = strain->offsets[i] * strain->damper[i];
            const Wide heat = Wide{0, 0, 0, 1} * strain->heat[i];
            Node& from = nodes[quad.from[i]];
            Node& to = nodes[quad.to[i]];
            from.force += force;
            from.damper += heat + damper;
            to.force -= force;
            to.damper += heat - damper;
        }
        ++strain;
    }
}

void SpringNet::evaluate(std::span<const BodyState> states) {
    const auto first = static_cast<BodyIndex>(nodes_.size() - mounts_.size());
    for (BodyIndex i = 0; i < mounts_.size(); ++i) {
        const Attachment end(mounts_[i].anchor, states);
        place(first + i, end.position, end.velocity);
    }
    potential_ = onWidest([this] {
        Wide twice{};
        for (std::size_t done = 0; done < quads_.size(); done += quadsAbreast) {
            addForces(std::span(quads_).subspan(done, std::min(quadsAbreast, quads_.size() - done)), twice);
        }
        return sumOf(twice) / 2;
    });
    for (BodyIndex i = 0; i < mounts_.size(); ++i) {
        nodes_[mounts_[i].other].damper[3] += dissipated(first + i);
    }
}

// By Gershgorin's theorem for blocks, no mode is faster than the largest eigenvalues of the matrices at a
// spring's two ends allow. That is half the sum of the springs in a cloth, and a third in a jelly.
double SpringNet::longestStep(double step, double (*stableStep)(const FastestMode&)) {
    sums_.assign(nodes_.size(), Sums{});
    onWidest([&] {
        for (const Quad& quad : quads_) {
            std::array<Wide, lanes> offsets;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < lanes; ++i) {
                offsets[i] = nodes_[quad.to[i]].position - nodes_[quad.from[i]].position;
            }
            const Wide squared = sumsOf(offsets[0] * offsets[0], offsets[1] * offsets[1],
                                        offsets[2] * offsets[2], offsets[3] * offsets[3]);
            const Wide inverse = squared > 0 ? 1 / root(squared) : Wide{};
            const Wide stiff = quad.stiffness * square(step / 2);
            const Wide along = stiff + quad.damping * step;
            // A tension T resists motion across the spring like a stiffness of T/length.
            const Wide across = squared > 0 ? stiff * larger(1 - quad.restLength * inverse, Wide{}) : along;
            const Wide weight = (along - across) * inverse * inverse;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < lanes; ++i) {
                const Wide scaled = offsets[i] * weight[i];
                const Wide diagonal =
                    scaled * offsets[i] + Wide{across[i], across[i], across[i], quad.stiffness[i]};
                const Wide rest = scaled * __builtin_shufflevector(offsets[i], offsets[i], 1, 2, 0, 3) +
                                  Wide{0, 0, 0, quad.damping[i]};
                for (Sums* sums : {&sums_[quad.from[i]], &sums_[quad.to[i]]}) {
                    sums->diagonal += diagonal;
                    sums->rest += rest;
                }
            }
        }
    });
    for (std::size_t node = 0; node < sums_.size(); ++node) {
        auto& [d, r] = sums_[node];
        const Mat3 matrix(d[0], r[0], r[2], r[0], d[1], r[1], r[2], r[1], d[2]);
        const double inLine = d[3] * square(step / 2) + r[3] * step;
        const double share = node < model_.bodies.size() && inLine > 0
                                 ? model_.bodies[node].inverseMass * largestEigenvalue(matrix) / inLine
                                 : 0;
        d *= share;
        r *= share;
    }
    double longest = infinity;
    FastestMode fastest;
    for (const Quad& quad : quads_) {
        for (std::size_t i = 0; i < lanes; ++i) {
            const Sums& from = sums_[quad.from[i]];
            const Sums& to = sums_[quad.to[i]];
            const FastestMode mode{from.diagonal[3] + to.diagonal[3], from.rest[3] + to.rest[3]};
            if (mode.squaredFrequency > fastest.squaredFrequency || mode.dampingRate > fastest.dampingRate) {
                const double own = stableStep(mode);
                fastest = own < longest ? mode : fastest;
                longest = std::min(longest, own);
            }
        }
    }
    return longest;
}

} // namespace joule
