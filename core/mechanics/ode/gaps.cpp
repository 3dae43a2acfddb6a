#include "core/mechanics/ode/gaps.h"

namespace joule::ode {
namespace {

/// How far a box reaches from its centre along a unit direction.
double reachAlong(const Placed& box, const Vec3& direction) {
    return glm::dot(box.body.halfSize, glm::abs(glm::conjugate(box.state.rotation) * direction));
}

/// At most how fast turning changes that reach.
double reachRate(const Placed& box, const Vec3& direction) {
    return box.body.radius * glm::length(glm::cross(box.state.angularVelocity, direction));
}

} // namespace

Gap ballToPlane(const Placed& ball, const Ground& plane) {
    return {.distance = glm::dot(ball.state.position - plane.point, plane.normal) - ball.body.radius,
            .rate = glm::dot(ball.state.velocity, plane.normal),
            .normal = plane.normal,
            .armA = -ball.body.radius * plane.normal};
}

Gap ballToBall(const Placed& a, const Placed& b) {
    const Vec3 offset = a.state.position - b.state.position;
    const double length = glm::length(offset);
    const Vec3 normal = length > 0 ? offset / length : Vec3(0, 1, 0);
    return {.distance = length - a.body.radius - b.body.radius,
            .rate = glm::dot(a.state.velocity - b.state.velocity, normal),
            .normal = normal,
            .armA = -a.body.radius * normal,
            .armB = b.body.radius * normal};
}

Gap ballToBox(const Placed& ball, const Placed& box) {
    const Vec3& half = box.body.halfSize;
    const Vec3 centre = glm::conjugate(box.state.rotation) * (ball.state.position - box.state.position);
    const Vec3 nearest = glm::clamp(centre, -half, half);
    double distance = glm::length(centre - nearest);
    Vec3 outward(0);
    if (distance > 0) {
        outward = (centre - nearest) / distance;
    } else {
        const Vec3 depth = half - glm::abs(centre);
        const int axis = depth.x <= depth.y && depth.x <= depth.z ? 0 : (depth.y <= depth.z ? 1 : 2);
        distance = -depth[axis];
        outward[axis] = centre[axis] < 0 ? -1 : 1;
    }
    const Vec3 normal = box.state.rotation * outward;
    const Vec3 arm = box.state.rotation * nearest;
    const Vec3 velocity =
        ball.state.velocity - box.state.velocity - glm::cross(box.state.angularVelocity, arm);
    return {.distance = distance - ball.body.radius,
            .rate = glm::dot(velocity, normal),
            .normal = normal,
            .armA = -ball.body.radius * normal,
            .armB = arm};
}

Gap boxToPlane(const Placed& box, const Ground& plane) {
    return {.distance =
                glm::dot(box.state.position - plane.point, plane.normal) - reachAlong(box, plane.normal),
            .rate = glm::dot(box.state.velocity, plane.normal) - reachRate(box, plane.normal),
            .normal = plane.normal};
}

/// The widest separation along the faces' normals and the edges' cross products.
Gap boxToBox(const Placed& a, const Placed& b) {
    const Vec3 offset = a.state.position - b.state.position;
    Gap widest{.distance = -infinity};
    const auto tryAxis = [&](const Vec3& axis) {
        const double length = glm::length(axis);
        if (length < 1e-6) {
            return;
        }
        const Vec3 normal = axis * ((glm::dot(axis, offset) < 0 ? -1 : 1) / length);
        const double distance = glm::dot(offset, normal) - reachAlong(a, normal) - reachAlong(b, normal);
        if (distance > widest.distance) {
            widest = {.distance = distance, .normal = normal};
        }
    };
    const Mat3 axesA = glm::mat3_cast(a.state.rotation);
    const Mat3 axesB = glm::mat3_cast(b.state.rotation);
    for (int i = 0; i < 3; ++i) {
        tryAxis(axesA[i]);
        tryAxis(axesB[i]);
        for (int j = 0; j < 3; ++j) {
            tryAxis(glm::cross(axesA[i], axesB[j]));
        }
    }
    widest.rate = glm::dot(a.state.velocity - b.state.velocity, widest.normal) - reachRate(a, widest.normal) -
                  reachRate(b, widest.normal);
    return widest;
}

} // namespace joule::ode
