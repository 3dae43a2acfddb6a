#include "core/mechanics/collision/pair.h"

#include "core/math/assert.h"

namespace joule {
namespace {

using namespace collision;

void collideSphere(const Pair& pair, Manifold& out) {
    const SurfacePoint nearest =
        nearestToCentre(pair.a.geometry, pair.a.pose.axes, -pair.a.pose.position, pair.planar);
    const double radius = std::get<Sphere>(pair.b.geometry).radius;
    if (nearest.distance - radius <= pair.margin) {
        out.normal = nearest.normal;
        out.items[out.count++] = {-radius * nearest.normal, nearest.distance - radius};
    }
}

void collideNothing(const Pair& /*pair*/, Manifold& /*out*/) {}

using PairFunction = void (*)(const Pair&, Manifold&);
constexpr std::size_t shapes = std::variant_size_v<Geometry>;

/// By the shapes' places in `Geometry`, the earlier one first.
constexpr auto pairFunctions = [] {
    static_assert(shapes == 6, "a new shape needs its row and its column");
    constexpr PairFunction plane = collideHalfSpace;
    constexpr PairFunction convex = collideConvex;
    constexpr PairFunction sphere = collideSphere;
    return std::array<std::array<PairFunction, shapes>, shapes>{{
        {collideNothing, plane, plane, plane, plane, sphere},      // half-space
        {nullptr, collideCuboids, convex, convex, convex, sphere}, // cuboid
        {nullptr, nullptr, convex, convex, convex, sphere},        // polytope
        {nullptr, nullptr, nullptr, convex, convex, sphere},       // cylinder
        {nullptr, nullptr, nullptr, nullptr, convex, sphere},      // capsule
        {nullptr, nullptr, nullptr, nullptr, nullptr, sphere},     // sphere
    }};
}();

bool isPiece(const Geometry& geometry) {
    const auto* polytope = std::get_if<Polytope>(&geometry);
    return polytope != nullptr && polytope->data->isPiece;
}

} // namespace

void collide(const Geometry& a, const Pose& poseA, const Geometry& b, const Pose& poseB, double margin,
             bool planar, Manifold& out) {
    const Vec3 offset = poseA.position - poseB.position;
    if (a.index() > b.index()) {
        collide(b, poseB, a, poseA, margin, planar, out);
        out.normal = -out.normal;
        for (Manifold::Point& point : out.points()) {
            point.arm += offset + point.gap * out.normal;
        }
        return;
    }
    const Pair pair{{a, {offset, poseA.axes}}, {b, {Vec3(0), poseB.axes}}, margin, planar};
    out.count = 0;
    out.isDisc = false;
    pairFunctions[a.index()][b.index()](pair, out);
    if ((isPiece(a) || isPiece(b)) && out.count > 0 && !std::holds_alternative<HalfSpace>(a)) {
        avoidBuriedFaces(pair, out);
    }
    JOULE_ASSERT(out.count == 0 || !(std::abs(lengthSquared(out.normal) - 1) > 1e-9));
}

} // namespace joule
