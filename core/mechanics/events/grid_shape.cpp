#include "core/mechanics/events/grid_shape.h"

#include <glm/common.hpp>

#include <array>

namespace joule::events {
namespace {

/// Fewer cells mean more pairs to try, and more cells mean more crossings.
constexpr double cellsPerBody = 2;
constexpr double slackShare = 1e-4;

/// Where nearly all bodies are, so that a stray one does not stretch the cells.
Region crowdedRegion(std::span<const Flight> balls, std::span<const Solid> solids) {
    std::array<double, 512> sample{};
    const std::size_t bodies = balls.size() + solids.size();
    const std::size_t size = std::min(bodies, sample.size());
    Region region;
    for (int axis = 0; axis < 3 && size > 0; ++axis) {
        for (std::size_t index = 0; index < size; ++index) {
            // Balls are kept in the order of their cells, which an even stride would beat against.
            const std::size_t body = size == bodies ? index : index * 2654435761U % bodies;
            sample[index] =
                (body < balls.size() ? balls[body].position : solids[body - balls.size()].centre())[axis];
        }
        std::sort(sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(size));
        const double low = sample[size / 50];
        const double high = sample[size - 1 - size / 50];
        region.min[axis] = low - (high - low) / 16;
        region.max[axis] = high + (high - low) / 16;
    }
    return region;
}

Vec3 countsFor(const Vec3& size, double edge) { return glm::max(glm::floor(size / edge), 1.0); }
double product(const Vec3& v) { return v.x * v.y * v.z; }

/// The shortest edge that gives no more than so many cells.
double edgeFor(const Vec3& size, double cells) {
    double edge = std::max({size.x, size.y, size.z});
    if (!(edge > 0)) {
        return 1;
    }
    for (const double shrink : {0.5, 0.97}) {
        while (product(countsFor(size, edge * shrink)) <= cells) {
            edge *= shrink;
        }
    }
    return edge;
}

/// Roughly the work of looking around every ball once.
double costOf(std::span<const Flight> balls, const Vec3& size, double edge) {
    const Vec3 counts = countsFor(size, edge);
    const double ballsPerCell = static_cast<double>(balls.size()) / product(counts);
    double cost = 0;
    for (const Flight& ball : balls) {
        const bool isLarge = 2 * ball.radius > edge;
        const double across = isLarge ? 2 * std::ceil(ball.radius / edge + 0.5) + 1 : 3;
        cost += product(glm::min(counts, across)) * (ballsPerCell + (isLarge ? 2 : 0.2));
    }
    return cost;
}

/// Cells as wide as the largest ball, unless it is cheaper to treat a few large ones apart.
double edgeForSizes(std::span<const Flight> balls, const Vec3& size, double finest) {
    double smallest = infinity;
    double largest = 0;
    for (const Flight& ball : balls) {
        smallest = std::min(smallest, 2 * ball.radius);
        largest = std::max(largest, 2 * ball.radius);
    }
    double best = std::max(largest, finest);
    if (largest < 1.5 * std::max(smallest, finest)) {
        return best;
    }
    double lowestCost = costOf(balls, size, best);
    for (double edge = std::max(smallest, finest); edge < largest;) {
        if (const double cost = costOf(balls, size, edge); cost < lowestCost) {
            lowestCost = cost;
            best = edge;
        }
        edge *= 1.4;
    }
    return best;
}

} // namespace

GridShape chooseGridShape(std::span<const Flight> balls, std::span<const Solid> solids,
                          const Environment& environment) {
    GridShape shape{.region = crowdedRegion(balls, solids)};
    if (environment.periodic) {
        shape.region = *environment.bounds;
        shape.wraps = {1, 1, environment.planar ? 0 : 1};
    } else if (environment.bounds) {
        shape.region.min = glm::max(shape.region.min, environment.bounds->min);
        shape.region.max = glm::min(shape.region.max, environment.bounds->max);
    }
    Vec3 size = glm::max(shape.region.size(), 0.0);
    if (environment.planar) {
        size.z = 0;
    }
    const bool onlyPoints = std::ranges::all_of(balls, [](const Flight& ball) { return ball.radius == 0; });
    const std::size_t bodies = solids.size() + (onlyPoints ? 0 : balls.size());
    const double cells = bodies <= 8 ? 1 : cellsPerBody * static_cast<double>(bodies);

    const Vec3 far = glm::max(glm::abs(shape.region.min), glm::abs(shape.region.max));
    const double roundOff = 1e-14 * std::max({far.x, far.y, far.z});
    const double edge = edgeForSizes(balls, size, edgeFor(size, cells));
    shape.slack = slackShare * edge + roundOff;
    const double paddedEdge = edge + 2 * shape.slack;
    shape.count = countsFor(size, paddedEdge);
    for (int axis = 0; axis < 3; ++axis) {
        shape.cell[axis] =
            shape.wraps[axis] != 0 || shape.count[axis] > 1 ? size[axis] / shape.count[axis] : paddedEdge;
    }
    for (const Flight& ball : balls) {
        if (2 * ball.radius <= edge) {
            shape.residentRadius = std::max(shape.residentRadius, ball.radius);
        }
    }
    return shape;
}

} // namespace joule::events
