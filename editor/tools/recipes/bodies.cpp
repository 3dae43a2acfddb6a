#include "core/scene/path.h"
#include "editor/tools/recipes/recipe.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

using Outline = Recipe::Outline;

void placeGround(Scene& scene, const Placement& at) {
    const Vec3 point = at.point();
    const Vec3 run = at.snapper.place(at.end, at.snapper.freedom()) - point;
    if (!at.pointer.dragged || at.snapper.depthAxis() == 1 || run.y == 0) {
        const bool nearZero = std::abs(point.y) * at.snapper.camera().scale() < 14 && at.snapper.isOn();
        append(scene, "ground", {{"position", Vec3(0, nearZero ? 0 : point.y, 0)}});
        return;
    }
    // It faces upward, and a wall faces the middle of the view.
    Vec3 normal = at.snapper.tidy(glm::cross(unitAlong(at.snapper.depthAxis()), run));
    const double facing = normal.y != 0 ? normal.y : glm::dot(normal, at.snapper.camera().centre() - point);
    normal = facing < 0 ? 0.0 - normal : normal;
    append(scene, "ground", {{"position", point}, {"normal", normal}});
}

Value cornersOf(const Region& region) { return Value::Map{{"min", region.min}, {"max", region.max}}; }

Region container(const Placement& at) { return at.box(Vec3(8, 6, 6) * at.size); }

void placeBounds(Scene& scene, const Placement& at) {
    const Region region = container(at);
    setPath(scene, "world.bounds",
            scene.world().value("bounds").with("min", region.min).with("max", region.max));
}

/// As the first thing in a scene it also makes its box, without gravity, and flat if it is seen from the
/// front.
void placeGas(Scene& scene, const Placement& at) {
    constexpr double count = 500;
    const bool isFirst = !holdsBodies(scene);
    const std::optional<Region> walls = gasRegion(Object("gas", "all"), scene);
    Region region = container(at);
    if (isFirst) {
        suggest(scene, "world.planar", at.snapper.camera().projection() == Projection::Front);
        suggest(scene, "world.gravity", Vec3(0));
        suggest(scene, "view.color_by", "speed");
    }
    const bool planar = scene.world().flag("planar");
    bool fillsBounds = walls && !at.pointer.dragged;
    if (walls) {
        region = fillsBounds ? *walls
                             : Region{.min = glm::max(region.min, walls->min),
                                      .max = glm::min(region.max, walls->max)};
    } else if (isFirst ||
               (region.contains(at.lane.stage->extent.min) && region.contains(at.lane.stage->extent.max))) {
        setPath(scene, "world.bounds", cornersOf(region));
        fillsBounds = true;
    }
    const Vec3 size = region.size();
    if (!(size.x > 0 && size.y > 0 && (planar || size.z > 0))) {
        refuse(Placement::tr("Drag out the gas inside the bounds."));
    }
    // The balls take about a tenth of the area, or a twentieth of the volume.
    const double radius = planar ? std::sqrt(0.1 * size.x * size.y / (count * pi))
                                 : std::cbrt(0.05 * size.x * size.y * size.z / (count * 4 * pi / 3));
    const double width = std::min({size.x, size.y, planar ? infinity : size.z});
    const double fitting = std::min(radius, width / 4);
    const double speed =
        roundBelow(std::max(size.x, size.y) / 3 / scene.settings.record("view").number("speed"));
    append(scene, "gas",
           {{"count", count},
            {"radius", snapped(fitting, roundBelow(fitting / 10))},
            {"speed", speed},
            {"region", fillsBounds ? Value() : cornersOf(region)}});
    showPlot(scene, {{"kind", "bodies"}, {"fit", "maxwell"}});
}

void placeFluid(Scene& scene, const Placement& at) {
    const Region box =
        at.box(Vec3(6, 3, 4) * at.size, at.snapper.depthAxis() == 1 ? 3 * at.size : 4 * at.size);
    append(scene, "fluid", {{"size", at.snapper.tidy(box.size())}, {"position", at.settle(Solid::box(box))}});
}

/// Settles a builder's block, and gives it a ground to stand on if the scene has nothing of the kind.
void appendPile(Scene& scene, const Placement& at, std::string_view type, const Region& drawn,
                const Vec3& size, Value::Map values) {
    Solid block = Solid::box({drawn.centre().x, drawn.min.y + size.y / 2, drawn.centre().z}, size);
    const bool needsGround =
        !holds(scene, "ground") && !scene.world().has("bounds") && scene.world().vector("gravity").y < 0;
    // Let go from a height it would only fall over, so a click stands it on the floor.
    if (!at.pointer.dragged && at.snapper.isOn() && type != "jelly") {
        block.centre.y = at.lane.stage->floor.point.y + size.y / 2;
        block.centre.y = needsGround && !holdsBodies(scene) ? size.y / 2 : block.centre.y;
    }
    const Vec3 centre = at.settle(block);
    values.emplace_back("position", centre);
    append(scene, type, std::move(values));
    if (needsGround) {
        const double bottom = at.snapper.tidy(centre.y - size.y / 2);
        append(scene, "ground", {{"position", Vec3(0, type == "jelly" ? std::min(bottom, 0.0) : bottom, 0)}});
    }
}

