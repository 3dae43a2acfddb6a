#include "editor/tools/recipes/recipe.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

using Outline = Recipe::Outline;

/// Where a link or a force takes hold: of a body, or with no id of the world.
struct End {
    std::string id{};
    Vec3 anchor{0};
    Vec3 position{0};
    /// Zero for what does not move.
    double mass = 0;
};

std::vector<End> bodiesAt(const Placement& at, const std::vector<Hit>& hits, const QPointF& pixel) {
    const Model& model = *at.lane.stage->model;
    std::vector<End> ends;
    for (const Hit& hit : hits) {
        if (hit.body < model.bodies.size() &&
            !model.scene->objects[model.bodies[hit.body].object].is("gas")) {
            const Body& body = model.bodies[hit.body];
            const Anchor anchor{.body = hit.body,
                                .point = at.snapper.anchorOn(body, at.lane.frame->bodies[hit.body], pixel)};
            ends.push_back({.id = model.idOf(body.object),
                            .anchor = anchor.point,
                            .position = anchor.position(model.start),
                            .mass = body.fixed ? 0 : body.mass});
        }
    }
    return ends;
}

End bodyAtStart(const Placement& at) {
    const std::vector<End> ends = bodiesAt(at, at.atStart, at.pointer.start);
    if (ends.empty()) {
        refuse(Placement::tr("Start on a body."));
    }
    return ends.front();
}

/// In the upright plane through another point, since a link that is drawn in perspective is meant to hang.
End pointInAir(const Placement& at, const QPointF& pixel, const Vec3& other) {
    const int axis = at.snapper.isPlanar() ? 2 : dominantAxis(at.snapper.camera().back());
    const Vec3 pointed = at.snapper.pointAt(pixel, other, axis);
    Vec3 point = at.snapper.place(pointed, 1.0 - unitAlong(axis));
    for (int i = 0; i < 3; ++i) { // straight above or beside it, even off the grid
        point[i] = at.snapper.isOn() && std::abs(pointed[i] - other[i]) * at.snapper.camera().scale() < 7
                       ? other[i]
                       : point[i];
    }
    return {.anchor = point, .position = point};
}

double gravityOf(const Placement& at) {
    const double gravity = glm::length(at.lane.stage->model->environment.gravity);
    return gravity > 0 ? gravity : 10 * at.size;
}

/// The first is a body. A drag through empty space hangs a new ball from where it began.
std::pair<End, End> endsOf(Scene& scene, const Placement& at) {
    std::vector<End> first = bodiesAt(at, at.atStart, at.pointer.start);
    std::vector<End> last = bodiesAt(at, at.atEnd, at.pointer.at);
    std::erase_if(last, [&](const End& end) { return !first.empty() && end.id == first.front().id; });
    if (!at.pointer.dragged && !first.empty()) {
        const Vec3 above = at.snapper.tidy(first.front().position + Vec3(0, 3 * at.size, 0));
        return {first.front(), {.anchor = above, .position = above}};
    }
    if (!first.empty()) {
        return {first.front(),
                last.empty() ? pointInAir(at, at.pointer.at, first.front().position) : last.front()};
    }
    if (!last.empty()) {
        return {last.front(), pointInAir(at, at.pointer.start, last.front().position)};
    }
    const Camera& camera = at.snapper.camera();
    const Vec3 hook =
        camera.isPerspective()
            ? pointInAir(at, at.pointer.start, at.snapper.place(camera.centre(), Freedom(1))).position
            : at.point();
    const Vec3 bob = at.pointer.dragged ? pointInAir(at, at.pointer.at, hook).position
                                        : at.snapper.tidy(hook - Vec3(0, 3 * at.size, 0));
    const Object& ball = append(scene, "ball", {{"radius", at.size / 2}, {"position", bob}});
    return {{.id = ball.id, .position = bob, .mass = 1}, {.anchor = hook, .position = hook}};
}

