#pragma once

#include <QIcon>
#include <QString>

namespace joule::editor {

/// resources/icons/NAME.svg; each object type has one under its own name. Whatever the file draws in
/// `currentColor` takes the palette's text colour, so the icon reads on light and on dark.
QIcon icon(const QString& name);

} // namespace joule::editor
