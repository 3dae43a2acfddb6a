#pragma once

#include "editor/document/document.h"

#include <optional>
#include <utility>
#include <vector>

namespace joule::editor {

/// What separates two scenes, in memory that grows with the difference alone.
class SceneDiff {
public:
    SceneDiff(const Scene& before, const Scene& after);

    bool isEmpty() const;
    const Changes& changes() const { return changes_; }
    void apply(Scene& scene) const;
    void revert(Scene& scene) const;
    /// Takes in the diff that follows it, and that has led to `scene`.
    void extend(const SceneDiff& next, const Scene& scene);

private:
    /// What one scene has that the other has not.
    struct Side {
        Record settings;
        std::filesystem::path file{};
        /// By rising index.
        std::vector<std::pair<ObjectIndex, Object>> objects{};
    };

    void compareSettings();
    void compareObjects(const Scene& before, const Scene& after);
    void move(Scene& scene, const Side& from, const Side& to) const;

    Side before_;
    Side after_;
    Changes changes_;
};

} // namespace joule::editor
