#pragma once

#include "editor/tools/snapper.h"

namespace joule::editor {

/// The selection as it was when a drag began, with what has to go along: the things in a room, and the
/// joints between moved bodies.
class Move {
public:
    /// `grabbed` is the one that snaps.
    Move(Canvas& canvas, const std::string& grabbed);

    const Document::Ids& ids() const { return ids_; }
    /// Of the grabbed object, as the document has it.
    const Solid& shape() const { return shape_; }
    /// The offset near the wanted one at which the grabbed object snaps.
    Vec3 snap(const Vec3& offset, const Freedom& free, const Snapper& snapper) const;
    void apply(Scene& scene, const Vec3& offset, const Snapper& snapper) const;

private:
    struct Item {
        ObjectIndex index = 0;
        Object object;
        /// Where it is drawn.
        Vec3 place{0};
        /// The room that it has to be in, unless that moves too.
        std::string room{};
    };

    void applyTo(Object& object, const Item& item, const Scene& scene, const Vec3& offset,
                 const Snapper& snapper) const;

    Document::Ids ids_;
    std::vector<Item> items_;
    Solid shape_;
    bool rests_ = false;
};

/// The space that one of the document's objects takes at the start; a point for what takes none.
Solid shapeOf(const Object& object, const Stage& stage);

/// A vector with an offset added. Units as they were typed and random factors are kept where they can be.
Value shifted(const Value& vector, const Vec3& offset, const Snapper& snapper);

} // namespace joule::editor