void placeLink(std::string_view type, Scene& scene, const Placement& at) {
    const auto [from, to] = endsOf(scene, at);
    const double length = glm::distance(from.position, to.position);
    if (!(length > 0)) {
        refuse(Placement::tr("Drag to another body, or to a point away from this one."));
    }
    Object& link = append(scene, type, {{"from", from.id}, {"from_anchor", from.anchor}});
    if (to.id.empty() || to.anchor != Vec3(0)) {
        link.set("to_anchor", to.anchor);
    }
    if (!to.id.empty()) {
        link.set("to", to.id);
    }
    if (type == "spring") {
        // Its load stretches it by about a fifth, which is easy to see and slow enough to follow.
        const double mass = std::max(from.mass, to.mass);
        link.set("stiffness", roundBelow(8 * (mass > 0 ? mass : 1) * gravityOf(at) / length));
        link.set("rest_length", at.snapper.tidy(length));
    }
    giveRequired(link, at);
}

/// Between the two bodies under the mouse, or between one and the world.
void placeJoint(std::string_view type, Scene& scene, const Placement& at) {
    const End first = bodyAtStart(at);
    const std::vector<End> ends = bodiesAt(at, at.atStart, at.pointer.start);
    const bool joinsTwo = ends.size() > 1 && !at.snapper.camera().isPerspective();
    const Vec3 position = at.pointer.dragged ? pointInAir(at, at.pointer.at, first.position).position
                                             : at.snapper.tidy(first.position);
    Object& joint = append(scene, type, {{"from", first.id}, {"position", position}});
    if (joinsTwo) {
        joint.set("to", ends[1].id);
    }
    if (type == "hinge" && !at.snapper.isPlanar()) {
        joint.set("axis", unitAlong(dominantAxis(at.snapper.camera().back())));
    }
    giveRequired(joint, at);
}

void placeForce(Scene& scene, const Placement& at) {
    const End end = bodyAtStart(at);
    Vec3 direction = at.snapper.tidy(pointInAir(at, at.pointer.at, end.position).position - end.position);
    direction = at.pointer.dragged && direction != Vec3(0) ? direction : Vec3(1, 0, 0);
    // A full arrow is the body's weight.
    const double weights = at.pointer.dragged ? lengthOf(at.pointer.at - at.pointer.start) / fullArrow : 1;
    const double magnitude = std::max(weights, 0.05) * (end.mass > 0 ? end.mass : 1) * gravityOf(at);
    append(scene, "force",
           {{"body", end.id},
            {"magnitude", snapped(magnitude, roundBelow(magnitude / 8))},
            {"anchor", end.anchor},
            {"direction", direction}});
}

/// Enough to turn the body about once in the first two seconds.
void placeTorque(Scene& scene, const Placement& at) {
    const End end = bodyAtStart(at);
    const Stage& stage = *at.lane.stage;
    const int axis = at.snapper.isPlanar() ? 2 : dominantAxis(at.snapper.camera().back());
    const double inertia = stage.model->bodies[bodyOf(stage, end.id)].inertia[axis];
    append(scene, "torque",
           {{"body", end.id},
            {"magnitude", inertia > 0 ? roundBelow(4 * inertia) : 1},
            {"direction", unitAlong(axis)}});
}

} // namespace

Recipes linkRecipes() {
    Recipes recipes{
        {"force",
         {Outline::Line, Placement::tr("Drag from a body the way it pushes; further is stronger."),
          placeForce}},
        {"torque", {Outline::None, Placement::tr("Click a ball or a box."), placeTorque}},
    };
    for (const ObjectType& type : objectTypes()) {
        const auto declares = [&](const char* name) {
            return findProperty(type.properties, name) != nullptr;
        };
        if (type.category != Category::Link || !declares("from") || !declares("to")) {
            continue;
        }
        if (declares("from_anchor") && declares("to_anchor")) {
            recipes[type.name] = {Outline::Line,
                                  Placement::tr("Drag from a body to another, or to a fixed point."),
                                  std::bind_front(placeLink, type.name)};
        } else if (declares("position")) {
            recipes[type.name] = {
                Outline::Line,
                Placement::tr(
                    "Click where two bodies overlap to join them, or on one to pin it to the world."),
                std::bind_front(placeJoint, type.name)};
        }
    }
    return recipes;
}

} // namespace joule::editor
