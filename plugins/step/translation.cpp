#include "plugins/step/translation.h"

#include "core/scene/path.h"
#include "core/scene/validate.h"

#include <algorithm>
#include <cmath>

namespace joule::step {
namespace {

/// Step's `#aarrggbb`; nothing for black, its default, so that Joule's palette applies.
Value colourOf(const Item& item) {
    const std::string colour = item.text("color");
    const bool isValid = colour.size() == 9 && colour.front() == '#' &&
                         colour.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    return isValid && !colour.ends_with("000000") ? Value("#" + colour.substr(3)) : Value();
}

} // namespace

Vec3 rotated(const Vec3& vector, double angle) {
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {cosine * vector.x - sine * vector.y, sine * vector.x + cosine * vector.y, 0};
}

Vec3 PlacedBody::inWorld(const Vec3& local) const { return origin + rotated(local, angle); }

Vec3 PlacedBody::asAnchor(const Vec3& local) const {
    return rotated(local, angle - turn) + rotated(origin - centre, -turn);
}

Translation::Translation(std::vector<Item> items) : items_(std::move(items)) {
    for (std::size_t place = 0; place < items_.size(); ++place) {
        places_[items_[place].id] = place;
    }
}

std::vector<const Item*> Translation::itemsOf(std::initializer_list<std::string_view> kinds) const {
    std::vector<const Item*> found;
    for (const Item& item : items_) {
        if (std::ranges::find(kinds, item.kind) != kinds.end()) {
            found.push_back(&item);
        }
    }
    return found;
}

const Item* Translation::find(long id) const {
    const auto place = places_.find(id);
    return place == places_.end() ? nullptr : &items_[place->second];
}

std::string Translation::add(const Item& item, std::string_view type, const Value::Map& values,
                             std::string_view suffix) {
    std::string id = item.label() + std::string(suffix);
    std::ranges::replace_if(id, [](char c) { return c == '.' || c == ',' || c == '='; }, '_');
    if (!idProblem(id).empty()) {
        id = std::string(type) + std::to_string(item.id) + std::string(suffix);
    }
    while (!ids_.insert(id).second) {
        id += "_" + std::to_string(item.id);
    }
    Object object(type, id);
    object.line = item.line;
    try {
        for (const auto& [name, value] : values) {
            setPath(object, name, value);
        }
    } catch (const InputError& error) {
        item.refuse(error.problems().front().property, error.problems().front().cause);
    }
    if (object.declares("color")) {
        object.set("color", colourOf(item));
    }
    result.scene.objects.push_back(std::move(object));
    idsByItem_.emplace(item.id, id);
    return id;
}

std::string Translation::idOf(long item) const {
    const auto found = idsByItem_.find(item);
    return found == idsByItem_.end() ? "" : found->second;
}

void Translation::setSetting(const Item& source, std::string_view path, const Value& value) {
    try {
        setPath(result.scene, path, value);
    } catch (const InputError& error) {
        source.refuse(path, error.problems().front().cause);
    }
}

void Translation::lose(const Item& item, const std::string& what) {
    result.losses.push_back(item.label() + ": " + what);
}

const PlacedBody* Translation::bodyIn(const Item& item, std::string_view field) {
    const long id = item.integer(field);
    if (const auto body = bodies.find(id); body != bodies.end()) {
        return &body->second;
    }
    if (id != 0 && id != world().id) {
        lose(item, std::string(field) + " refers to item " + std::to_string(id) +
                       ", which is no body in this file, so it counts as none");
    }
    return nullptr;
}

} // namespace joule::step
