#include "editor/document/copies.h"

#include "core/mechanics/model.h"
#include "core/scene/json.h"
#include "core/scene/path.h"
#include "core/scene/references.h"
#include "core/scene/validate.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace joule::editor {
namespace {

using IdSet = std::unordered_set<std::string>;

/// Hands out ids in constant time each, where `unusedId` would search the scene for every one.
class IdSource {
public:
    explicit IdSource(const Scene& scene) {
        for (const Object& object : scene.objects) {
            taken_.insert(object.id);
        }
    }

    /// The wish, or else its stem with the first free number.
    std::string take(const std::string& wish) {
        const std::string stem = wish.substr(0, wish.find_last_not_of("0123456789") + 1);
        std::string id = wish;
        while (!taken_.insert(id).second) {
            id = stem + std::to_string(++lastNumbers_[stem]);
        }
        return id;
    }

private:
    IdSet taken_;
    std::unordered_map<std::string, int> lastNumbers_;
};

bool liesBetween(const Object& link, const IdSet& chosen) {
    if (link.type->category != Category::Link && link.type->category != Category::Force &&
        !link.declares("from")) {
        return false;
    }
    bool any = false;
    for (const Property& property : link.declared()) {
        if (property.kind == Kind::Reference && link.has(property.name)) {
            if (!chosen.contains(link.text(property.name))) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

Object readObject(const Value& entry) {
    if (findObjectType(entry["type"].text()) == nullptr || !idProblem(entry["id"].text()).empty()) {
        throw InputError("the clipboard holds no objects");
    }
    Object object(entry["type"].text(), entry["id"].text());
    for (const auto& [name, value] : entry.map()) {
        if (name != "id" && name != "type") {
            setPath(object, name, value);
        }
    }
    return object;
}

/// A symbol without a position is laid out anew wherever its room or its diagram is.
bool hasPlace(const Object& object) {
    return object.declares("position") && !object.value("position").isNull();
}

void shift(Object& object, const Vec3& offset) {
    if (offset == Vec3(0)) {
        return;
    }
    if (hasPlace(object)) {
        object.set("position", object.vector("position") + offset);
    }
    if (object.declares("to_anchor") && !object.has("to")) {
        object.set("to_anchor", object.vector("to_anchor") + offset);
    }
}

double halfWidth(const Object& object) {
    const Property* size = findProperty(object.declared(), "size");
    if (size != nullptr && size->kind == Kind::Vector && object.has("size")) {
        return object.vector("size").x / 2;
    }
    const Property* radius = findProperty(object.declared(), "radius");
    return radius != nullptr && radius->kind == Kind::Number ? object.number("radius") : 0.25;
}

std::vector<Object> ballsOf(const Scene& resolved, ObjectIndex index) {
    const Object& gas = resolved.objects[index];
    const Model model = buildModel(resolved);
    std::vector<Object> balls;
    for (BodyIndex body = 0; body < model.bodies.size(); ++body) {
        if (model.bodies[body].object != index) {
            continue;
        }
        Object& ball = balls.emplace_back("ball", gas.id + "_" + std::to_string(balls.size() + 1));
        ball.set("radius", model.bodies[body].radius).set("mass", model.bodies[body].mass);
        ball.set("position", model.start[body].position).set("velocity", model.start[body].velocity);
        for (const char* name : {"friction", "restitution", "color"}) {
            ball.set(name, gas.value(name));
        }
    }
    return balls;
}

} // namespace

std::string copyObjects(const Scene& scene, const std::vector<std::string>& ids) {
    const IdSet chosen(ids.begin(), ids.end());
    std::string text;
    for (const Object& object : scene.objects) {
        if (chosen.contains(object.id) || liesBetween(object, chosen)) {
            Value::Map entry{{"id", object.id}, {"type", object.type->name}};
            entry.insert(entry.end(), object.given().begin(), object.given().end());
            text += (text.empty() ? "" : ",\n") + writeJson(std::move(entry));
        }
    }
    return "[" + text + "]";
}

std::vector<std::string> pasteObjects(Scene& scene, std::string_view text, const Vec3& offset) {
    const Value entries = parseTypedValue(text);
    if (entries.list().empty()) {
        throw InputError("the clipboard holds no objects");
    }
    IdSource source(scene);
    std::unordered_map<std::string, std::string> renamed;
    std::vector<Object> copies;
    std::vector<std::string> ids;
    for (const Value& entry : entries.list()) {
        Object& copy = copies.emplace_back(readObject(entry));
        ids.push_back(source.take(copy.id));
        renamed[copy.id] = ids.back();
        copy.id = ids.back();
    }
    for (Object& copy : copies) {
        mapReferences(copy, [&](const std::string& id) {
            const auto found = renamed.find(id);
            return found == renamed.end() ? id : found->second;
        });
        shift(copy, offset);
        scene.objects.push_back(std::move(copy));
    }
    return ids;
}

Vec3 offsetBeside(const Scene& scene, const std::vector<std::string>& ids) {
    const IdSet chosen(ids.begin(), ids.end());
    Interval extent{.low = infinity, .high = -infinity};
    double gap = 1.2;
    for (const Object& object : scene.objects) {
        if (chosen.contains(object.id) && hasPlace(object)) {
            const double x = object.vector("position").x;
            extent = {.low = std::min(extent.low, x - halfWidth(object)),
                      .high = std::max(extent.high, x + halfWidth(object))};
            gap = object.is("room") ? 1 : gap; // rooms that touch share a wall
        }
    }
    return {extent.high > extent.low ? gap * (extent.high - extent.low) : 0, 0, 0};
}

std::vector<std::string> replaceByMembers(Scene& scene, const std::string& id) {
    const std::optional<ObjectIndex> index = IdIndex(scene).find(id);
    if (!index || !(scene.objects[*index].is("gas") || scene.objects[*index].type->expand != nullptr)) {
        throw InputError(id, "", "only a gas or a builder can be broken apart");
    }
    const Scene resolved = resolve(scene);
    std::vector<Object> members;
    if (scene.objects[*index].is("gas")) {
        members = ballsOf(resolved, *index);
    } else {
        std::ranges::copy_if(resolved.objects, std::back_inserter(members),
                             [&](const Object& object) { return object.builder == index; });
    }

    std::vector<std::string> ids;
    for (Object& member : members) {
        member.builder.reset();
        ids.push_back(member.id);
    }
    // Whatever names a member now finds the single object, so only what names the whole has to go.
    const bool plottedAsWhole = !scene.objects[*index].type->channels.empty();
    scene.objects.insert(scene.objects.begin() + *index + 1, members.begin(), members.end());
    if (plottedAsWhole) {
        removeObjects(scene, {id});
    } else {
        scene.objects.erase(scene.objects.begin() + *index);
    }
    return ids;
}

} // namespace joule::editor
