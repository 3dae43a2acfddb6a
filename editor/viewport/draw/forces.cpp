#include "editor/viewport/draw/props.h"
#include "editor/viewport/draw/shot.h"
#include "editor/viewport/layout.h"
#include "editor/viewport/number_text.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

Vec3 directionOf(const Drive& drive, const Frame& frame) {
    return drive.turnsWithBody ? Quat(frame.bodies[drive.at.body].rotation) * drive.direction
                               : drive.direction;
}

/// Before a run has said otherwise, a signal that varies counts as positive.
double magnitudeOf(const Shot& shot, std::size_t drive) {
    if (drive < shot.frame.drives.size()) {
        return shot.frame.drives[drive];
    }
    const Value& given = shot.stage.scene.objects[shot.model().drives[drive].object].value("magnitude");
    return given.isNumber() ? given.number() : 1;
}

void drawTorque(Sketch& sketch, const Vec3& centre, const Vec3& axis, double radius, QRgb colour) {
    constexpr double sweep = 1.4 * pi;
    const Vec3 u = across(axis) * radius;
    const Vec3 v = glm::cross(axis, u);
    sketch.arc(centre, u, v, sweep, {.line = colour, .width = 2.5});
    const Vec3 tangent = (v * std::cos(sweep) - u * std::sin(sweep)) / radius;
    drawVector(sketch, centre + u * std::cos(sweep) + v * std::sin(sweep), tangent * 14.0, colour, 2.5);
}

} // namespace

Vec3 driveVector(const Shot& shot, std::size_t drive) {
    return directionOf(shot.model().drives[drive], shot.frame) * magnitudeOf(shot, drive);
}

void drawDrives(Sketch& sketch, const Shot& shot) {
    const Model& model = shot.model();
    for (std::size_t i = 0; i < model.drives.size(); ++i) {
        const Drive& drive = model.drives[i];
        const double magnitude = magnitudeOf(shot, i);
        const Vec3 point = positionOf(drive.at, shot.frame);
        const Vec3 direction = directionOf(drive, shot.frame) * (magnitude < 0 ? -1.0 : 1.0);
        const QRgb full = shot.tint != 0 ? shot.tint : shot.theme.force;
        const QRgb colour = magnitude == 0 ? withOpacity(full, 0.25) : full;
        sketch.use(Layer::Overlay, {.object = shot.stage.ownerOf(drive.object)});
        if (drive.isTorque) {
            const double metresPerPixel = 1 / sketch.camera().scaleAt(point);
            const double radius = std::clamp(0.6 * model.bodies[drive.at.body].radius, 18 * metresPerPixel,
                                             45 * metresPerPixel);
            drawTorque(sketch, point, direction, radius, colour);
            continue;
        }
        const std::optional<QPointF> tip = drawVector(sketch, point, direction * fullArrow, colour, 3);
        if (const auto tail = sketch.locate(point)) {
            sketch.disc(*tail, 3, {.fill = colour});
        }
        if (tip && shot.lettered && shot.ghost == 0 && !shot.options.products &&
            i < shot.frame.drives.size()) {
            sketch.text(*tip - QPointF(0, 9), quantityText(std::abs(magnitude), dim::force),
                        shot.caption(Qt::AlignBottom, full));
        }
    }
}

/// Half its colour goes behind the bodies and half in front, so that they look immersed.
void drawFluid(Sketch& sketch, const Shot& shot, ObjectIndex index) {
    constexpr QRgb water = 0xff2f9be8;
    const Object& fluid = shot.stage.scene.objects[index];
    const Solid box = Solid::box(regionOf(fluid));
    const QRgb colour = shot.stage.colourOf(index, water);
    for (const bool near : {false, true}) {
        sketch.use(near ? Layer::Overlay : Layer::Floor, {.object = near ? noObject : index});
        forFaces(box, sketch.camera(), near, [&](const auto& face, int axis, double side) {
            const double opacity = axis == 1 && side > 0 ? 0.26 : 0.15;
            sketch.polygon(face, {.fill = withOpacity(colour, opacity), .line = withOpacity(colour, 0.6)});
        });
    }
    if (const Vec3 current = fluid.vector("velocity"); current != Vec3(0)) {
        sketch.use(Layer::Floor, {.object = index});
        for (const Vec3& corner : box.corners()) {
            drawVector(sketch, glm::mix(box.centre, corner, 0.5), glm::normalize(current) * 26.0,
                       withOpacity(colour, 0.7));
        }
    }
}

void drawTarget(Sketch& sketch, const Shot& shot, ObjectIndex index) {
    const Object& target = shot.stage.scene.objects[index];
    const Vec3 centre = target.vector("position");
    const std::optional<QPointF> at = sketch.locate(centre);
    if (!at) {
        return;
    }
    const double radius = target.number("radius");
    const std::optional<ObjectIndex> wanted = shot.stage.ids.find(target.text("body"));
    bool touched = false;
    for (std::size_t i = 0; i < shot.frame.bodies.size() && !touched; ++i) {
        const Body& body = shot.model().bodies[i];
        touched = (wanted ? body.object == *wanted : !body.fixed) &&
                  glm::distance(shot.frame.bodies[i].position, centre) <= radius + body.radius;
    }
    const QRgb colour = touched ? shot.theme.velocity : shot.stage.colourOf(index, shot.theme.contact);
    const double pixels = std::max(4.0, radius * sketch.camera().scaleAt(centre));
    sketch.use(Layer::Floor, {.object = index});
    sketch.disc(*at, pixels, {.fill = withOpacity(colour, touched ? 0.4 : 0.16), .line = colour, .width = 2});
    sketch.disc(*at, pixels / 2, {.line = withOpacity(colour, 0.6)});
}

} // namespace joule::editor
