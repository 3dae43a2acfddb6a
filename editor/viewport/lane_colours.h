#pragma once

#include <QColor>

#include <array>
#include <cstddef>

namespace joule::editor {

/// A lane's colour in viewports, charts and tables. They are the hues of Okabe and Ito, which colour-blind
/// readers can tell apart, with a darker yellow and grey for black so that all show on light and on dark.
inline QColor laneColour(std::size_t lane) {
    constexpr std::array<QRgb, 8> colours{0x1682c4, 0xe69f00, 0x009e73, 0xcc79a7,
                                          0xd55e00, 0x56b4e9, 0xb5ab1f, 0x808080};
    return QColor::fromRgb(colours[lane % colours.size()]);
}

} // namespace joule::editor
