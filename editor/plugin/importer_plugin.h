#pragma once

#include "core/scene/scene.h"

#include <QtPlugin>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

struct Import {
    Scene scene{};
    /// Whatever could not be carried over exactly, each by name.
    std::vector<std::string> losses{};
};

/// A plugin that makes scenes from another kind of file, and may write that kind too.
class ImporterPlugin {
public:
    virtual ~ImporterPlugin() = default;

    /// For a file dialog: "KDE Step scene".
    virtual std::string description() const = 0;
    /// In lower case, with the dot.
    virtual std::vector<std::string> extensions() const = 0;
    /// `file` is for messages. Throws InputError.
    virtual Import read(std::string_view bytes, const std::filesystem::path& file) const = 0;

    virtual bool canWrite() const { return false; }
    /// The file's bytes. What it cannot hold is added to `losses`.
    virtual std::string write(const Scene& /*scene*/, std::vector<std::string>& /*losses*/) const {
        return {};
    }
};

} // namespace joule

Q_DECLARE_INTERFACE(joule::ImporterPlugin, "joule.ImporterPlugin/1")
