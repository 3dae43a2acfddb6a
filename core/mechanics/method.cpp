#include "core/mechanics/method.h"

namespace joule {

std::optional<std::string> firstLinkOrForce(const Model& model, std::string_view knownType) {
    for (const Object& object : model.scene->objects) {
        const Category category = object.type->category;
        const bool acts = category == Category::Link || (category == Category::Force && !object.is("target"));
        if (acts && !object.is(knownType)) {
            return object.id + " is a " + object.type->name;
        }
    }
    return std::nullopt;
}

} // namespace joule
