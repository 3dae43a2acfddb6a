#include "core/mechanics/events/solid.h"

#include <glm/common.hpp>

#include <array>

namespace joule::events {
namespace {

/// p + v·t + ½·a·t²
struct Path {
    Vec3 p;
    Vec3 v;
    Vec3 a;

    Vec3 position(double t) const { return p + (v + a * (t / 2)) * t; }
    Vec3 velocity(double t) const { return v + a * t; }
};

/// Times that cut 0 to an end into pieces, in order.
class Cuts {
public:
    explicit Cuts(double end) : times_{0, end} {}

    std::size_t pieces() const { return count_ - 1; }
    Interval piece(std::size_t index) const { return {.low = times_[index], .high = times_[index + 1]}; }

    void add(double time) {
        if (!(time > 0 && time < times_[count_ - 1])) {
            return;
        }
        std::size_t place = count_++;
        for (; times_[place - 1] > time; --place) {
            times_[place] = times_[place - 1];
        }
        times_[place] = time;
    }

    /// Of c + b·t + a·t².
    void addRoots(double c, double b, double a) {
        const double discriminant = b * b - 4 * a * c;
        if (discriminant >= 0) {
            const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
            add(q / a);
            add(c / q);
        }
    }

private:
    std::array<double, 14> times_;
    std::size_t count_ = 2;
};

/// The zero of a function that changes sign once within the span: Newton's method, with bisection
/// wherever that would leave it. The function gives its value and its slope.
template <class Function>
double zeroWithin(Interval span, bool falls, Function function) {
    double t = (span.low + span.high) / 2;
    for (int round = 0; round < 200; ++round) {
        const auto [value, slope] = function(t);
        ((value > 0) == falls ? span.low : span.high) = t;
        const double next = t - value / slope;
        if (std::abs(next - t) <= 4e-16 * t || span.high - span.low <= 4e-16 * t) {
            break;
        }
        t = next > span.low && next < span.high ? next : (span.low + span.high) / 2;
    }
    return t;
}

/// When |path| first falls to `reach`. That is a quartic: the zeros of its second derivative bracket its
/// turning points, and those bracket its own zeros.
double timeToSphere(const Path& path, double reach, double horizon) {
    if (path.a == Vec3(0)) {
        return timeToMeet({.position = path.p, .velocity = path.v}, {.radius = reach});
    }
    const auto approach = [&](double t) {
        const Vec3 p = path.position(t);
        const Vec3 v = path.velocity(t);
        return std::pair(glm::dot(p, v), lengthSquared(v) + glm::dot(p, path.a));
    };
    Cuts bends(horizon);
    bends.addRoots(approach(0).second, 3 * glm::dot(path.v, path.a), 1.5 * lengthSquared(path.a));
    Cuts turns(horizon);
    for (std::size_t index = 0; index < bends.pieces(); ++index) {
        const Interval span = bends.piece(index);
        const bool recedes = approach(span.low).first > 0;
        if (recedes != (approach(span.high).first > 0)) {
            turns.add(zeroWithin(span, recedes, approach));
        }
    }
    const auto excess = [&](double t) {
        return std::pair(lengthSquared(path.position(t)) - square(reach), 2 * approach(t).first);
    };
    for (std::size_t index = 0; index < turns.pieces(); ++index) {
        const Interval span = turns.piece(index);
        const double before = excess(span.low).first;
        // A graze within round-off is no impact.
        if (excess(span.high).first < std::min(before, 0.0) - 1e-14 * square(reach)) {
            return before <= 0 ? span.low : zeroWithin(span, true, excess);
        }
    }
    return infinity;
}

glm::length_t largestAxis(const Vec3& v) {
    if (v.x >= v.y && v.x >= v.z) {
        return 0;
    }
    return v.y >= v.z ? 1 : 2;
}

Vec3 signsOf(const Vec3& v) {
    return {std::copysign(1.0, v.x), std::copysign(1.0, v.y), std::copysign(1.0, v.z)};
}

/// In the box's frame. Between crossings of the faces' planes the nearest feature stays the same: a face,
/// an edge or a corner.
double timeToBox(const Path& path, const Vec3& half, double radius, double horizon) {
    Cuts cuts(horizon);
    for (int axis = 0; axis < 3; ++axis) {
        cuts.addRoots(path.p[axis] - half[axis], path.v[axis], path.a[axis] / 2);
        cuts.addRoots(path.p[axis] + half[axis], path.v[axis], path.a[axis] / 2);
    }
    for (std::size_t index = 0; index < cuts.pieces(); ++index) {
        const auto [from, to] = cuts.piece(index);
        const Vec3 start = path.position(from);
        const Vec3 middle = path.position((from + to) / 2);
        const Vec3 outside = glm::step(half, glm::abs(middle));
        const double planesPassed = outside.x + outside.y + outside.z;
        double time = infinity;
        if (planesPassed <= 1) {
            const Vec3& guide = planesPassed == 0 ? start : middle;
            const glm::length_t axis = largestAxis(glm::abs(guide) - half);
            const double sign = std::copysign(1.0, guide[axis]);
            time = timeToClose(sign * start[axis] - half[axis] - radius, sign * path.velocity(from)[axis],
                               sign * path.a[axis]);
        } else if (radius > 0) {
            const Path relative{.p = (start - signsOf(middle) * half) * outside,
                                .v = path.velocity(from) * outside,
                                .a = path.a * outside};
            time = timeToSphere(relative, radius, to - from);
        }
        if (from + time <= to) {
            return from + time;
        }
    }
    return infinity;
}

/// By when the path has left a sphere about the origin for good; zero if it stands still.
double timeToLeave(const Path& path, double reach) {
    const Vec3& direction = path.a != Vec3(0) ? path.a : path.v;
    if (direction == Vec3(0)) {
        return 0;
    }
    const Vec3 back = -glm::normalize(direction);
    return timeToClose(glm::dot(path.p, back) + 2 * reach, glm::dot(path.v, back), glm::dot(path.a, back));
}

/// Whether the box around the path so far misses a box about the origin.
bool staysClear(const Path& path, const Vec3& half, double horizon) {
    const Vec3 end = path.position(horizon);
    const Vec3 sag = glm::abs(path.a) * (square(horizon) / 8);
    const Vec3 gap = glm::max(glm::min(path.p, end), -glm::max(path.p, end)) - sag - half;
    return std::max({gap.x, gap.y, gap.z}) > 0;
}

} // namespace

Solid::Solid(const Body& body, const BodyState& state)
    : centre_(state.position), radius_(body.radius), isBox_(body.shape == Shape::Box),
      halfSize_(body.halfSize), toWorld_(glm::mat3_cast(state.rotation)) {}

Region Solid::bounds() const {
    const Mat3 spread(glm::abs(toWorld_[0]), glm::abs(toWorld_[1]), glm::abs(toWorld_[2]));
    return Region::around(centre_, 2.0 * (isBox_ ? spread * halfSize_ : Vec3(radius_)));
}

SurfaceDistance Solid::distanceTo(const Vec3& point) const {
    const Vec3 offset = point - centre_;
    if (!isBox_) {
        const double length = glm::length(offset);
        return {.distance = length - radius_, .normal = length > 0 ? offset / length : Vec3(0, 1, 0)};
    }
    const Vec3 local = offset * toWorld_;
    const Vec3 excess = glm::abs(local) - halfSize_;
    const Vec3 beyond = glm::max(excess, 0.0) * signsOf(local);
    if (const double length = glm::length(beyond); length > 0) {
        return {.distance = length, .normal = toWorld_ * (beyond / length)};
    }
    const glm::length_t axis = largestAxis(excess);
    return {.distance = excess[axis], .normal = toWorld_[axis] * std::copysign(1.0, local[axis])};
}

double Solid::timeToHit(const Flight& ball, const Vec3& gravity, double horizon) const {
    Path path{.p = ball.position - centre_, .v = ball.velocity, .a = gravity};
    const double reach = radius_ + ball.radius;
    if (reach == 0) {
        return infinity;
    }
    // Looking a little further finds an impact that lies right at the horizon.
    horizon = std::min(horizon * 1.01, timeToLeave(path, reach));
    if (!isBox_) {
        return staysClear(path, Vec3(reach), horizon) ? infinity : timeToSphere(path, reach, horizon);
    }
    path = {.p = path.p * toWorld_, .v = path.v * toWorld_, .a = path.a * toWorld_};
    return staysClear(path, halfSize_ + ball.radius, horizon)
               ? infinity
               : timeToBox(path, halfSize_, ball.radius, horizon);
}

} // namespace joule::events
