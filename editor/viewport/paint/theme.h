#pragma once

#include <QColor>

#include <array>

namespace joule::editor {

/// The colours of everything that has none of its own.
struct ViewTheme {
    QRgb background;
    /// Behind text and symbols.
    QRgb panel;
    QRgb ink;
    QRgb faintInk;
    /// Selection and handles.
    QRgb accent;
    QRgb ground;
    QRgb fixed;
    QRgb velocity;
    QRgb force;
    QRgb weight;
    QRgb contact;
    QRgb heat;
    QRgb wire;
    /// x, y and z.
    std::array<QRgb, 3> axes;

    static const ViewTheme& of(bool dark);
};

/// From `a` at 0 to `b` at 1, with the opacity of `a`.
QRgb mixed(QRgb a, QRgb b, double share);
/// Towards white at 1, and black at −1.
QRgb lit(QRgb colour, double light);
QRgb withOpacity(QRgb colour, double opacity);

/// For the nth body that has no colour of its own.
QRgb bodyColour(std::size_t n);
/// From slow at 0 to fast at 1, in few enough steps that each can be kept as a sprite.
QRgb speedColour(double share);
/// From cold at 0 to hot at 1.
QRgb temperatureColour(double share);

} // namespace joule::editor
