#include "core/mechanics/forces/tree.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace joule::pairs {
namespace {

constexpr std::uint32_t leafSize = 16;
constexpr std::uint32_t groupSize = Group::capacity;
constexpr std::uint32_t parallelFrom = 4096;
/// The fields of unlike charges cancel and their errors do not; this much narrower, they are as accurate.
constexpr double mixedOpening = 0.55;

std::uint32_t partsOf(std::uint32_t points, std::uint32_t size) { return (points + size - 1) / size; }
std::uint32_t cellsFor(std::uint32_t points) { return 2 * partsOf(points, leafSize) - 1; }

Monopole monopole(const Vec3& offset, float strength) {
    const glm::vec3 at(offset);
    return {.x = at.x, .y = at.y, .z = at.z, .strength = strength};
}

} // namespace

void Tree::gather(const Sources& sources) {
    points_.resize(sources.count);
    unitStrength_ = 0;
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
        points_[i] = {.position = {sources.x[i], sources.y[i], sources.z[i]}, .source = i};
        unitStrength_ = std::max(unitStrength_, std::abs(sources.strength[i]));
    }
    const auto [lowest, highest] = std::ranges::minmax(sources.strength);
    opening_ = theta_ * (lowest < 0 && highest > 0 ? mixedOpening : 1);
    const Region all = boundsOf(0, static_cast<std::uint32_t>(points_.size()));
    unitLength_ = std::max({all.size().x, all.size().y, all.size().z, sources.softening, 1e-100});
    for (Point& point : points_) {
        // Sorting needs an order, which NaN has not; the engine reports the body that has it.
        const Vec3 position = (point.position - all.min) / unitLength_;
        point.position = std::isfinite(lengthSquared(position)) ? position : Vec3(0);
        point.strength = static_cast<float>(sources.strength[point.source] / unitStrength_);
    }
}

Region Tree::boundsOf(std::uint32_t begin, std::uint32_t end) const {
    Region bounds{.min = Vec3(infinity), .max = Vec3(-infinity)};
    for (std::uint32_t i = begin; i < end; ++i) {
        bounds.min = glm::min(bounds.min, points_[i].position);
        bounds.max = glm::max(bounds.max, points_[i].position);
    }
    return bounds;
}

void Tree::build(std::uint32_t index, std::uint32_t begin, std::uint32_t end) {
    const std::uint32_t count = end - begin;
    cells_[index] = {.begin = begin, .end = end, .next = index + cellsFor(count)};
    if (count > leafSize) {
        // Halves of whole groups and whole leaves keep the SIMD lanes full.
        const std::uint32_t unit = count > groupSize ? groupSize : leafSize;
        const std::uint32_t middle = begin + partsOf(count, unit) / 2 * unit;
        const Vec3 size = boundsOf(begin, end).size();
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
        const double Vec3::* along = axis == 0 ? &Vec3::x : (axis == 1 ? &Vec3::y : &Vec3::z);
        std::nth_element(
            points_.begin() + begin, points_.begin() + middle, points_.begin() + end,
            [along](const Point& a, const Point& b) { return a.position.*along < b.position.*along; });
        const auto lower = [&] { build(index + 1, begin, middle); };
        const auto upper = [&] { build(index + 1 + cellsFor(middle - begin), middle, end); };
        if (count >= parallelFrom) {
            tbb::parallel_invoke(lower, upper);
        } else {
            lower();
            upper();
        }
    }
    expand(index);
}

void Tree::expand(std::uint32_t index) {
    Cell& cell = cells_[index];
    const std::span<const Point> points(&points_[cell.begin], cell.end - cell.begin);
    double weight = 0;
    for (const Point& point : points) {
        const double size = std::abs(point.strength) + 1e-100;
        weight += size;
        cell.centre += size * point.position;
    }
    cell.centre /= weight;
    double total = 0;
    double radiusSquared = 0;
    Vec3 dipole(0);
    Vec3 squares(0);
    Vec3 products(0);
    for (const Point& point : points) {
        const Vec3 offset = point.position - cell.centre;
        const Vec3 moment = static_cast<double>(point.strength) * offset;
        total += point.strength;
        dipole += moment;
        squares += moment * offset;
        products += Vec3(moment.x * offset.y, moment.x * offset.z, moment.y * offset.z);
        radiusSquared = std::max(radiusSquared, lengthSquared(offset));
    }
    cell.reachSquared = opening_ > 0 ? radiusSquared / square(opening_) + 1e-24 : infinity;
    const glm::vec3 d(dipole);
    const glm::vec3 s(squares);
    const glm::vec3 p(products);
    moments_[index] = {monopole(Vec3(0), static_cast<float>(total)),
                       d.x,
                       d.y,
                       d.z,
                       s.x,
                       s.y,
                       s.z,
                       p.x,
                       p.y,
                       p.z,
                       s.x + s.y + s.z};
}

void Tree::walk(const Region& group, Lists& lists) const {
    const Vec3 middle = group.centre();
    const Vec3 half = group.size() / 2.0;
    lists.near.clear();
    lists.far.clear();
    for (std::uint32_t index = 0; index < cells_.size();) {
        const Cell& cell = cells_[index];
        const Vec3 offset = cell.centre - middle;
        if (lengthSquared(glm::max(glm::abs(offset) - half, 0.0)) > cell.reachSquared) {
            Multipole& far = lists.far.emplace_back(moments_[index]);
            far.centre = monopole(offset, far.centre.strength);
            index = cell.next;
            continue;
        }
        if (cell.next == ++index) {
            for (std::uint32_t i = cell.begin; i < cell.end; ++i) {
                lists.near.push_back(monopole(points_[i].position - middle, points_[i].strength));
            }
        }
    }
}

double Tree::sumGroup(std::uint32_t begin, Sources& sources, Lists& lists) const {
    const std::uint32_t end = std::min(begin + groupSize, static_cast<std::uint32_t>(points_.size()));
    const Region bounds = boundsOf(begin, end);
    Group group{.count = end - begin,
                .softeningSquared = static_cast<float>(square(sources.softening / unitLength_))};
    for (std::size_t i = 0; i < group.count; ++i) {
        const glm::vec3 offset(points_[begin + i].position - bounds.centre());
        group.x[i] = offset.x;
        group.y[i] = offset.y;
        group.z[i] = offset.z;
    }
    walk(bounds, lists);
    sumGroupField(group, lists.near, lists.far);
    const double unitField = unitStrength_ / square(unitLength_);
    double potential = 0;
    for (std::size_t i = 0; i < group.count; ++i) {
        const std::uint32_t source = points_[begin + i].source;
        sources.fieldX[source] = unitField * group.fieldX[i];
        sources.fieldY[source] = unitField * group.fieldY[i];
        sources.fieldZ[source] = unitField * group.fieldZ[i];
        potential += sources.strength[source] * group.potential[i];
    }
    return potential * unitStrength_ / unitLength_ / 2;
}

double Tree::sum(Sources& sources) {
    const auto count = static_cast<std::uint32_t>(sources.count);
    gather(sources);
    cells_.resize(cellsFor(count));
    moments_.resize(cells_.size());
    build(0, 0, count);
    groupPotentials_.resize(partsOf(count, groupSize));
    tbb::parallel_for(std::uint32_t{0}, partsOf(count, groupSize), [&](std::uint32_t group) {
        thread_local Lists lists;
        groupPotentials_[group] = sumGroup(group * groupSize, sources, lists);
    });
    return std::accumulate(groupPotentials_.begin(), groupPotentials_.end(), 0.0);
}

} // namespace joule::pairs
