#pragma once

#include "core/scene/scene.h"

#include <QString>
#include <QtPlugin>

#include <filesystem>
#include <functional>

class QWidget;

namespace joule {

/// What the editor lends to an activity.
struct ActivityHost {
    /// Opens a scene in the editor as a new, unsaved document.
    std::function<void(const Scene&)> openScene{};
    /// Where it may keep scores and settings. The folder may not exist yet.
    std::filesystem::path userFolder{};
};

/// A plugin with a window of its own, such as a game.
class ActivityPlugin {
public:
    virtual ~ActivityPlugin() = default;

    virtual QString title() const = 0;
    /// One sentence.
    virtual QString description() const = 0;
    /// A new top-level widget, which the caller shows and owns.
    virtual QWidget* createWindow(const ActivityHost& host) const = 0;
};

} // namespace joule

Q_DECLARE_INTERFACE(joule::ActivityPlugin, "joule.ActivityPlugin/1")
