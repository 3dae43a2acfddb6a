// Two boxes: the axis that separates them most gives the normal, and clipping gives the points.
#include "core/mechanics/contact/collision/manifold.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

/// An axis, in the frame of the first box, and the gap between the shadows of the boxes on it.
struct Axis {
    double gap = -infinity;
    int first = 0;
    int second = 0;
    Vec3 direction{0};
};

/// The other box as seen from the one whose face is the reference.
struct View {
    Vec3 half;
    Vec3 otherHalf;
    Vec3 centre;
    Mat3 axes;
};

/// Corners with x and y along the reference face and z above it.
struct Polygon {
    std::array<Vec3, 10> corners;
    std::size_t count = 0;
    /// Nothing lies over the face, and the one corner is only the nearest to its plane.
    bool isBeside = false;
};

/// Keeps the part where sign·corner[axis] ≤ limit. A corner within `slack` of that stays as it is.
void clip(Polygon& polygon, int axis, double sign, double limit, double slack) {
    std::array<double, 10> beyond;

    for (std::size_t i = 0; i < polygon.count; ++i) {
        beyond[i] = sign * polygon.corners[i][axis] - limit;
    }
    const Polygon whole = polygon;
    polygon.count = 0;
    for (std::size_t i = 0, last = whole.count - 1; i < whole.count && polygon.count < 9; last = i++) {
        if ((beyond[last] > slack && beyond[i] < -slack) || (beyond[i] > slack && beyond[last] < -slack)) {
            const double share = beyond[last] / (beyond[last] - beyond[i]);
            polygon.corners[polygon.count++] = glm::mix(whole.corners[last], whole.corners[i], share);
        }
        if (beyond[i] <= slack) {
            polygon.corners[polygon.count++] = whole.corners[i];
        }
    }
}

/// Keeps the deepest corner and the three that span the largest area with it.
void keepFour(Polygon& polygon, double tie) {
    const Polygon whole = polygon;
    const auto best = [&whole](auto score) {
        return *std::max_element(whole.corners.begin(), whole.corners.begin() + whole.count,
                                 [&](const Vec3& p, const Vec3& q) { return score(p) < score(q); });
    };
    const Vec3 deepest = best([&](const Vec3& p) { return tie * (p.x + 0.7 * p.y) - p.z; });
    const Vec3 across = best([&](const Vec3& p) { return lengthSquared(p - deepest); });
    const auto area = [&](const Vec3& p) { return glm::cross(across - deepest, p - deepest).z; };
    polygon.count = 0;
    for (const Vec3& corner : {deepest, best(area), across, best([&](const Vec3& p) { return -area(p); })}) {
        const auto end = polygon.corners.begin() + polygon.count;
        if (std::find(polygon.corners.begin(), end, corner) == end) {
            polygon.corners[polygon.count++] = corner;
        }
    }
}

/// The part of the other box's nearest face that lies over the face along `up`.
Polygon patchOver(const View& view, int up, double side) {
    const int x = (up + 1) % 3;
    const int y = (up + 2) % 3;
    const auto overFace = [&](const Vec3& p) { return Vec3(p[x], p[y], side * p[up]); };
    const Vec3 lean(view.axes[0][up], view.axes[1][up], view.axes[2][up]);
    const int down = largestAxis(magnitudes(lean));
    const Vec3 middle =
        overFace(view.centre - std::copysign(view.otherHalf[down], side * lean[down]) * view.axes[down]) -
        Vec3(0, 0, view.half[up]);
    const Vec3 u = overFace(view.otherHalf[(down + 1) % 3] * view.axes[(down + 1) % 3]);
    const Vec3 v = overFace(view.otherHalf[(down + 2) % 3] * view.axes[(down + 2) % 3]);

    Polygon polygon;
    polygon.count = 4;
    polygon.corners[0] = middle + u + v;
    polygon.corners[1] = middle - u + v;
    polygon.corners[2] = middle - u - v;
    polygon.corners[3] = middle + u - v;
    // The slack keeps boxes that are all but aligned from getting slivers and further corners.
    const double slack = 1e-3 * std::min({view.half[x], view.half[y], view.otherHalf[down]});
    for (const auto& [axis, half] : {std::pair(0, view.half[x]), std::pair(1, view.half[y])}) {
        const double reach = std::abs(u[axis]) + std::abs(v[axis]);
        for (const double sign : {1.0, -1.0}) {
            if (sign * middle[axis] + reach > half + slack) {
                clip(polygon, axis, sign, half, slack);
            }
        }
    }
    if (polygon.count == 0) { // they are apart and meet corner first, if at all
        polygon.isBeside = true;
        polygon.corners[polygon.count++] = middle - std::copysign(1.0, u.z) * u - std::copysign(1.0, v.z) * v;
    } else if (polygon.count > Manifold::mostPoints) {
        keepFour(polygon, 1e-5);
    }
    return polygon;
}

