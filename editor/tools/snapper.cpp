#include "editor/tools/snapper.h"

#include "editor/viewport/layout.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace joule::editor {
namespace {

/// How near a face has to be to pull, in pixels. A gap between rooms is nearly always a mistake.
constexpr double bodyReach = 8;
constexpr double roomReach = 16;

} // namespace

Snapper::Snapper(Canvas& canvas, Qt::KeyboardModifiers modifiers, const Document::Ids& moving)
    : camera_(canvas.camera()), stage_(canvas.lane().stage),
      on_(canvas.isSnapping() && !modifiers.testFlag(Qt::ControlModifier)),
      planar_(canvas.document().scene().world().flag("planar")),
      step_(on_ ? gridStep(camera_) : roundBelow(1 / camera_.scale())) {
    addObstacles(*canvas.lane().frame, moving);
}

void Snapper::addObstacles(const Frame& frame, const Document::Ids& moving) {
    const std::unordered_set<std::string_view> ignored(moving.begin(), moving.end());
    const Model& model = *stage_->model;
    const auto counts = [&](ObjectIndex index) {
        const Object& object = stage_->scene.objects[stage_->ownerOf(index)];
        return !ignored.contains(object.id) && !object.is("gas");
    };
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        if (counts(model.bodies[i].object) && model.bodies[i].shape != Shape::Particle) {
            solids_.push_back(solidOf(model.bodies[i], frame.bodies[i]));
            obstacles_.push_back({.region = solids_.back().bounds(), .isBody = true});
        }
    }
    for (const HeatZone& zone : model.heatZones) {
        if (counts(zone.object)) {
            obstacles_.push_back(
                {.region = zone.region, .isRoom = stage_->scene.objects[zone.object].is("room")});
        }
    }
    if (stage_->walls) {
        obstacles_.push_back({.region = *stage_->walls});
        grounds_.push_back({.point = stage_->walls->min});
    }
    for (const Ground& ground : model.grounds) {
        if (counts(ground.object)) {
            grounds_.push_back({.point = ground.point, .normal = ground.normal});
        }
        if (counts(ground.object) && ground.normal.y == 1) {
            constexpr double endless = 1e200;
            obstacles_.push_back({.region = {.min = {-endless, ground.point.y, -endless},
                                             .max = {2 * endless, ground.point.y, 2 * endless}}});
        }
    }
}

double Snapper::tidy(double length) const {
    return snapped(length, std::pow(10.0, std::floor(std::log10(step_)) - 11));
}

int Snapper::depthAxis() const {
    if (!camera_.isPerspective()) {
        return dominantAxis(camera_.back());
    }
    if (planar_) {
        return 2;
    }
    return std::abs(camera_.back().y) > 0.12 ? 1 : dominantAxis(camera_.back());
}

Vec3 Snapper::pointAt(const QPointF& pixel, const Vec3& through, int axis) const {
    return camera_.onPlane(pixel, {.point = through, .normal = unitAlong(axis)})
        .value_or(camera_.toWorld(pixel, through));
}

Vec3 Snapper::pointAt(const QPointF& pixel) const {
    const int axis = depthAxis();
    if (!camera_.isPerspective() || planar_) {
        // A scene far from the origin is built where it is.
        const bool far = std::abs(camera_.centre()[axis]) > 10 * camera_.extent().width();
        return pointAt(pixel, far ? Vec3(rounded(camera_.centre()[axis])) : Vec3(0), axis);
    }
    const Ray ray = camera_.ray(pixel);
    std::optional<Vec3> nearest;
    const auto consider = [&](const std::optional<Vec3>& point) {
        if (point && (!nearest || camera_.depth(*point) < camera_.depth(*nearest))) {
            nearest = point;
        }
    };
    for (const Plane& ground : grounds_) {
        consider(camera_.onPlane(pixel, ground));
    }
    if (grounds_.empty()) {
        consider(camera_.onPlane(pixel, stage_->floor));
    }
    for (const Solid& solid : solids_) {
        if (const auto inside = solid.crossing(ray); inside && inside->low > 0) {
            consider(ray.at(inside->low));
        }
    }
    return nearest.value_or(camera_.toWorld(pixel, camera_.centre()));
}

