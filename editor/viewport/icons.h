#pragma once

#include <QIcon>
#include <QString>

namespace joule::editor {

/// resources/icons/NAME.svg; each object type has one under its own name. Whatever the file draws in
/// `currentColor` takes the palette's text colour, so the icon reads on light and on dark.
QIcon icon(const QString& name);
/// The same drawing in a given ink; empty if there is none.
QByteArray iconSvg(const QString& name, const QColor& ink);

} // namespace joule::editor
