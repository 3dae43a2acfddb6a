#include "core/mechanics/forces/media.h"

#include "core/mechanics/forces/immersion.h"

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

/// What of a body is in a fluid. Its surface is the face of its box that gravity points away from most.
struct Bath {
    Immersion wet{};
    /// How fast `wet.depthMoment` changes because the body crosses a side of the fluid, m⁴/s.
    double sideFlow = 0;
    Vec3 down{0};
};

int verticalAxis(const Vec3& gravity) {
    const Vec3 size = glm::abs(gravity);
    if (size.y >= size.x && size.y >= size.z) {
        return 1;
    }
    return size.x >= size.z ? 0 : 2;
}

Bath bathe(const Environment& environment, const Region& region, const Body& body, const BodyState& state) {
    const int vertical = verticalAxis(environment.gravity);
    // Across a side, the share that counts is that of the largest ball inside the body.
    const Vec3& half = body.halfSize;
    const double reach = body.shape == Shape::Ball ? body.radius : std::min({half.x, half.y, half.z});
    double share = 1;
    double shareRate = 0;
    for (int axis = 0; axis < (environment.planar ? 2 : 3); ++axis) {
        if (axis == vertical) {
            continue;
        }
        const double low = std::max((region.min[axis] - state.position[axis]) / reach, -1.0);
        const double high = std::min((region.max[axis] - state.position[axis]) / reach, 1.0);
        if (high <= low) {
            return {};
        }
        const double slice = (high * (3 - square(high)) - low * (3 - square(low))) / 4;
        const double sliceRate = 0.75 * (square(high) - square(low)) * state.velocity[axis] / reach;
        shareRate = shareRate * slice + share * sliceRate;
        share *= slice;
    }
    Vec3 down(0);
    down[vertical] = environment.gravity[vertical] > 0 ? 1 : -1;
    const double toMin = glm::dot(state.position - region.min, down);
    const double toMax = glm::dot(state.position - region.max, down);
    const Immersion top = immersion(body, state.rotation, down, std::max(toMin, toMax));
    const Immersion bottom = immersion(body, state.rotation, down, std::min(toMin, toMax));
    const double depthMoment = top.depthMoment - bottom.depthMoment;
    return {.wet = {.volume = share * (top.volume - bottom.volume),
                    .moment = share * (top.moment - bottom.moment),
                    .depthMoment = share * depthMoment},
            .sideFlow = shareRate * depthMoment,
            .down = down};
}

double airDensity(const Environment& environment) { return environment.air ? environment.air->density : 0; }

/// For Stokes drag a box counts as the ball of its volume.
double stokesRadius(const Body& body) {
    return body.shape == Shape::Ball ? body.radius : std::cbrt(body.volume() * 3 / (4 * pi));
}

/// Drag force over speed, N·s/m: ½·ρ·C·A·v + 6π·μ·r, with A the outline seen along the flow.
double resistance(const Medium& medium, const Body& body, const BodyState& state) {
    const Vec3 flow = state.velocity - medium.velocity;
    double sweep = pi * square(body.radius) * glm::length(flow);
    if (body.shape == Shape::Box) {
        const Vec3& h = body.halfSize;
        sweep = 4 * glm::dot(glm::abs(glm::conjugate(state.rotation) * flow),
                             Vec3(h.y * h.z, h.z * h.x, h.x * h.y));
    }
    return medium.density * body.dragCoefficient * sweep / 2 + 6 * pi * medium.viscosity * stokesRadius(body);
}

/// Stokes's 8π·μ·r³·ω, and for a box the pressure drag summed over its faces.
Vec3 dragTorque(const Medium& medium, const Body& body, const BodyState& state) {
    const double radius = stokesRadius(body);
    Vec3 torque = -8 * pi * medium.viscosity * radius * square(radius) * state.angularVelocity;
    if (body.shape == Shape::Box) {
        const Vec3& h = body.halfSize;
        const Vec3 fourth = h * h * h * h;
        const Vec3 faces = h * Vec3(fourth.y + fourth.z, fourth.z + fourth.x, fourth.x + fourth.y) / 2.0;
        const Vec3 spin = glm::conjugate(state.rotation) * state.angularVelocity;
        torque -= state.rotation * (faces * spin * glm::abs(spin)) * (medium.density * body.dragCoefficient);
    }
    return torque;
}

void addDrag(const Medium& medium, double share, const Body& body, const BodyState& state, Load& load) {
    const Vec3 flow = state.velocity - medium.velocity;
    const Vec3 force = -share * resistance(medium, body, state) * flow;
    const Vec3 torque = share * dragTorque(medium, body, state);
    load.force += force;
    load.torque += torque;
    load.supplied += glm::dot(force, medium.velocity);
    load.dissipated -= glm::dot(force, flow) + glm::dot(torque, state.angularVelocity);
}

} // namespace

void addMediaLoad(const Model& model, const Body& body, const BodyState& state, Load& load) {
    if (body.shape == Shape::Particle) {
        return;
    }
    const Environment& environment = model.environment;
    const Vec3& gravity = environment.gravity;
    double dry = 1;
    for (const Fluid& fluid : model.fluids) {
        const Bath bath = bathe(environment, fluid.region, body, state);
        const double density = fluid.medium.density - airDensity(environment);
        const double weight = glm::dot(gravity, bath.down);
        load.force -= density * bath.wet.volume * gravity;
        load.torque -= density * glm::cross(bath.wet.moment, gravity);
        // The unseen walls that keep the fluid a box do work: on entry from the side, and if gravity slants.
        const Vec3 flux =
            bath.wet.volume * state.velocity + glm::cross(state.angularVelocity, bath.wet.moment);
        load.supplied += density * (weight * bath.sideFlow - glm::dot(gravity - weight * bath.down, flux));
        if (bath.wet.volume > 0) {
            const double share = bath.wet.volume / body.volume();
            addDrag(fluid.medium, share, body, state, load);
            dry -= share;
        }
    }
    if (environment.air) {
        load.force -= environment.air->density * body.volume() * gravity;
        addDrag(*environment.air, std::max(dry, 0.0), body, state, load);
    }
}

double buoyancyPotential(const Model& model, const Body& body, const BodyState& state) {
    if (body.shape == Shape::Particle) {
        return 0;
    }
    const Environment& environment = model.environment;
    const double air = airDensity(environment);
    double potential = air * body.volume() * glm::dot(environment.gravity, state.position);
    for (const Fluid& fluid : model.fluids) {
        const Bath bath = bathe(environment, fluid.region, body, state);
        potential +=
            (fluid.medium.density - air) * glm::dot(environment.gravity, bath.down) * bath.wet.depthMoment;
    }
    return potential;
}

double dragSlope(const Model& model, const Body& body, const BodyState& state) {
    double slope = body.linearDrag;
    if (body.shape == Shape::Particle) {
        return slope;
    }
    const auto add = [&](const Medium& medium, double share) {
        Medium inviscid = medium;
        inviscid.viscosity = 0;
        slope += share * (resistance(medium, body, state) + resistance(inviscid, body, state));
    };
    if (model.environment.air) {
        add(*model.environment.air, 1);
    }
    for (const Fluid& fluid : model.fluids) {
        add(fluid.medium, bathe(model.environment, fluid.region, body, state).wet.volume / body.volume());
    }
    return slope;
}

} // namespace joule
