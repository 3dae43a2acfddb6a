#include "editor/viewport/paint/theme.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace joule::editor {
namespace {

constexpr ViewTheme lightTheme{.background = 0xfff7f9fc,
                               .panel = 0xe6ffffff,
                               .ink = 0xff263040,
                               .faintInk = 0xff667285,
                               .accent = 0xff1668e3,
                               .ground = 0xffdfe5dc,
                               .fixed = 0xffa3adba,
                               .velocity = 0xff00875f,
                               .force = 0xffd6362b,
                               .weight = 0xff8250c8,
                               .contact = 0xffc77700,
                               .heat = 0xffd9480f,
                               .wire = 0xff0b8a8f,
                               .axes = {0xffd6362b, 0xff1f9140, 0xff2468e0}};

constexpr ViewTheme darkTheme{.background = 0xff1a1e25,
                              .panel = 0xe62a303a,
                              .ink = 0xffe3e8f0,
                              .faintInk = 0xff9aa5b5,
                              .accent = 0xff6db3ff,
                              .ground = 0xff2e3736,
                              .fixed = 0xff6b7585,
                              .velocity = 0xff3ddba4,
                              .force = 0xffff7568,
                              .weight = 0xffbf9bff,
                              .contact = 0xffffc247,
                              .heat = 0xffff9457,
                              .wire = 0xff4fd4d9,
                              .axes = {0xffff7568, 0xff5fd47f, 0xff74a9ff}};

QRgb along(std::span<const QRgb> ramp, double share) {
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(ramp.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    return mixed(ramp[below], ramp[below + 1], place - static_cast<double>(below));
}

} // namespace

const ViewTheme& ViewTheme::of(bool dark) { return dark ? darkTheme : lightTheme; }

QRgb mixed(QRgb a, QRgb b, double share) {
    const auto channel = [&](int (*of)(QRgb)) { return qRound(of(a) + (of(b) - of(a)) * share); };
    return qRgba(channel(qRed), channel(qGreen), channel(qBlue), qAlpha(a));
}

QRgb lit(QRgb colour, double light) {
    return mixed(colour, light > 0 ? 0xffffffff : 0xff080c18, std::abs(light));
}

QRgb withOpacity(QRgb colour, double opacity) {
    return qRgba(qRed(colour), qGreen(colour), qBlue(colour), qRound(255 * opacity));
}

QRgb bodyColour(std::size_t n) {
    constexpr std::array<QRgb, 7> colours{0xff3d9be0, 0xfff0a030, 0xff35b585, 0xffe8654a,
                                          0xffa583d9, 0xffe6c844, 0xffdd7fb0};
    return colours[n % colours.size()];
}

QRgb speedColour(double share) {
    constexpr std::array<QRgb, 5> ramp{0xff3559d6, 0xff8d45c4, 0xffdb447d, 0xfff7823a, 0xfffbd23c};
    return along(ramp, std::round(share * 24) / 24);
}

QRgb temperatureColour(double share) {
    constexpr std::array<QRgb, 5> ramp{0xff4a86d0, 0xff9ccbea, 0xfff6ecc8, 0xfff8ad68, 0xffe0523c};
    return along(ramp, share);
}

} // namespace joule::editor
