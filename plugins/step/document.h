#pragma once

#include "core/math/linear.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace joule::step {

/// The world, an item or a solver, as its file gives it. A value that cannot be read throws InputError.
struct Item {
    struct Field {
        std::string text{};
        int line = 0;
    };

    /// Step's class name; `World` for the root.
    std::string kind{};
    long id = 0;
    /// The id of the world or group that holds it.
    long parent = 0;
    int line = 0;
    std::map<std::string, Field, std::less<>> fields{};

    std::string text(std::string_view name) const;
    /// For messages: its name, or else its class and id.
    std::string label() const;
    bool flag(std::string_view name) const;
    /// May be infinite.
    double number(std::string_view name, double fallback = 0) const;
    /// An item's id or a vector's index.
    long integer(std::string_view name) const;
    Vec3 vector(std::string_view name, const Vec3& fallback = Vec3(0)) const;
    std::vector<Vec3> vectors(std::string_view name) const;

    [[noreturn]] void refuse(std::string_view name, const std::string& cause) const;
};

/// The world and then everything in it, groups before their members. Throws InputError with the line.
std::vector<Item> readItems(std::string_view bytes);

} // namespace joule::step
