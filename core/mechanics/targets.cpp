#include "core/mechanics/targets.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace joule {
namespace {

/// The part of a straight move, as shares of it, that lies within a distance of the origin.
std::optional<Interval> passageWithin(const Vec3& from, const Vec3& to, double distance) {
    // |from + s·move|² = distance², as a·s² + 2b·s + c = 0
    const Vec3 move = to - from;
    const double a = lengthSquared(move);
    const double b = glm::dot(from, move);
    const double c = lengthSquared(from) - square(distance);
    if (a == 0 || b * b <= a * c) {
        return c < 0 ? std::optional(Interval{.low = 0, .high = 1}) : std::nullopt;
    }
    const double root = std::sqrt(b * b - a * c);
    const Interval passage{.low = std::max(0.0, (-b - root) / a), .high = std::min(1.0, (-b + root) / a)};
    return passage.low < passage.high ? std::optional(passage) : std::nullopt;
}

/// The whole periods in a move, which are a jump from one side of the bounds to the other.
Vec3 jumpIn(const Vec3& move, const Vec3& period) {
    Vec3 jump(0);
    for (int axis = 0; axis < 3; ++axis) {
        jump[axis] = period[axis] > 0 ? period[axis] * std::round(move[axis] / period[axis]) : 0;
    }
    return jump;
}

} // namespace

Target::Target(const Model& model, ObjectIndex object)
    : object_(object), centre_(model.scene->objects[object].vector("position")),
      hits_(model.scene->objects[object].value("state")["hits"].number()),
      timeInside_(model.scene->objects[object].value("state")["time_inside"].number()) {
    const Object& target = model.scene->objects[object];
    const Environment& environment = model.environment;
    period_ = environment.periodic ? environment.bounds->size() : Vec3(0);
    if (environment.planar) {
        centre_.z = period_.z = 0;
    }
    for (BodyIndex i = 0; i < model.bodies.size(); ++i) {
        const Body& body = model.bodies[i];
        if (target.has("body") ? model.idOf(body.object) == target.text("body") : !body.fixed) {
            watched_.push_back({.body = i,
                                .reach = target.number("radius") + body.radius,
                                .offset = model.start[i].position - centre_});
        }
    }
}

void Target::observe(std::span<const BodyState> states, double step) {
    for (Watched& watched : watched_) {
        const Vec3 offset = states[watched.body].position - centre_;
        const Vec3 jump = jumpIn(offset - watched.offset, period_);
        std::optional<Interval> passage = passageWithin(watched.offset, offset - jump, watched.reach);
        if (!passage && jump != Vec3(0)) {
            passage = passageWithin(watched.offset + jump, offset, watched.reach);
        }
        if (passage) {
            hits_ += watched.touches() ? 0 : 1;
            timeInside_ += (passage->high - passage->low) * step;
        }
        watched.offset = offset;
    }
}

void Target::saveState(Object& object) const {
    object.set("state", Value::Map{{"hits", hits_}, {"time_inside", timeInside_}});
}

double Target::inside() const {
    return static_cast<double>(std::ranges::count_if(watched_, &Watched::touches));
}

} // namespace joule
