#include "editor/window/theme.h"

#include "editor/panels/labels.h"
#include "editor/window/flat_style.h"

#include <QApplication>
#include <QToolTip>

namespace joule::editor {
namespace {

QPalette paletteOf(bool dark) {
    const auto pick = [dark](QRgb onLight, QRgb onDark) { return QColor::fromRgb(dark ? onDark : onLight); };
    const QColor text = pick(0x1f2630, 0xe3e7ed);
    const QColor window = pick(0xf3f5f8, 0x262a31);
    const QColor base = pick(0xffffff, 0x1c1f24);
    const QColor accent = pick(0x1673c4, 0x3d8fdb);
    QPalette palette(pick(0xffffff, 0x333841), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, pick(0xa3abb6, 0x69717d));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, pick(0xf7f9fb, 0x22252b));
    palette.setColor(QPalette::PlaceholderText, pick(0x687384, 0x98a2b0));
    palette.setColor(QPalette::Light, pick(0xffffff, 0x3a404a));
    palette.setColor(QPalette::Midlight, pick(0xe5e9ef, 0x30353d));
    palette.setColor(QPalette::Mid, pick(0xd2d8e0, 0x414853));
    palette.setColor(QPalette::Dark, pick(0xaab3bf, 0x5b6472));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x1673c4, 0x6db3f2));
    palette.setColor(QPalette::BrightText, pick(0xc42b1c, 0xff8a7a));
    return palette;
}

} // namespace

void applyTheme(ColourScheme theme) {
    // Asked once, since afterwards the palette is ours.
    static const bool systemIsDark = isDark(QApplication::palette());
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
    }
    const QPalette palette =
        paletteOf(theme == ColourScheme::System ? systemIsDark : theme == ColourScheme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace joule::editor