int howMany(double length, double each) {
    return static_cast<int>(std::clamp(std::round(length / each), 1.0, 50.0));
}

void placeStack(Scene& scene, const Placement& at) {
    const Region drawn = at.box(Vec3(1, 6, 1) * at.size);
    const double edge = drawn.size().x < at.size / 4 ? at.size : at.snapper.tidy(drawn.size().x);
    const int count = at.snapper.depthAxis() == 1 ? 6 : howMany(drawn.size().y, edge);
    appendPile(scene, at, "stack", drawn, Vec3(1, count, 1) * edge, {{"count", count}, {"size", Vec3(edge)}});
}

void placePyramid(Scene& scene, const Placement& at) {
    const Region drawn = at.box(Vec3(5, 5, 1) * at.size);
    const int rows = howMany(drawn.size().x, at.size);
    appendPile(scene, at, "pyramid", drawn, Vec3(rows, rows, 1) * at.size,
               {{"rows", rows}, {"size", Vec3(at.size)}});
}

void placeGrid(Scene& scene, const Placement& at) {
    const Region drawn = at.box(Vec3(3, 3, 1) * at.size, at.size);
    const Vec3 counts(howMany(drawn.size().x, at.size), howMany(drawn.size().y, at.size),
                      howMany(drawn.size().z, at.size));
    appendPile(scene, at, "grid", drawn, counts * at.size,
               {{"columns", counts.x}, {"rows", counts.y}, {"layers", counts.z}, {"size", Vec3(at.size)}});
}

void placeJelly(Scene& scene, const Placement& at) {
    const Region drawn = at.box(Vec3(2 * at.size));
    const Vec3 size = at.snapper.tidy(drawn.size());
    const bool planar = at.snapper.isPlanar();
    appendPile(scene, at, "jelly", drawn, size,
               {{"layers", planar ? 1 : 3},
                {"size", size},
                {"stiffness", roundBelow((planar ? 200 : 100) / size.y)}});
}

void placeChain(Scene& scene, const Placement& at) {
    const Vec3 from = at.point();
    const Vec3 to = at.snapper.place(at.end, at.snapper.freedom());
    const Vec3 span = from != to ? to - from : Vec3(4 * at.size, 0, 0);
    const int axis = span.z == 0 ? 2 : 1;
    const double angle = axis == 2 ? std::atan2(span.y, span.x) : std::atan2(-span.z, span.x);
    append(scene, "chain",
           {{"length", at.snapper.tidy(glm::length(span))},
            {"position", at.snapper.tidy(from + span / 2.0)},
            {"rotation",
             angle == 0 ? Value() : Value(Value::Map{{"axis", unitAlong(axis)}, {"angle", angle}})}});
}

void placeCloth(Scene& scene, const Placement& at) {
    const Region drawn = at.box(Vec3(4, 4, 4) * at.size, 4 * at.size);
    const Vec3 size = at.snapper.tidy(drawn.size());
    const bool lying = at.snapper.depthAxis() == 1 && !at.snapper.isPlanar();
    Object& cloth = append(scene, "cloth",
                           {{"width", size.x},
                            {"height", lying ? size.z : size.y},
                            {"position", at.snapper.tidy(drawn.centre())}});
    if (lying) {
        setPath(cloth, "rotation", Value::Map{{"axis", Vec3(1, 0, 0)}, {"angle", "-90 deg"}});
        cloth.set("position", at.snapper.tidy(drawn.centre() + Vec3(0, size.z, 0)));
    }
}

} // namespace

Recipes bodyRecipes() {
    const QString byCorners = Placement::tr("Click to place it, or drag from corner to corner.");
    const QString byArea = Placement::tr("Click to place it, or drag out the space to fill.");
    return {
        {"ground",
         {Outline::Line, Placement::tr("Click for a level ground, or drag along a slope."), placeGround}},
        {"bounds", {Outline::Box, Placement::tr("Drag out the walls that nothing leaves."), placeBounds}},
        {"gas",
         {Outline::Box, Placement::tr("Drag out a box for 500 balls, or click to fill the bounds."),
          placeGas}},
        {"fluid", {Outline::Box, byCorners, placeFluid}},
        {"stack", {Outline::Box, byArea, placeStack}},
        {"pyramid", {Outline::Box, byArea, placePyramid}},
        {"grid", {Outline::Box, byArea, placeGrid}},
        {"jelly", {Outline::Box, byCorners, placeJelly}},
        {"cloth", {Outline::Box, byCorners, placeCloth}},
        {"chain", {Outline::Line, Placement::tr("Drag from its fixed end to its free end."), placeChain}},
    };
}

} // namespace joule::editor
