#include "core/mechanics/contact/collision/manifold.h"

#include "core/math/parabola.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// The sphere is the second solid.
void touchSphere(const Pairing& pair, const Vec3& normal, double distance, Manifold& manifold) {
    const double gap = distance - pair.b.radius;
    if (gap <= pair.margin) {
        manifold.normal = normal;
        manifold.add(-pair.b.radius * normal, gap);
    }
}

void collideSpheres(const Pairing& pair, Manifold& manifold) {
    const double distance = glm::length(manifold.offset);
    const Vec3 normal = distance > 0 ? manifold.offset * (1 / distance) : Vec3(0, 1, 0);
    touchSphere(pair, normal, distance - pair.a.radius, manifold);
}

void collideBoxAndSphere(const Pairing& pair, const Pose& box, Manifold& manifold) {
    const Vec3& half = pair.a.halfSize;
    const Vec3 centre = manifold.offset * box.axes;
    const Vec3 outside = centre - glm::clamp(centre, -half, half);
    const double distance = glm::length(outside);
    if (distance > 1e-12 * pair.a.radius) {
        touchSphere(pair, box.axes * (outside / distance), distance, manifold);
        return;
    }
    int nearest = 0;
    double depth = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double toFace = half[axis] - std::abs(centre[axis]);
        if (toFace < depth && !(pair.planar && std::abs(box.axes[axis].z) > 0.9)) {
            nearest = axis;
            depth = toFace;
        }
    }
    touchSphere(pair, std::copysign(1.0, centre[nearest]) * box.axes[nearest], -depth, manifold);
}

/// The corners of the face that looks most towards the plane.
void collidePlaneAndBox(const Pairing& pair, const Vec3& normal, const Pose& box, Manifold& manifold) {
    const Vec3& half = pair.b.halfSize;
    const Vec3 lean = normal * box.axes;
    const Vec3 size = magnitudes(lean);
    const double height = glm::dot(normal, manifold.offset);
    if (height - glm::dot(size, half) > pair.margin) {
        return;
    }
    const int down = largestAxis(size);
    const Vec3 middle = -std::copysign(half[down], lean[down]) * box.axes[down];
    const Vec3 u = half[(down + 1) % 3] * box.axes[(down + 1) % 3];
    const Vec3 v = half[(down + 2) % 3] * box.axes[(down + 2) % 3];
    manifold.normal = normal;
    for (const Vec3& corner : {middle + u + v, middle - u - v, middle + u - v, middle - u + v}) {
        manifold.add(corner, height + glm::dot(normal, corner));
    }
}

} // namespace

double Manifold::smallestGap() const {
    double smallest = infinity;
    for (const Point& point : points()) {
        smallest = std::min(smallest, point.gap);
    }
    return smallest;
}

void collide(const Pairing& pair, const Pose& a, const Pose& b, Manifold& manifold) {
    manifold.count = 0;
    manifold.offset = b.position - a.position;
    const bool sphere = pair.b.form == Form::Sphere;
    if (pair.a.form == Form::Sphere) {
        collideSpheres(pair, manifold);
    } else if (pair.a.form == Form::Box && sphere) {
        collideBoxAndSphere(pair, a, manifold);
    } else if (pair.a.form == Form::Box) {
        collideBoxes(pair, a, b, manifold);
    } else if (sphere) {
        touchSphere(pair, a.axes[1], glm::dot(a.axes[1], manifold.offset), manifold);
    } else {
        collidePlaneAndBox(pair, a.axes[1], b, manifold);
    }
}

void collideAt(const Pairing& pair, double time, Manifold& manifold) {
    if (time == 0) {
        collide(pair, pair.a.pose, pair.b.pose, manifold);
    } else {
        collide(pair, pair.a.poseAt(time), pair.b.poseAt(time), manifold);
    }
}

// Newton's method on the gap. Between convex shapes that do not turn it never overshoots.
bool approach(const Pairing& pair, double until, double tolerance, double slowest, double& time,
              Manifold& manifold) {
    for (int iteration = 0; iteration < 24; ++iteration) {
        const Motion a = pair.a.velocityAt(time);
        const Motion b = pair.b.velocityAt(time);
        const double acceleration = glm::dot(manifold.normal, pair.b.expected - pair.a.expected);
        double wait = infinity;
        for (const Point& point : manifold.points()) {
            const double rate = manifold.openingRate(point, a, b);
            if (point.gap > tolerance) {
                wait = std::min(wait, timeToClose(point.gap, rate, acceleration));
            } else if (rate < -slowest) {
                return true;
            }
        }
        if (!(time + wait <= until)) {
            return false;
        }
        time += wait;
        collideAt(pair, time, manifold);
    }
    return false;
}

} // namespace joule::contact