/// `toSecond` leads from the reference box's centre to that of the pair's second box. False if the
/// other box passes beside the face.
bool touchFace(const View& view, const Mat3& axes, int up, const Vec3& toSecond, Manifold& manifold) {
    const double side = std::copysign(1.0, view.centre[up]);
    const Polygon polygon = patchOver(view, up, side);
    manifold.normal = side * axes[up];
    const Vec3 middle = view.half[up] * manifold.normal - toSecond;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const Vec3& p = polygon.corners[i];
        manifold.add(middle + p.x * axes[(up + 1) % 3] + p.y * axes[(up + 2) % 3] + p.z * manifold.normal,
                     p.z);
    }
    return !polygon.isBeside;
}

/// The best axis across an edge of each box, if its gap is wider than `toBeat`.
Axis bestEdgeAxis(const View& view, double toBeat) {
    Axis best{.gap = toBeat};
    for (int second = 0; second < 3; ++second) {
        const Vec3& edge = view.axes[second];
        const std::array<Vec3, 3> across{Vec3(0, -edge.z, edge.y), Vec3(edge.z, 0, -edge.x),
                                         Vec3(-edge.y, edge.x, 0)};
        for (int first = 0; first < 3; ++first) {
            const Vec3& axis = across[static_cast<std::size_t>(first)];
            const double norm = lengthSquared(axis);
            if (norm < 1e-6) {
                continue;
            }
            const double along = glm::dot(axis, view.centre);
            const double gap = std::abs(along) - glm::dot(magnitudes(axis), view.half) -
                               glm::dot(magnitudes(axis * view.axes), view.otherHalf);
            if (gap * std::abs(gap) > best.gap * std::abs(best.gap) * norm) {
                const double scale = 1 / std::sqrt(norm);
                best = {gap * scale, first, second, axis * std::copysign(scale, along)};
            }
        }
    }
    return best;
}

void touchEdges(const View& view, const Mat3& axes, const Axis& axis, Manifold& manifold) {
    Vec3 onFirst(0);
    Vec3 onSecond = view.centre;
    for (int i = 0; i < 3; ++i) {
        onFirst[i] = i == axis.first ? 0 : std::copysign(view.half[i], axis.direction[i]);
        if (i != axis.second) {
            onSecond -=
                std::copysign(view.otherHalf[i], glm::dot(axis.direction, view.axes[i])) * view.axes[i];
        }
    }
    const Vec3& edge = view.axes[axis.second];
    const Vec3 between = onFirst - onSecond;
    const double cosine = edge[axis.first];
    const double along = (glm::dot(between, edge) - cosine * between[axis.first]) / (1 - square(cosine));
    const double reach = view.otherHalf[axis.second];
    manifold.normal = axes * axis.direction;
    manifold.add(axes * (onSecond + std::clamp(along, -reach, reach) * edge - view.centre), axis.gap);
}

