#include "editor/tools/move.h"

#include "editor/tools/floor_plan.h"
#include "editor/viewport/layout.h"
#include "editor/viewport/picture.h"

#include <algorithm>
#include <unordered_set>

namespace joule::editor {
namespace {

Value shiftedNumber(const Value& number, double offset, const Snapper& snapper) {
    if (offset == 0) {
        return number;
    }
    if (!number.isMap()) {
        return snapper.tidy(number.number() + offset);
    }
    const auto& [form, parameters] = number.map().front();
    const Value& second = parameters.list()[1];
    return number.with(form,
                       Value::List{shiftedNumber(parameters.list()[0], offset, snapper),
                                   form == "uniform" ? shiftedNumber(second, offset, snapper) : second});
}

bool isJoint(const Object& object) {
    return object.type->category == Category::Link && object.declares("position");
}

} // namespace

Value shifted(const Value& vector, const Vec3& offset, const Snapper& snapper) {
    Value::List components = vector.list();
    components.resize(3, 0.0);
    for (int axis = 0; axis < 3; ++axis) {
        Value& component = components[static_cast<std::size_t>(axis)];
        component = shiftedNumber(component, offset[axis], snapper);
    }
    return components;
}

Solid shapeOf(const Object& object, const Stage& stage) {
    if (object.is("gas")) {
        return Solid::box(gasRegion(object, stage.scene).value_or(Region()));
    }
    const std::optional<ObjectIndex> index = stage.ids.find(object.id);
    if (object.type->expand != nullptr && !object.is("jelly")) {
        Region members = nowhere;
        const Frame start = startFrame(*stage.model);
        for (std::size_t i = 0; i < start.bodies.size(); ++i) {
            if (stage.owners[i] == index) {
                members = joined(members, solidOf(stage.model->bodies[i], start.bodies[i]).bounds());
            }
        }
        return isEmpty(members) ? Solid{.centre = object.vector("position")} : Solid::box(members);
    }
    if (object.declares("size")) {
        return Solid::box(object.vector("position"), object.vector("size"),
                          object.declares("rotation") ? object.rotation("rotation") : noRotation);
    }
    if (object.declares("to_anchor") && !object.has("to")) {
        return {.centre = object.vector("to_anchor")};
    }
    if (object.declares("position") && !isSymbol(object)) {
        return {.centre = object.vector("position"),
                .radius = object.declares("radius") ? object.number("radius") : 0};
    }
    return {.centre =
                (index ? stage.placeOf(*index, startFrame(*stage.model)) : std::nullopt).value_or(Vec3(0))};
}

Move::Move(Canvas& canvas, const std::string& grabbed) : ids_(canvas.document().selection()) {
    const Scene& scene = canvas.document().scene();
    const Stage& stage = *canvas.lane().stage;
    const Object& held = *canvas.document().find(grabbed);
    shape_ = shapeOf(held, stage);
    rests_ =
        ids_.size() == 1 && (held.declares("fixed") ? !held.flag("fixed") : held.type->expand != nullptr);

    const IdIndex index(scene);
    const std::unordered_set<std::string> chosen(ids_.begin(), ids_.end());
    for (ObjectIndex i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        const Object* room = roomOf(object, scene, index);
        const bool roomMoves = room != nullptr && chosen.contains(room->id);
        const bool carried = roomMoves || (isJoint(object) && chosen.contains(object.text("from")) &&
                                           (!object.has("to") || chosen.contains(object.text("to"))));
        if (roomMoves ? !(isSymbol(object) && object.has("position"))
                      : !carried && !chosen.contains(object.id)) {
            continue;
        }
        const bool placed = isSymbol(object) || object.declares("wall");
        items_.push_back({.index = i,
                          .object = object,
                          .place = placed ? shapeOf(object, stage).centre : Vec3(0),
                          .room = room != nullptr && !roomMoves ? room->id : std::string()});
    }
}

Vec3 Move::snap(const Vec3& offset, const Freedom& free, const Snapper& snapper) const {
    Solid moved = shape_;
    moved.centre += offset * free;
    moved.centre = snapper.place(moved, free);
    // Along the floor in perspective it climbs onto what is in its way; elsewhere the user sees the overlap.
    const bool slides = snapper.camera().isPerspective() && free == Freedom(1, 0, 1);
    if (rests_ && (free.y != 0 || slides)) {
        moved.centre = snapper.rest(moved, slides);
    }
    return moved.centre - shape_.centre;
}

void Move::applyTo(Object& object, const Item& item, const Scene& scene, const Vec3& offset,
                   const Snapper& snapper) const {
    const Object* home = item.room.empty() ? nullptr : scene.find(item.room);
    if (object.declares("wall")) {
        const Opening seat = openingOf(object, *home);
        const Vec3 point = item.place + offset + seat.inward * 1e-3;
        const bool staysNear =
            glm::distance(point, glm::clamp(point, regionOf(*home).min, regionOf(*home).max)) < 0.3;
        seatOpening(object, staysNear ? *home : *roomAt(scene, point, snapper, infinity), point, snapper);
    } else if (isSymbol(object)) {
        object.set("position", snapper.tidy(item.place + offset));
        if (const Object* room = roomAt(scene, item.place + offset, snapper);
            home != nullptr && room != nullptr && !regionOf(*home).contains(item.place + offset)) {
            moveToRoom(object, *home, *room);
        }
    } else if (object.declares("position")) {
        object.set("position", shifted(object.value("position"), offset, snapper));
    } else if (object.is("gas") && object.has("region")) {
        const Value& region = object.value("region");
        object.set("region", region.with("min", shifted(region["min"], offset, snapper))
                                 .with("max", shifted(region["max"], offset, snapper)));
    } else if (object.declares("to_anchor") && !object.has("to")) {
        object.set("to_anchor", shifted(object.value("to_anchor"), offset, snapper));
    }
}

void Move::apply(Scene& scene, const Vec3& offset, const Snapper& snapper) const {
    for (const Item& item : items_) {
        if (item.index < scene.objects.size() && scene.objects[item.index].id == item.object.id) {
            Object object = item.object;
            if (offset != Vec3(0)) {
                applyTo(object, item, scene, offset, snapper);
            }
            scene.objects[item.index] = std::move(object);
        }
    }
}

} // namespace joule::editor
