#pragma once

#include "core/math/linear.h"

#include <QPointF>
#include <QRectF>

#include <cstdint>
#include <optional>
#include <span>

namespace joule::editor {

/// Front looks north (along −z), side looks west (along −x), and plan looks down with north at the top.
enum class Projection : std::uint8_t { Perspective, Front, Side, Plan };

struct Plane {
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
};

struct Ray {
    Vec3 origin{0};
    /// A unit vector.
    Vec3 direction{0, 0, -1};

    Vec3 at(double distance) const { return origin + direction * distance; }
    /// How far along the ray the plane is; nothing if they are parallel.
    std::optional<double> distanceTo(const Plane& plane) const;
};

/// Maps the world onto a rectangle of the screen and back. It works relative to the point that it looks
/// at, in double precision, so it holds at any scale and anywhere in space.
class Camera {
public:
    Camera();

    Projection projection() const { return projection_; }
    bool isPerspective() const { return projection_ == Projection::Perspective; }
    void setProjection(Projection projection);
    const QRectF& viewport() const { return viewport_; }
    void setViewport(const QRectF& viewport);

    const Vec3& centre() const { return centre_; }
    void setCentre(const Vec3& centre) { centre_ = centre; }
    /// The least width and height in view at the centre, m. The viewport's shape adds to one of them.
    QSizeF extent() const { return extent_; }
    void setExtent(const QSizeF& metres);
    /// Of the perspective view, rad.
    double yaw() const { return yaw_; }
    double pitch() const { return pitch_; }
    void setAngles(double yaw, double pitch);

    /// Unit vectors of the screen in the world; `back` points at the viewer.
    const Vec3& right() const { return right_; }
    const Vec3& up() const { return up_; }
    const Vec3& back() const { return back_; }
    /// The unit vector from a point to the viewer.
    Vec3 towardsViewer(const Vec3& point) const;

    /// Pixels a metre at the centre, and at any point.
    double scale() const { return scale_; }
    double scaleAt(const Vec3& point) const {
        return isPerspective() ? scale_ * distance_ / std::max(distance_ + depth(point), nearDistance())
                               : scale_;
    }
    /// How far a point lies behind the centre, m.
    double depth(const Vec3& point) const { return glm::dot(centre_ - point, back_); }
    /// What has less depth than this is behind the lens and cannot be drawn.
    double leastDepth() const { return isPerspective() ? nearDistance() - distance_ : -infinity; }

    QPointF toScreen(const Vec3& point) const {
        const Vec3 offset = point - centre_;
        return middle_ + QPointF(glm::dot(offset, right_), -glm::dot(offset, up_)) * scaleAt(point);
    }
    /// The point under a pixel that has the same depth as `through`.
    Vec3 toWorld(const QPointF& pixel, const Vec3& through = Vec3(0)) const;
    /// Through a pixel, away from the viewer. Without perspective it starts at the centre's depth, and
    /// things at negative distances are seen too.
    Ray ray(const QPointF& pixel) const;
    /// The point of a plane under a pixel, if the plane is seen there.
    std::optional<Vec3> onPlane(const QPointF& pixel, const Plane& plane) const;

    /// Turns a flat view into a perspective one.
    void orbit(const QPointF& pixels);
    void pan(const QPointF& pixels);
    /// Magnifies by a factor, keeping what is under the pixel in its place.
    void zoom(double factor, const QPointF& pixel);
    /// Shows all the points, with a margin.
    void fit(std::span<const Vec3> points);

private:
    double nearDistance() const { return distance_ / 50; }
    void update();

    Projection projection_ = Projection::Front;
    QRectF viewport_{0, 0, 800, 600};
    Vec3 centre_{0};
    QSizeF extent_{8, 6};
    double yaw_ = pi / 6;
    double pitch_ = pi / 9;

    Vec3 right_{1, 0, 0};
    Vec3 up_{0, 1, 0};
    Vec3 back_{0, 0, 1};
    QPointF middle_;
    double scale_ = 1;
    /// From the eye to the centre, m.
    double distance_ = 1;
};

} // namespace joule::editor
