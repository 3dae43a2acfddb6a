#pragma once

#include "editor/plugin/importer_plugin.h"
#include "plugins/step/document.h"

#include <set>

namespace joule::step {

/// What became of one of Step's bodies.
struct PlacedBody {
    /// Empty for a polygon that became several boxes, which are all fixed.
    std::string id{};
    bool isParticle = true;
    bool isFixed = false;
    /// Of Step's frame for the body.
    Vec3 origin{0};
    double angle = 0;
    /// Of the frame of Joule's object.
    Vec3 centre{0};
    double turn = 0;
    /// By which an enormous mass or inertia was scaled down, and so is what drives it.
    double forceScale = 1;
    double torqueScale = 1;

    /// A point of Step's frame, in the world.
    Vec3 inWorld(const Vec3& local) const;
    /// The same in the object's frame.
    Vec3 asAnchor(const Vec3& local) const;
};

Vec3 rotated(const Vec3& vector, double angle);

/// An import under way.
class Translation {
public:
    explicit Translation(std::vector<Item> items);

    const Item& world() const { return items_.front(); }
    const std::vector<Item>& items() const { return items_; }
    std::vector<const Item*> itemsOf(std::initializer_list<std::string_view> kinds) const;
    const Item* find(long id) const;

    /// Adds an object for the item, named after it, and returns its id. Values are checked as a user's are.
    std::string add(const Item& item, std::string_view type, const Value::Map& values,
                    std::string_view suffix = {});
    /// The id of the first object that an item became; empty if none.
    std::string idOf(long item) const;
    void setSetting(const Item& source, std::string_view path, const Value& value);
    void lose(const Item& item, const std::string& what);

    /// The body that a field refers to; null for none. A dangling reference is noted as a loss.
    const PlacedBody* bodyIn(const Item& item, std::string_view field);

    std::map<long, PlacedBody> bodies;
    Import result;

private:
    std::vector<Item> items_;
    std::map<long, std::size_t> places_;
    std::map<long, std::string> idsByItem_;
    std::set<std::string> ids_;
};

// The stages, in order.
void translateBodies(Translation& translation);
void translateLinks(Translation& translation);
void translateInstruments(Translation& translation);

} // namespace joule::step
