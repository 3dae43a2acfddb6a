#include "editor/viewport/paint/solid.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {

Solid Solid::box(const Vec3& centre, const Vec3& size, const Quat& rotation) {
    return {.centre = centre,
            .radius = glm::length(size) / 2,
            .isBox = true,
            .half = size / 2.0,
            .axes = glm::mat3_cast(rotation)};
}

double Solid::reach(const Vec3& direction) const {
    return isBox ? glm::dot(half, glm::abs(direction * axes)) : radius;
}

Region Solid::bounds() const {
    const Vec3 extent(reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1}));
    return {.min = centre - extent, .max = centre + extent};
}

std::array<Vec3, 8> Solid::corners() const {
    std::array<Vec3, 8> result{};
    for (unsigned i = 0; i < result.size(); ++i) {
        const Vec3 sides((i & 1U) != 0 ? 1 : -1, (i & 2U) != 0 ? 1 : -1, (i & 4U) != 0 ? 1 : -1);
        result[i] = centre + axes * (half * sides);
    }
    return result;
}

std::array<Vec3, 4> Solid::face(int axis, double side) const {
    const Vec3 middle = centre + axes[axis] * (half[axis] * side);
    const Vec3 u = axes[(axis + 1) % 3] * half[(axis + 1) % 3];
    const Vec3 v = axes[(axis + 2) % 3] * half[(axis + 2) % 3];
    return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

std::optional<Interval> Solid::crossing(const Ray& ray) const {
    const Vec3 offset = ray.origin - centre;
    if (!isBox) {
        const double closest = -glm::dot(offset, ray.direction);
        const double chord = square(radius) - lengthSquared(offset + ray.direction * closest);
        if (!(chord > 0)) {
            return std::nullopt;
        }
        return Interval{.low = closest - std::sqrt(chord), .high = closest + std::sqrt(chord)};
    }
    const Vec3 origin = offset * axes;
    const Vec3 direction = ray.direction * axes;
    Interval inside{.low = -infinity, .high = infinity};
    for (int axis = 0; axis < 3; ++axis) {
        const double a = (-half[axis] - origin[axis]) / direction[axis];
        const double b = (half[axis] - origin[axis]) / direction[axis];
        inside = {.low = std::max(inside.low, std::min(a, b)), .high = std::min(inside.high, std::max(a, b))};
    }
    return inside.low <= inside.high ? std::optional(inside) : std::nullopt;
}

int dominantAxis(const Vec3& v) {
    const Vec3 size = glm::abs(v);
    if (size.z >= size.x && size.z >= size.y) {
        return 2;
    }
    return size.y >= size.x ? 1 : 0;
}

Vec3 unitAlong(int axis) { return Mat3(1)[axis]; }

Vec3 across(const Vec3& direction) {
    return glm::normalize(
        glm::cross(direction, dominantAxis(direction) == 2 ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
}

double roundBelow(double number) {
    const double generous = number * (1 + 1e-9);
    const double exponent = std::floor(std::log10(generous));
    const double leading = generous / std::pow(10.0, exponent);
    const double digit = leading >= 5 ? 5 : std::min(std::floor(leading), 2.0);
    // Dividing gives the double that is nearest to the decimal; multiplying by 0.1 does not.
    return exponent < 0 ? digit / std::pow(10.0, -exponent) : digit * std::pow(10.0, exponent);
}

double snapped(double number, double step) {
    const double steps = std::round(number / step);
    if (!(std::abs(steps) < 1e15)) {
        return number;
    }
    return (step < 1 ? steps / std::round(1 / step) : steps * step) + 0.0; // adding zero turns −0 into 0
}

} // namespace joule::editor