inline Vec3 faceGaps(const View& view) {
    const auto gap = [&view](int i) {
        return std::abs(view.centre[i]) - view.half[i] - std::abs(view.axes[0][i]) * view.otherHalf.x -
               std::abs(view.axes[1][i]) * view.otherHalf.y - std::abs(view.axes[2][i]) * view.otherHalf.z;
    };
    return {gap(0), gap(1), gap(2)};
}

double middleOf(const Vec3& v) { return std::clamp(v.z, std::min(v.x, v.y), std::max(v.x, v.y)); }

/// Whether the boxes only pass each other edge by edge, as a block does that slides on to the next tile.
bool grazes(const Vec3& gaps, const Vec3& otherGaps, double tolerance) {
    const auto clear = [tolerance](const Vec3& g) {
        return int{g.x > -tolerance} + int{g.y > -tolerance} + int{g.z > -tolerance};
    };
    const auto level = [tolerance](const Vec3& g) {
        return std::min({std::abs(g.x), std::abs(g.y), std::abs(g.z)}) < tolerance;
    };
    return (clear(gaps) > 1 && level(gaps)) || (clear(otherGaps) > 1 && level(otherGaps));
}

} // namespace

void collideBoxes(const Pairing& pair, const Pose& a, const Pose& b, Manifold& manifold) {
    const Mat3 turn = glm::transpose(a.axes) * b.axes;
    const View fromA{pair.a.halfSize, pair.b.halfSize, manifold.offset * a.axes, turn};
    const View fromB{pair.b.halfSize, pair.a.halfSize, -manifold.offset * b.axes, glm::transpose(turn)};
    const Vec3 gapsA = faceGaps(fromA);
    const Vec3 gapsB = faceGaps(fromB);
    const double size = std::min(pair.a.size, pair.b.size);

    Axis face;
    for (int i = 0; i < 6; ++i) {
        const double gap = i < 3 ? gapsA[i] : gapsB[i - 3];
        const bool stuck = pair.planar && gap < 0 && std::abs((i < 3 ? a.axes[i] : b.axes[i - 3]).z) > 0.9;
        if (gap > face.gap + 1e-7 * size && !stuck) {
            face = {.gap = gap, .first = i};
        }
    }
    if (face.gap > pair.margin || grazes(gapsA, gapsB, 1e-4 * size)) {
        return;
    }
    const bool ofA = face.first < 3;
    const int up = face.first % 3;
    face.direction = ofA ? Mat3(1)[up] : turn[up];
    // An axis over 3° off the face's loses a twentieth of the overlap from the side, and gains at most twice
    // what the tilt moves a corner by. Where faces lie flat on each other, that spares trying the edges.
    const Vec3 lean = magnitudes(ofA ? fromB.axes[up] : turn[up]);
    const double tiltSquared = 1 - square(std::max({lean.x, lean.y, lean.z}));
    const double sideOverlap = face.gap - std::max(middleOf(gapsA), middleOf(gapsB));
    const bool flat = tiltSquared * square(2 * (pair.a.radius + pair.b.radius)) < square(sideOverlap / 20);
    const Axis edge = flat ? Axis{} : bestEdgeAxis(fromA, face.gap + 1e-3 * size);
    if (edge.gap > pair.margin) {
        return;
    }
    const bool edgesCross =
        edge.direction != Vec3(0) && !(pair.planar && std::abs((a.axes * edge.direction).z) > 0.9);
    // Within 3° of the face's axis the face is taken, whose patch has the same depth and can carry a box.
    if (!edgesCross || square(glm::dot(edge.direction, face.direction)) > 0.997) {
        const bool isOver = ofA ? touchFace(fromA, a.axes, up, manifold.offset, manifold)
                                : touchFace(fromB, b.axes, up, Vec3(0), manifold);
        manifold.normal *= ofA ? 1 : -1;
        if (isOver || !edgesCross) {
            return;
        }
        manifold.count = 0;
    }
    touchEdges(fromA, a.axes, edge, manifold);
}

} // namespace joule::contact
