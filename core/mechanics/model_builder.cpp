#include "core/mechanics/gas/placement.h"
#include "core/mechanics/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

Environment environmentOf(const Record& world) {
    const Property& rules = *findProperty(world.declared(), "restitution_rule");
    Environment environment{
        .gravity = world.vector("gravity"),
        .mutualGravity = world.flag("mutual_gravity"),
        .gravitationalConstant = world.number("G"),
        .coulombConstant = world.number("coulomb"),
        .softening = world.number("softening"),
        .restitutionRule = static_cast<RestitutionRule>(
            std::ranges::find(rules.choices, world.text("restitution_rule")) - rules.choices.begin()),
        .planar = world.flag("planar")};
    if (world.has("planet")) {
        const Record planet = world.record("planet");
        environment.gravity = {
            0, -world.number("G") * planet.number("mass") / square(planet.number("radius")), 0};
    }
    if (world.has("bounds")) {
        const Record bounds = world.record("bounds");
        environment.bounds = Region{.min = bounds.vector("min"), .max = bounds.vector("max")};
        environment.periodic = bounds.flag("periodic");
    }
    if (world.has("air")) {
        const Record air = world.record("air");
        environment.air = Medium{.density = air.number("density"),
                                 .viscosity = air.number("viscosity"),
                                 .velocity = air.vector("wind")};
    }
    if (environment.planar) {
        environment.gravity.z = 0;
    }
    return environment;
}

Surface surfaceOf(const Object& object) {
    return {.friction = object.number("friction"),
            .restitution = object.number("restitution"),
            .rollingResistance = object.is("particle") ? 0 : object.number("rolling_resistance")};
}

Body bodyOf(const Object& object, ObjectIndex index) {
    Body body{.fixed = object.flag("fixed"),
              .object = index,
              .charge = object.number("charge"),
              .surface = surfaceOf(object),
              .linearDrag = object.number("linear_drag")};
    if (object.is("ball")) {
        body.shape = Shape::Ball;
        body.radius = object.number("radius");
    } else if (object.is("box")) {
        body.shape = Shape::Box;
        body.halfSize = object.vector("size") / 2.0;
        body.radius = glm::length(body.halfSize);
    }
    body.dragCoefficient = body.shape == Shape::Particle ? 0 : object.number("drag_coefficient");
    body.setMass(object.has("density") ? object.number("density") * body.volume() : object.number("mass"));
    if (object.has("inertia")) {
        const double scale = object.number("inertia") / body.inertia.z;
        body.inertia *= scale;
        body.inverseInertia /= scale;
    }
    return body;
}

BodyState startOf(const Object& object, const Body& body, bool planar) {
    BodyState state{.position = object.vector("position"), .velocity = object.vector("velocity")};
    if (body.shape != Shape::Particle) {
        state.rotation = object.rotation("rotation");
        state.angularVelocity = object.vector("angular_velocity");
        const Value& saved = object.value("state")["angle"];
        // A quaternion forgets whole turns, which an angle about z still tells.
        const Value& given = object.value("rotation");
        const Value::List& axis = given["axis"].list();
        const bool isAboutZ = axis.size() == 3 && axis[0].number() == 0 && axis[1].number() == 0;
        const double placed = isAboutZ ? std::copysign(1.0, axis[2].number()) * given["angle"].number()
                                       : 2 * std::atan2(state.rotation.z, state.rotation.w);
        state.angle = saved.isNumber() ? saved.number() : placed;
    }
    if (body.fixed) {
        state.velocity = state.angularVelocity = Vec3(0);
    }
    if (planar) {
        state.position.z = state.velocity.z = state.angularVelocity.x = state.angularVelocity.y = 0;
    }
    return state;
}

Region regionOf(const Object& object) {
    return Region::around(object.vector("position"), object.vector("size"));
}

