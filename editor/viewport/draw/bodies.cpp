#include "editor/viewport/draw/props.h"
#include "editor/viewport/draw/shot.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

/// With more bodies than this, points are drawn smaller and balls without their seams.
constexpr std::size_t crowd = 150;

QRgb colourOf(const Shot& shot, BodyIndex index) {
    const BodyFrame& state = shot.frame.bodies[index];
    const QRgb own = shot.stage.colours[index];
    if (shot.model().bodies[index].fixed) {
        return own != 0 ? own : shot.theme.fixed;
    }
    QRgb colour = shot.tint != 0 ? shot.tint : own;
    if (shot.options.colourBySpeed && shot.tint == 0) {
        colour = speedColour(glm::length(Vec3(state.velocity)) / shot.scales.rampSpeed);
    }
    return shot.options.sleeping && state.asleep ? mixed(colour, shot.theme.fixed, 0.85) : colour;
}

void drawBox(Sketch& sketch, const Solid& box, QRgb colour) {
    const Camera& camera = sketch.camera();
    if (box.radius * camera.scaleAt(box.centre) < 2) {
        sketch.disc(camera.toScreen(box.centre), 2, {.fill = colour});
        return;
    }
    // The light is at the viewer's upper left, and a face that looks at the viewer has its own colour.
    const Vec3 light = glm::normalize(camera.up() * 0.8 - camera.right() * 0.4 + camera.back() * 0.45);
    forFaces(box, camera, true, [&](const auto& face, int axis, double side) {
        const double brightness = glm::dot(box.axes[axis] * side - camera.back(), light);
        sketch.polygon(face, {.fill = lit(colour, brightness * (brightness > 0 ? 0.6 : 0.36)),
                              .line = lit(colour, -0.45)});
    });
}

/// Lines that turn with a ball, or rolling would look like sliding.
void drawSeams(Sketch& sketch, const Solid& ball, const Quat& rotation, QRgb colour, bool planar) {
    const Camera& camera = sketch.camera();
    const Mat3 axes = glm::mat3_cast(rotation) * (ball.radius * 0.98);
    const Ink ink{.line = withOpacity(lit(colour, -0.6), planar ? 0.6 : 0.35), .width = 1.3};
    if (planar && camera.projection() == Projection::Front) {
        sketch.line(ball.centre, ball.centre + axes[0], ink);
        return;
    }
    const Vec3 viewer = camera.towardsViewer(ball.centre);
    for (const int axis : {0, 1}) {
        const Vec3 limb = glm::cross(axes[axis], viewer);
        if (glm::length(limb) > 0.05 * ball.radius) {
            const Vec3 start = glm::normalize(limb);
            sketch.arc(ball.centre, start * (ball.radius * 0.98), glm::cross(start, axes[axis]), pi, ink);
        }
    }
}

} // namespace

void drawBodies(Sketch& sketch, const Shot& shot) {
    const Camera& camera = sketch.camera();
    const Model& model = shot.model();
    const bool crowded = model.bodies.size() > crowd;
    for (BodyIndex i = 0; i < model.bodies.size(); ++i) {
        const Body& body = model.bodies[i];
        const BodyFrame& state = shot.frame.bodies[i];
        const Solid solid = solidOf(body, state);
        if ((body.fixed && shot.ghost > 0) ||
            !sketch.useSolid(solid, {.object = shot.stage.owners[i], .body = i})) {
            continue;
        }
        const QRgb colour = colourOf(shot, i);
        if (solid.isBox) {
            drawBox(sketch, solid, colour);
            continue;
        }
        // A point, or a planet at the scale of its orbit, is still drawn large enough to see.
        const bool point = body.shape == Shape::Particle;
        const double least = crowded ? (point ? 2.5 : 1) : (point ? 5.5 : 3.5);
        const double radius = std::max(body.radius * camera.scaleAt(solid.centre), least);
        sketch.ball(camera.toScreen(solid.centre), radius, colour);
        const bool turns = body.surface.friction > 0 || state.angularVelocity != glm::vec3(0);
        if (radius > 8 && !point && !crowded && !body.fixed && turns) {
            sketch.use(Layer::Solids); // no part of its outline
            drawSeams(sketch, solid, Quat(state.rotation), colour, model.environment.planar);
        }
    }
}

/// Its balls are bodies. Where they are not placed yet or do not fit, its region stands for it.
void drawGas(Sketch& sketch, const Shot& shot, ObjectIndex index) {
    const std::optional<Region> region = gasRegion(shot.stage.scene.objects[index], shot.stage.scene);
    if (region && shot.model().firstBody[index] == noBody) {
        const Solid box = Solid::box(*region);
        sketch.use(Layer::Floor, {.object = index});
        forFaces(box, sketch.camera(), false, [&](const auto& face, int, double) {
            sketch.polygon(
                face,
                {.fill = withOpacity(shot.theme.accent, 0.12), .line = shot.theme.accent, .dashed = true});
        });
    }
}

} // namespace joule::editor
