#include "core/mechanics/contact/solid.h"

#include "core/mechanics/walls.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// The turn by a rotation vector.
Quat turnBy(const Vec3& angles) {
    const double angleSquared = lengthSquared(angles);
    if (angleSquared < 1e-4) { // the series is exact to rounding here
        const double x = angleSquared / 4;
        return {1 - x / 2 * (1 - x / 12), angles * (0.5 * (1 - x / 6 * (1 - x / 20)))};
    }
    const double angle = std::sqrt(angleSquared);
    return {std::cos(angle / 2), angles * (std::sin(angle / 2) / angle)};
}

bool isIsotropic(const Vec3& inertia) { return inertia.x == inertia.y && inertia.y == inertia.z; }

/// Euler's equations by the implicit midpoint rule, with the Cayley turn that goes with it. Together they
/// keep energy and angular momentum exactly, for any step; stretching the step by tan(θ/2)/(θ/2) makes a
/// steady spin turn by the right angle too.
void tumble(const Vec3& inertia, double time, Quat& rotation, Vec3& bodySpin) {
    const double halfAngle = glm::length(bodySpin * time) / 2;
    const double half = time / 2 * (halfAngle > 1e-8 ? std::tan(halfAngle) / halfAngle : 1);
    Vec3 middle = bodySpin;
    for (int i = 0; i < 30; ++i) {
        const Vec3 last = middle;
        middle = bodySpin - half * glm::cross(middle, inertia * middle) / inertia;
        if (lengthSquared(middle - last) <= 1e-30 * lengthSquared(middle)) {
            break;
        }
    }
    rotation = rotation * glm::normalize(Quat(1, middle * half));
    bodySpin = 2.0 * middle - bodySpin;
}

Solid makeBody(const Body& body, const BodyState& state, bool planar) {
    Solid solid{.form = body.shape == Shape::Box ? Form::Box : Form::Sphere,
                .moves = !body.fixed,
                .awake = !body.fixed,
                .still = body.fixed,
                .radius = body.radius,
                .inverseMass = body.inverseMass,
                .velocity = {state.velocity, state.angularVelocity},
                .pose = {.position = state.position},
                .halfSize = body.halfSize,
                .angle = state.angle,
                .inertia = body.inertia,
                .surface = body.surface};
    if (body.shape != Shape::Particle) {
        const Vec3& half = body.halfSize;
        solid.size = body.shape == Shape::Box ? std::min({half.x, half.y, half.z}) : body.radius;
        solid.turns = body.fixed ? Vec3(0) : planar ? Vec3(0, 0, 1) : Vec3(1);
    }
    solid.setRotation(state.rotation);
    return solid;
}

Solid makePlane(const Ground& plane, bool isWall) {
    const Vec3 tangent = tangentOf(plane.normal);
    return {.form = Form::Plane,
            .still = true,
            .pose = {.position = plane.point,
                     .axes = Mat3(tangent, plane.normal, glm::cross(tangent, plane.normal))},
            .surface = plane.surface,
            .isWall = isWall};
}

} // namespace

Pose Solid::poseAt(double time) const {
    Pose then{.position = pose.position + time * (velocity.linear + time / 2 * expected), .axes = pose.axes};
    if (form == Form::Box && time != 0 && velocity.angular != Vec3(0)) {
        then.axes = glm::mat3_cast(turnBy(velocity.angular * time) * rotation);
    }
    return then;
}

void Solid::fly(double time) {
    if (turns.x == 0 || isIsotropic(inertia) || velocity.angular == Vec3(0)) {
        displace(velocity * time);
        return;
    }
    constexpr double largestTurn = 0.25;
    const double parts = std::min(std::ceil(glm::length(velocity.angular * time) / largestTurn), 1e5);
    Vec3 bodySpin = velocity.angular * pose.axes;
    Quat turned = rotation;
    for (int part = 0; part < parts; ++part) {
        tumble(inertia, time / parts, turned, bodySpin);
    }
    setRotation(glm::normalize(turned));
    const Vec3 spin = pose.axes * bodySpin;
    angle += time * (velocity.angular.z + spin.z) / 2;
    velocity.angular = spin;
    pose.position += time * velocity.linear;
}

void Solid::displace(const Motion& by) {
    pose.position += by.linear;
    if (by.angular != Vec3(0)) {
        angle += by.angular.z;
        const Quat turned = turnBy(by.angular) * rotation;
        setRotation(turned * (1.5 - 0.5 * glm::dot(turned, turned))); // one Newton step back to unit length
    }
}

void Solid::setRotation(const Quat& to) {
    rotation = to;
    pose.axes = glm::mat3_cast(to);
    if (turns.z == 0) {
        return;
    }
    if (turns.x == 0) {
        inverseInertia[2][2] = 1 / spinMomentum(Vec3(0, 0, 1)).z;
    } else if (isIsotropic(inertia)) {
        inverseInertia = Mat3(1 / inertia.x);
    } else {
        const Mat3& axes = pose.axes;
        inverseInertia =
            Mat3(axes[0] / inertia.x, axes[1] / inertia.y, axes[2] / inertia.z) * glm::transpose(axes);
    }
}

Vec3 Solid::spinMomentum(const Vec3& spin) const {
    return isIsotropic(inertia) ? inertia.x * spin : pose.axes * (inertia * (spin * pose.axes));
}

BodyState Solid::state() const {
    return {.position = pose.position,
            .velocity = velocity.linear,
            .rotation = rotation,
            .angularVelocity = velocity.angular,
            .angle = angle};
}

std::vector<Solid> makeSolids(const Model& model, std::span<const BodyState> states) {
    const Environment& environment = model.environment;
    std::vector<Solid> solids;
    solids.reserve(model.bodies.size() + model.grounds.size() + 7);
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        solids.push_back(makeBody(model.bodies[i], states[i], environment.planar));
    }
    solids.push_back({.still = true}); // the world, for links to hold on to
    for (const Ground& ground : model.grounds) {
        solids.push_back(makePlane(ground, false));
    }
    for (const Ground& wall : wallsOf(environment)) {
        solids.push_back(makePlane(wall, true));
    }
    return solids;
}

} // namespace joule::contact
