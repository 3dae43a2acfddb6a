#include "core/mechanics/forces/immersion.h"

#include <array>

namespace joule {
namespace {

Immersion sphericalCap(double radius, const Vec3& down, double depth) {
    const double height = radius + depth;
    return {.volume = pi * square(height) * (radius - height / 3),
            .moment = down * (pi / 4 * square(height * (2 * radius - height)))};
}

/// Adds the pyramid between the wet part of a face and an apex on the surface. The cut through the box
/// lies in the surface too, so it adds nothing and the six faces give the whole.
void addFace(Immersion& sum, const std::array<Vec3, 4>& corners, const Vec3& down, double depth) {
    std::array<Vec3, 8> wet{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3& from = corners[i];
        const Vec3& to = corners[(i + 1) % corners.size()];
        const double fromDepth = depth + glm::dot(from, down);
        const double toDepth = depth + glm::dot(to, down);
        if (fromDepth > 0) {
            wet[count++] = from;
        }
        if ((fromDepth > 0) != (toDepth > 0)) {
            wet[count++] = from + (to - from) * (fromDepth / (fromDepth - toDepth));
        }
    }
    const Vec3 apex = -depth * down;
    for (std::size_t i = 2; i < count; ++i) {
        const double volume = glm::dot(wet[0] - apex, glm::cross(wet[i - 1] - apex, wet[i] - apex)) / 6;
        sum.volume += volume;
        sum.moment += (apex + wet[0] + wet[i - 1] + wet[i]) * (volume / 4);
    }
}

Immersion cutBox(const Vec3& halfSize, const Quat& rotation, const Vec3& down, double depth) {
    const Mat3 axes = glm::mat3_cast(rotation);
    Immersion sum;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const Vec3 centre = axes[axis] * (side * halfSize[axis]);
            const Vec3 u = axes[(axis + 1) % 3] * (side * halfSize[(axis + 1) % 3]);
            const Vec3 v = axes[(axis + 2) % 3] * halfSize[(axis + 2) % 3];
            addFace(sum, {centre - u - v, centre + u - v, centre + u + v, centre - u + v}, down, depth);
        }
    }
    return sum;
}

} // namespace

Immersion immersion(const Body& body, const Quat& rotation, const Vec3& down, double depth) {
    if (depth <= -body.radius) {
        return {};
    }
    Immersion part;
    if (depth >= body.radius) {
        part.volume = body.volume();
    } else if (body.shape == Shape::Ball) {
        part = sphericalCap(body.radius, down, depth);
    } else {
        part = cutBox(body.halfSize, rotation, down, depth);
    }
    part.depthMoment = part.volume * depth + glm::dot(part.moment, down);
    return part;
}

} // namespace joule
