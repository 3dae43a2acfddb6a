#include "core/scene/scene.h"
#include "core/scene/types/declare.h"

namespace joule::declare {
namespace {

Properties ends() {
    return {
        bodyReference("from", "The body at one end.").required(),
        bodyReference("to", "The body at the other end; left out, the world."),
    };
}

Properties anchors() {
    return {
        vector("from_anchor", dim::length, "Where it holds `from`, in that body's frame.").byDefault(Vec3(0)),
        vector("to_anchor", dim::length, "Where it holds `to`, in that body's frame, or the world's point."),
        colour("color", "How it is drawn."),
    };
}

std::vector<ChannelType> linkChannels() {
    return {{"length", dim::length, "Between its anchors."}, {"force", dim::force, "Tension is positive."}};
}

void checkEnds(const Object& link, const Scene& /*scene*/, std::vector<Problem>& problems) {
    if (link.text("from") == link.text("to")) {
        problems.push_back({.object = link.id, .property = "to", .cause = "both ends are on the same body"});
    }
}

/// Without a `to`, a forgotten end would silently become the origin.
void checkLink(const Object& link, const Scene& scene, std::vector<Problem>& problems) {
    checkEnds(link, scene, problems);
    if (!link.has("to") && !link.has("to_anchor")) {
        problems.push_back({.object = link.id,
                            .property = "to",
                            .cause = "is missing; name a body, or give a fixed point as to_anchor"});
    }
}

void checkHinge(const Object& hinge, const Scene& scene, std::vector<Problem>& problems) {
    checkEnds(hinge, scene, problems);
    const Vec3 axis = hinge.vector("axis");
    if (axis == Vec3(0)) {
        problems.push_back({.object = hinge.id, .property = "axis", .cause = "must not be zero"});
    } else if ((axis.x != 0 || axis.y != 0) && scene.world().flag("planar")) {
        problems.push_back(
            {.object = hinge.id, .property = "axis", .cause = "must lie along z in a planar world"});
    }
    if (hinge.has("motor_speed") && !hinge.has("motor_torque")) {
        problems.push_back(
            {.object = hinge.id, .property = "motor_torque", .cause = "a motor needs its torque"});
    }
}

ObjectType springType() {
    const Properties own{
        number("stiffness", dim::stiffness, "Force over stretch.").atLeast(0).required(),
        number("rest_length", dim::length, "Length without force; by default as placed.").atLeast(0),
        number("damping", dim::damping, "Force over the rate of stretch.").atLeast(0).byDefault(0),
    };
    std::vector<ChannelType> channels = linkChannels();
    channels.push_back({"potential_energy", dim::energy, "½·stiffness·stretch²."});
    return {.name = "spring",
            .category = Category::Link,
            .help = "A massless Hooke spring with a damper beside it.",
            .properties = join({ends(), own, anchors()}),
            .channels = channels,
            .check = checkLink};
}

ObjectType tetherType(const char* name, const char* help) {
    const Properties own{number("length", dim::length, "By default as placed.").above(0)};
    return {.name = name,
            .category = Category::Link,
            .help = help,
            .properties = join({ends(), own, anchors()}),
            .channels = linkChannels(),
            .check = checkLink};
}

Properties jointPoint() {
    return {vector("position", dim::length, "The shared point, in the world.").byDefault(Vec3(0))};
}

ObjectType hingeType() {
    const Properties own{
        vector("axis", dim::none, "The axis, in the world.").byDefault(Vec3(0, 0, 1)),
        number("angle", dim::angle, "What the angle of `from` against `to` counts as, as placed.")
            .byDefault(0)
            .shownIn("deg"),
        range("limits", dim::angle, "The lowest and highest angle.").shownIn("deg"),
        signal("motor_speed", dim::angularSpeed, "The speed that the motor aims for.").byDefault(0),
        number("motor_torque", dim::torque, "The most that the motor gives; 0 for none.")
            .atLeast(0)
            .byDefault(0),
    };
    return {.name = "hinge",
            .category = Category::Link,
            .help = "Lets two bodies turn about one axis.",
            .properties = join({ends(), jointPoint(), own}),
            .channels = {{"angle", dim::angle, "Of `from` against `to`, unwrapped."},
                         {"rate", dim::angularSpeed, "How fast that angle changes."},
                         {"force", dim::force, "Magnitude of the force that holds it together."},
                         {"torque", dim::torque, "What the motor gives."}},
            .check = checkHinge};
}

ObjectType pivotType() {
    return {.name = "pivot",
            .category = Category::Link,
            .help = "Lets two bodies turn freely about one point.",
            .properties = join({ends(), jointPoint()}),
            .channels = {{"force", dim::force, "Magnitude of the force that holds it together."}},
            .check = checkEnds};
}

} // namespace

std::vector<ObjectType> linkTypes() {
    return {springType(), tetherType("rod", "Keeps two points at one distance."),
            tetherType("rope", "Keeps two points from parting further than its length."), hingeType(),
            pivotType()};
}

} // namespace joule::declare
