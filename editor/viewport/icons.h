#pragma once

#include <QIcon>
#include <QString>

namespace joule::editor {

/// resources/icons/NAME.svg, or without that file the name's initial on a tile. An object type's has its
/// name. What is drawn in `currentColor` takes the palette's text colour, so it reads on light and on dark.
QIcon icon(const QString& name);
/// The same drawing in a given ink.
QByteArray iconSvg(const QString& name, const QColor& ink);

} // namespace joule::editor
