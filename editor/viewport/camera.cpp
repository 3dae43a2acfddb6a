#include "editor/viewport/camera.h"

#include <algorithm>
#include <cmath>

namespace joule::editor {
namespace {

/// The eye's distance over the size of what it sees: a lens long enough that stacks look upright.
constexpr double focalLength = 1.9;
constexpr double radiansPerPixel = 0.008;
constexpr double fitMargin = 1.2;
constexpr double smallestExtent = 1e-100;
constexpr double largestExtent = 1e110;

} // namespace

std::optional<double> Ray::distanceTo(const Plane& plane) const {
    const double approach = glm::dot(direction, plane.normal);
    if (std::abs(approach) < 1e-9) {
        return std::nullopt;
    }
    return glm::dot(plane.point - origin, plane.normal) / approach;
}

Camera::Camera() { update(); }

void Camera::setProjection(Projection projection) {
    projection_ = projection;
    update();
}

void Camera::setViewport(const QRectF& viewport) {
    viewport_ = QRectF(viewport.topLeft(), viewport.size().expandedTo({1, 1}));
    update();
}

void Camera::setExtent(const QSizeF& metres) {
    if (std::isfinite(metres.width()) && std::isfinite(metres.height())) {
        extent_ = {std::clamp(metres.width(), smallestExtent, largestExtent),
                   std::clamp(metres.height(), smallestExtent, largestExtent)};
        update();
    }
}

void Camera::setAngles(double yaw, double pitch) {
    yaw_ = std::remainder(yaw, 2 * pi);
    pitch_ = std::clamp(pitch, -pi / 2, pi / 2);
    update();
}

void Camera::update() {
    // The flat views have exact axes, so that a drag in one of them leaves the third coordinate alone.
    switch (projection_) {
    case Projection::Perspective:
        right_ = {std::cos(yaw_), 0, -std::sin(yaw_)};
        back_ = {std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_), std::cos(yaw_) * std::cos(pitch_)};
        break;
    case Projection::Front:
        right_ = {1, 0, 0};
        back_ = {0, 0, 1};
        break;
    case Projection::Side:
        right_ = {0, 0, -1};
        back_ = {1, 0, 0};
        break;
    case Projection::Plan:
        right_ = {1, 0, 0};
        back_ = {0, 1, 0};
        break;
    }
    up_ = glm::cross(back_, right_);
    middle_ = viewport_.center();
    scale_ = std::min(viewport_.width() / extent_.width(), viewport_.height() / extent_.height());
    distance_ = focalLength * std::max(extent_.width(), extent_.height());
}

Vec3 Camera::towardsViewer(const Vec3& point) const {
    return isPerspective() ? glm::normalize((centre_ - point) / distance_ + back_) : back_;
}

Vec3 Camera::toWorld(const QPointF& pixel, const Vec3& through) const {
    const QPointF offset = (pixel - middle_) / scaleAt(through);
    return centre_ + right_ * offset.x() - up_ * offset.y() - back_ * depth(through);
}

Ray Camera::ray(const QPointF& pixel) const {
    const Vec3 point = toWorld(pixel, centre_);
    return {.origin = isPerspective() ? centre_ + back_ * distance_ : point,
            .direction = -towardsViewer(point)};
}

std::optional<Vec3> Camera::onPlane(const QPointF& pixel, const Plane& plane) const {
    const Ray sight = ray(pixel);
    const std::optional<double> distance = sight.distanceTo(plane);
    // Near the horizon a pixel is worth any distance at all.
    if (!distance || (isPerspective() && (*distance <= 0 || *distance > 20 * distance_))) {
        return std::nullopt;
    }
    Vec3 point = sight.at(*distance);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(plane.normal[axis]) == 1) {
            point[axis] = plane.point[axis];
        }
    }
    return point;
}

void Camera::orbit(const QPointF& pixels) {
    if (!isPerspective()) {
        yaw_ = projection_ == Projection::Side ? pi / 2 : 0;
        pitch_ = projection_ == Projection::Plan ? pi / 2 : 0;
        projection_ = Projection::Perspective;
    }
    setAngles(yaw_ - pixels.x() * radiansPerPixel, pitch_ + pixels.y() * radiansPerPixel);
}

void Camera::pan(const QPointF& pixels) { centre_ += (up_ * pixels.y() - right_ * pixels.x()) / scale_; }

void Camera::zoom(double factor, const QPointF& pixel) {
    const Vec3 before = toWorld(pixel, centre_);
    setExtent(extent_ / factor);
    centre_ += before - toWorld(pixel, centre_);
}

void Camera::fit(std::span<const Vec3> points) {
    if (points.empty()) {
        return;
    }
    Region box{.min = Vec3(infinity), .max = Vec3(-infinity)};
    for (const Vec3& point : points) {
        const Vec3 offset = point - points.front();
        const Vec3 seen(glm::dot(offset, right_), glm::dot(offset, up_), glm::dot(offset, back_));
        box = {.min = glm::min(box.min, seen), .max = glm::max(box.max, seen)};
    }
    centre_ = points.front() + Mat3(right_, up_, back_) * box.centre();
    const double longest = std::max(box.size().x, box.size().y);
    if (!(longest > 0)) {
        return;
    }
    const QSizeF least(longest / 8, longest / 8);
    setExtent(QSizeF(box.size().x, box.size().y).expandedTo(least) * fitMargin);

    // Near things look larger, by how much depends on the extent itself; a few rounds settle it.
    for (int round = 0; isPerspective() && round < 6; ++round) {
        QPointF low(infinity, infinity);
        QPointF high = -low;
        for (const Vec3& point : points) {
            const QPointF seen = (toScreen(point) - middle_) / scale_;
            low = {std::min(low.x(), seen.x()), std::min(low.y(), seen.y())};
            high = {std::max(high.x(), seen.x()), std::max(high.y(), seen.y())};
        }
        const QRectF seen(low, high);
        const QSizeF wanted = (seen.size().expandedTo(least) * fitMargin).boundedTo(extent_ * 3);
        centre_ += (right_ * seen.center().x() - up_ * seen.center().y()) / 2.0;
        setExtent((extent_ + wanted) / 2);
    }
}

} // namespace joule::editor
