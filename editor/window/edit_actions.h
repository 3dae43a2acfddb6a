#pragma once

#include "editor/playback/playback.h"

#include <QList>

class QAction;

namespace joule::editor {

/// Cut, copy, paste, duplicate, delete, break apart and select all, enabled whenever they apply.
QList<QAction*> makeSelectionActions(Document& document, QObject* owner);

/// A switch that adds a Bullet lane to the scene's own, and takes it away again.
QAction* makeCompareAction(Document& document, const Engines& engines, QObject* owner);

} // namespace joule::editor