/// Any unit vector at right angles to a unit vector.
Vec3 across(const Vec3& axis) {
    const Vec3 other = std::abs(axis.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    return glm::normalize(other - glm::dot(other, axis) * axis);
}

class ModelBuilder {
public:
    explicit ModelBuilder(const Scene& scene) : scene_(scene) {
        model_.scene = &scene;
        model_.environment = environmentOf(scene.world());
        model_.firstBody.assign(scene.objects.size(), noBody);
    }

    Model build() && {
        for (ObjectIndex i = 0; i < scene_.objects.size(); ++i) {
            addPlaced(scene_.objects[i], i);
        }
        for (ObjectIndex i = 0; i < scene_.objects.size(); ++i) {
            addAttached(scene_.objects[i], i);
        }
        std::ranges::sort(model_.joinedPairs);
        placeGases(model_);
        return std::move(model_);
    }

private:
    void addPlaced(const Object& object, ObjectIndex index) {
        if (object.is("particle") || object.is("ball") || object.is("box")) {
            model_.firstBody[index] = static_cast<BodyIndex>(model_.bodies.size());
            model_.bodies.push_back(bodyOf(object, index));
            model_.start.push_back(startOf(object, model_.bodies.back(), model_.environment.planar));
        } else if (object.is("ground")) {
            model_.grounds.push_back({.object = index,
                                      .point = object.vector("position"),
                                      .normal = glm::normalize(object.vector("normal")),
                                      .surface = surfaceOf(object)});
        } else if (object.is("fluid")) {
            model_.fluids.push_back({.object = index,
                                     .region = regionOf(object),
                                     .medium = {.density = object.number("density"),
                                                .viscosity = object.number("viscosity"),
                                                .velocity = object.vector("velocity")}});
            model_.heatZones.push_back({.object = index, .region = regionOf(object)});
        }
    }

    void addAttached(const Object& object, ObjectIndex index) {
        if (object.is("spring") || object.is("rod") || object.is("rope")) {
            addLink(object, index);
        } else if (object.is("hinge") || object.is("pivot")) {
            addJoint(object, index);
        } else if (object.is("force") || object.is("torque")) {
            model_.drives.push_back({.object = index,
                                     .at = {.body = bodyNamed(object, "body"),
                                            .point = object.is("force") ? object.vector("anchor") : Vec3(0)},
                                     .direction = glm::normalize(object.vector("direction")),
                                     .turnsWithBody = object.text("frame") == "body",
                                     .isTorque = object.is("torque")});
        } else if (object.is("room")) {
            model_.heatZones.push_back({.object = index, .region = regionOf(object)});
        }
    }

    void addLink(const Object& link, ObjectIndex index) {
        const Anchor from{.body = bodyNamed(link, "from"), .point = link.vector("from_anchor")};
        const Anchor to{.body = bodyNamed(link, "to"), .point = link.vector("to_anchor")};
        const double placed = glm::distance(from.position(model_.start), to.position(model_.start));
        if (link.is("spring")) {
            model_.springs.push_back(
                {.object = index,
                 .from = from,
                 .to = to,
                 .stiffness = link.number("stiffness"),
                 .restLength = link.has("rest_length") ? link.number("rest_length") : placed,
                 .damping = link.number("damping")});
            return;
        }
        if (placed == 0 && (link.is("rod") || !link.has("length"))) {
            throw InputError(link.id, "length",
                             "its two ends are at the same place; move them apart, or use a pivot");
        }
        model_.tethers.push_back({.object = index,
                                  .from = from,
                                  .to = to,
                                  .length = link.has("length") ? link.number("length") : placed,
                                  .isRope = link.is("rope")});
        if (link.is("rod")) {
            join(from.body, to.body);
        }
    }

    void addJoint(const Object& object, ObjectIndex index) {
        const Vec3 point = object.vector("position") * Vec3(1, 1, model_.environment.planar ? 0 : 1);
        Joint joint{.object = index,
                    .from = anchorAt(bodyNamed(object, "from"), point),
                    .to = anchorAt(bodyNamed(object, "to"), point),
                    .isHinge = object.is("hinge")};
        for (const Anchor& end : {joint.from, joint.to}) {
            if (end.body != noBody && model_.bodies[end.body].shape == Shape::Particle &&
                !model_.bodies[end.body].fixed && glm::length(end.point) > 1e-12 * glm::length(point)) {
                throw InputError(
                    object.id, "position",
                    fmt::format(
                        "the particle {} cannot turn, so it must be at the joint; to swing it, use a rod",
                        inQuotes(model_.nameOf(end.body))));
            }
        }
        if (joint.isHinge) {
            const Vec3 axis = glm::normalize(object.vector("axis"));
            joint.startAngle = object.number("angle");
            joint.fromAxis = inFrameOf(joint.from.body, axis);
            joint.toAxis = inFrameOf(joint.to.body, axis);
            joint.fromZero =
                inFrameOf(joint.from.body, glm::angleAxis(joint.startAngle, axis) * across(axis));
            joint.toZero = inFrameOf(joint.to.body, across(axis));
            joint.limits = object.has("limits") ? object.range("limits") : joint.limits;
            joint.motorTorque = object.number("motor_torque");
        }
        model_.joints.push_back(joint);
        join(joint.from.body, joint.to.body);
    }

    BodyIndex bodyNamed(const Object& object, std::string_view property) {
        if (!object.has(property)) {
            return noBody;
        }
        const std::optional<ObjectIndex> found =
            (ids_ ? *ids_ : ids_.emplace(scene_)).find(object.text(property));
        if (!found || model_.firstBody[*found] == noBody) {
            throw InputError(object.id, std::string(property),
                             "there is no body " + inQuotes(object.text(property)));
        }
        return model_.firstBody[*found];
    }

    Vec3 inFrameOf(BodyIndex body, const Vec3& direction) const {
        return body == noBody ? direction : glm::conjugate(model_.start[body].rotation) * direction;
    }

    Anchor anchorAt(BodyIndex body, const Vec3& point) const {
        return {.body = body,
                .point = body == noBody ? point : inFrameOf(body, point - model_.start[body].position)};
    }

    void join(BodyIndex a, BodyIndex b) {
        if (a != noBody && b != noBody) {
            model_.joinedPairs.emplace_back(std::min(a, b), std::max(a, b));
        }
    }

    const Scene& scene_;
    std::optional<IdIndex> ids_;
    Model model_;
};

} // namespace

Model buildModel(const Scene& scene) { return ModelBuilder(scene).build(); }

} // namespace joule
