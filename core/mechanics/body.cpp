#include "core/mechanics/body.h"

namespace joule {

double Body::volume() const {
    return shape == Shape::Box ? 8 * halfSize.x * halfSize.y * halfSize.z
                               : 4 * pi / 3 * radius * radius * radius;
}

void Body::setMass(double kilograms) {
    mass = kilograms;
    const Vec3 h = halfSize * halfSize;
    inertia = shape == Shape::Box ? mass / 3 * Vec3(h.y + h.z, h.x + h.z, h.x + h.y)
                                  : Vec3(0.4 * mass * square(radius));
    inverseMass = fixed ? 0 : 1 / mass;
    inverseInertia = fixed || shape == Shape::Particle ? Vec3(0) : 1.0 / inertia;
}

Mat3 inertiaTensor(const Body& body, const Quat& rotation) {
    const Mat3 axes = glm::mat3_cast(rotation);
    return Mat3(axes[0] * body.inertia.x, axes[1] * body.inertia.y, axes[2] * body.inertia.z) *
           glm::transpose(axes);
}

Vec3 spinMomentum(const Body& body, const BodyState& state) {
    if (body.shape != Shape::Box) {
        return body.inertia.x * state.angularVelocity;
    }
    return state.rotation * (body.inertia * (glm::conjugate(state.rotation) * state.angularVelocity));
}

double kineticEnergy(const Body& body, const BodyState& state) {
    return (body.mass * lengthSquared(state.velocity) +
            glm::dot(state.angularVelocity, spinMomentum(body, state))) /
           2;
}

} // namespace joule