std::optional<double> Snapper::pullAlong(int axis, const Region& moving, const Freedom& free) const {
    std::optional<double> best;
    double bestCost = infinity;
    for (const Obstacle& obstacle : obstacles_) {
        const Region& other = obstacle.region;
        const double reach = (obstacle.isRoom ? roomReach : bodyReach) / camera_.scale();
        const Vec3 gap = glm::max(other.min - moving.max, moving.min - other.max) *
                         (camera_.isPerspective() ? Freedom(1) : free);
        if (!obstacle.isRoom && std::max({gap.x, gap.y, gap.z}) > reach) {
            continue;
        }
        const std::array shifts{other.max[axis] - moving.min[axis], other.min[axis] - moving.max[axis],
                                other.min[axis] - moving.min[axis], other.max[axis] - moving.max[axis],
                                obstacle.isBody ? other.centre()[axis] - moving.centre()[axis] : infinity};
        for (std::size_t i = 0; i < shifts.size(); ++i) {
            const double cost = std::abs(shifts[i]) + (i < 2 ? 0 : reach / 2); // touching beats lining up
            if (std::abs(shifts[i]) <= reach && cost < bestCost) {
                best = shifts[i];
                bestCost = cost;
            }
        }
    }
    return best;
}

Vec3 Snapper::place(const Solid& solid, const Freedom& free) const {
    const Region bounds = solid.bounds();
    const bool byCorner = on_ && solid.isBox && solid.axes == Mat3(1);
    Vec3 centre = solid.centre;
    for (int axis = 0; axis < 3; ++axis) {
        if (free[axis] != 0) {
            const double gauge = byCorner ? bounds.min[axis] : centre[axis];
            const std::optional<double> pull = on_ ? pullAlong(axis, bounds, free) : std::nullopt;
            centre[axis] = tidy(centre[axis] + pull.value_or(rounded(gauge) - gauge));
        }
    }
    return centre;
}

Vec3 Snapper::rest(Solid solid, bool climb) const {
    if (!on_) {
        return solid.centre;
    }
    const Vec3 before = solid.centre;
    const double height = 2 * solid.reach({0, 1, 0});
    const double reach = std::max(bodyReach / camera_.scale(),
                                  climb ? std::min(0.4 * height, 3 * bodyReach / camera_.scale()) : 0);
    for (const Plane& ground : grounds_) {
        const double gap = glm::dot(solid.centre - ground.point, ground.normal) - solid.reach(ground.normal);
        if (gap < reach) {
            solid.centre -= ground.normal.y > 0.5 ? Vec3(0, gap / ground.normal.y, 0) : ground.normal * gap;
        }
    }
    std::vector<Region> below;
    for (const Obstacle& obstacle : obstacles_) {
        if (climb && obstacle.isBody) {
            below.push_back(obstacle.region);
        }
    }
    std::ranges::sort(below, {}, [](const Region& region) { return region.max.y; });
    for (const Region& support : below) {
        const Region own = solid.bounds();
        const Vec3 gap = glm::max(support.min - own.max, own.min - support.max) + 1e-6 * step_;
        if (gap.x < 0 && gap.z < 0 && own.min.y - support.max.y < reach &&
            own.max.y > support.min.y + 1e-6 * step_) {
            solid.centre.y = support.max.y + height / 2;
            for (const int axis : {0, 2}) {
                if (std::abs(solid.centre[axis] - support.centre()[axis]) < 0.45 * own.size()[axis]) {
                    solid.centre[axis] = support.centre()[axis];
                }
            }
        }
    }
    return solid.centre == before ? before : tidy(solid.centre);
}

Vec3 Snapper::anchorOn(const Body& body, const BodyFrame& state, const QPointF& pixel) const {
    const Solid solid = solidOf(body, state);
    const double metresPerPixel = 1 / camera_.scaleAt(solid.centre);
    Vec3 point = pointAt(pixel, solid.centre, planar_ ? 2 : dominantAxis(camera_.back()));
    const Ray ray = camera_.ray(pixel);
    if (const auto inside = solid.crossing(ray);
        inside && solid.isBox && camera_.isPerspective() && !planar_) {
        point = ray.at(inside->low);
    }
    Vec3 local = (point - solid.centre) * glm::mat3_cast(glm::normalize(Quat(state.rotation)));
    if (!solid.isBox) {
        const bool nearRim =
            glm::length(local) > std::max(0.7 * solid.radius, 2 * bodyReach * metresPerPixel);
        local = solid.radius > 0 && (nearRim || !on_)
                    ? local * std::min(1.0, solid.radius / glm::length(local))
                    : Vec3(0);
        return {rounded(local.x * 10) / 10, rounded(local.y * 10) / 10, rounded(local.z * 10) / 10};
    }
    for (int axis = 0; axis < 3; ++axis) {
        const double half = solid.half[axis];
        const double near = on_ ? bodyReach * metresPerPixel : 0;
        if (std::abs(local[axis]) < (on_ ? std::min(half * 0.6, 2 * near) : 0)) {
            local[axis] = 0;
        } else {
            local[axis] =
                half - std::abs(local[axis]) < near ? std::copysign(half, local[axis]) : rounded(local[axis]);
        }
    }
    return glm::clamp(local, -solid.half, solid.half);
}

} // namespace joule::editor
