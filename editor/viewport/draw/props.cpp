#include "editor/viewport/draw/props.h"

#include "editor/viewport/draw/shot.h"
#include "editor/viewport/layout.h"

#include <algorithm>

namespace joule::editor {
namespace {

using PropDrawer = void (*)(Sketch&, const Shot&, ObjectIndex);

/// A type of heat or control that is not listed is drawn as its icon.
PropDrawer drawerOf(const Object& object) {
    static const std::map<std::string, PropDrawer> drawers{
        {"gas", drawGas},        {"fluid", drawFluid},  {"target", drawTarget},      {"room", drawRoom},
        {"window", drawOpening}, {"door", drawOpening}, {"heat_link", drawHeatLink},
    };
    if (const auto found = drawers.find(object.type->name); found != drawers.end()) {
        return found->second;
    }
    return isSymbol(object) ? drawSymbol : nullptr;
}

/// Rooms first and from far to near, so that of several storeys the nearest is seen.
std::vector<ObjectIndex> propsInOrder(const Stage& stage, const Camera& camera) {
    std::vector<std::pair<double, ObjectIndex>> keyed;
    for (const ObjectIndex index : stage.props) {
        const Object& prop = stage.scene.objects[index];
        keyed.emplace_back(prop.is("room") ? -camera.depth(prop.vector("position")) : infinity, index);
    }
    std::ranges::sort(keyed);
    std::vector<ObjectIndex> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

} // namespace

bool isProp(const Object& object) { return drawerOf(object) != nullptr; }

void drawProps(Sketch& sketch, const Shot& shot) {
    for (const ObjectIndex index : propsInOrder(shot.stage, sketch.camera())) {
        const Object& prop = shot.stage.scene.objects[index];
        if (shot.ghost == 0 || prop.is("room")) {
            drawerOf(prop)(sketch, shot, index);
        }
    }
}

} // namespace joule::editor
