#include "editor/viewport/draw/shot.h"

#include "editor/viewport/draw/props.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

/// With a power of ten as it is written by hand: 2×10⁸.
QString numberText(double value, int digits) {
    const QStringList parts = QString::number(value + 0.0, 'g', digits).split(u'e');
    QString text = QString(parts.front()).replace(u'-', u'−');
    if (parts.size() > 1) {
        text += QStringLiteral("×10");
        for (const QChar digit : QString::number(parts.back().toInt())) {
            text += digit.isDigit() ? QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()] : QChar(u'⁻');
        }
    }
    return text;
}

} // namespace

DrawList draw(const Shot& shot, const Camera& camera) {
    Sketch sketch(camera);
    if (shot.ghost == 0) {
        drawBackdrop(sketch, shot);
    }
    if (shot.frame.bodies.size() != shot.model().bodies.size()) {
        return std::move(sketch).finish();
    }
    if (shot.ghost == 0 && shot.options.wires) {
        drawWires(sketch, shot);
    }
    drawProps(sketch, shot);
    drawBodies(sketch, shot);
    drawLinks(sketch, shot);
    drawDrives(sketch, shot);
    drawOverlays(sketch, shot);
    if (shot.ghost == 0) {
        if (shot.options.heatFlows) {
            drawHeatFlows(sketch, shot);
        }
        if (shot.options.products) {
            drawProducts(sketch, shot);
        }
        if (shot.options.bodyFrame) {
            drawBodyFrame(sketch, shot);
        }
        if (shot.lettered && shot.keyed) {
            drawLegends(sketch, shot);
        }
    }
    return std::move(sketch).finish();
}

double gridStep(const Camera& camera) {
    constexpr double closest = 7; // pixels
    const double least = closest / camera.scale();
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    return roundBelow(least <= 5 * decade ? 5 * decade : 10 * decade);
}

QString quantityText(double value, Dimension dimension, int digits) {
    if (dimension == dim::temperature && std::abs(value) < 1e5) {
        return decimalText(value, 1) + QStringLiteral(" °C");
    }
    struct Prefix {
        double from;
        double factor;
        const char* text;
    };
    static constexpr std::array<Prefix, 10> prefixes{{{1e9, 1, ""},
                                                      {1e6, 1e6, "M"},
                                                      {1e3, 1e3, "k"},
                                                      {0.1, 1, ""},
                                                      {1e-3, 1e-3, "m"},
                                                      {1e-6, 1e-6, "µ"},
                                                      {1e-9, 1e-9, "n"},
                                                      {1e-12, 1e-12, "p"},
                                                      {1e-15, 1e-15, "f"},
                                                      {0, 1, ""}}};
    const double size = std::abs(value) * 1.0005; // as it will be rounded
    const auto* found = std::ranges::find_if(prefixes, [&](const Prefix& p) { return size >= p.from; });
    Prefix prefix = found == prefixes.end() || dimension == dim::none ? prefixes.back() : *found;
    if (dimension == dim::length && size >= 0.01 && size < 1) {
        prefix = {.from = 0.01, .factor = 0.01, .text = "c"};
    } else if (dimension == dim::length && size >= 1e6) {
        prefix = prefixes[2];
    }
    const QString unit = QString::fromUtf8(prefix.text) + QString::fromUtf8(dimension.unit);
    const QString number = numberText(value / prefix.factor, digits);
    return unit.isEmpty() ? number : number + u' ' + unit;
}

QString decimalText(double value, int decimals) {
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return QString::number(roundsToZero ? 0.0 : value, 'f', decimals).replace(u'-', u'−');
}

std::optional<QPointF> drawVector(Sketch& sketch, const Vec3& from, const Vec3& pixels, QRgb colour,
                                  double width) {
    const std::optional<QPointF> tail = sketch.locate(from);
    const std::optional<QPointF> tip = sketch.locate(from + pixels / sketch.camera().scaleAt(from));
    if (!tail || !tip || lengthOf(*tip - *tail) < 3) {
        return std::nullopt;
    }
    sketch.arrow(*tail, *tip, colour, width);
    return tip;
}

const HeatReading* readingOf(const Frame& frame, ObjectIndex object) {
    const auto found = std::ranges::find(frame.heat, object, &HeatReading::object);
    return found == frame.heat.end() ? nullptr : &*found;
}

} // namespace joule::editor
