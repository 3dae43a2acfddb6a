#pragma once

#include <vector>

namespace joule::editor {

/// Cuts a convex polygon down to where `height` is not negative (Sutherland and Hodgman).
template <class Point, class Height>
void clipPolygon(std::vector<Point>& polygon, const Height& height) {
    bool whole = true;
    for (const Point& point : polygon) {
        whole = whole && height(point) >= 0;
    }
    if (whole) {
        return;
    }
    std::vector<Point> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& a = polygon[i];
        const Point& b = polygon[(i + 1) % polygon.size()];
        const double ha = height(a);
        const double hb = height(b);
        if (ha >= 0) {
            kept.push_back(a);
        }
        if ((ha >= 0 && hb < 0) || (ha < 0 && hb >= 0)) {
            kept.push_back(a + (b - a) * (ha / (ha - hb)));
        }
    }
    polygon = std::move(kept);
}

/// The same for a segment; false if nothing is left.
template <class Point, class Height>
bool clipSegment(Point& a, Point& b, const Height& height) {
    const double ha = height(a);
    const double hb = height(b);
    if (ha >= 0 && hb < 0) {
        b = a + (b - a) * (ha / (ha - hb));
    } else if (ha < 0 && hb >= 0) {
        a = b + (a - b) * (hb / (hb - ha));
    } else {
        return ha >= 0 && hb >= 0;
    }
    return true;
}

} // namespace joule::editor
