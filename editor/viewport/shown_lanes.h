#pragma once

#include "editor/viewport/stage.h"

#include <QString>

namespace joule::editor {

class Document;
class Playback;

struct ShownLane {
    QString name{};
    /// Neither is ever null.
    std::shared_ptr<const Stage> stage{};
    std::shared_ptr<const Frame> frame{};
    QString error{};
};

/// The lanes of the playback. From an edit until the run has started anew, and for a lane that cannot start,
/// they are built from the document instead, so that a drag is seen at once and a mistake can be clicked on.
class ShownLanes {
public:
    ShownLanes(const Document& document, const Playback& playback)
        : document_(document), playback_(playback) {}

    /// At least one.
    const std::vector<ShownLane>& current();
    /// Whether those are of the document's scene. A large scene is left to the playback's thread.
    bool areOfDocument();

    void sceneChanged(bool replaced);
    void framesChanged() { stale_ = true; }

private:
    void takeFromPlayback();
    const std::vector<ShownLane>& previews();

    const Document& document_;
    const Playback& playback_;
    std::vector<ShownLane> lanes_;
    std::optional<std::vector<ShownLane>> previews_;
    bool stale_ = true;
};

/// About how many objects a scene has once its builders are expanded.
double weightOf(const Scene& scene);

} // namespace joule::editor
