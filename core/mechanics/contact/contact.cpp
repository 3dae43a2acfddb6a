#include "core/mechanics/contact/contact.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// The mean radius of a patch under even pressure, over the root mean square radius of its corners: 1/2 for
/// an edge, 0.541 for a square, 0.46 for an even triangle and 2/3 for a disc.
double meanRadiusShare(const Contact& contact, double squaredRadius) {
    if (contact.count < 3) {
        return 0.5;
    }
    const auto arm = [&](std::size_t i) {
        return contact.items[std::min<std::size_t>(i, contact.count - 1)].arm;
    };
    const auto twiceArea = [&](std::size_t i, std::size_t j, std::size_t k) {
        return std::abs(glm::dot(contact.normal, glm::cross(arm(i) - arm(0), arm(j) - arm(k))));
    };
    const double area = std::max({twiceArea(2, 1, 3), twiceArea(1, 2, 3), twiceArea(3, 1, 2)}) / 2;
    const double fullness = std::min(area / ((contact.count == 3 ? 1.3 : 2) * squaredRadius), 1.0);
    const double full = contact.isDisc ? 2.0 / 3 : contact.count == 3 ? 0.46 : 0.541;
    return 0.5 + (full - 0.5) * fullness * std::sqrt(fullness);
}

} // namespace

double Contact::workOf(const Traction& given, const Twist& motion) const {
    double sum = glm::dot(given.friction, motion.at(centre)) +
                 glm::dot(given.twist * normal + given.rolling, motion.angular);
    for (std::size_t i = 0; i < count; ++i) {
        sum += given.normal[i] * rateAt(items[i], motion);
    }
    return sum;
}

void Contact::renew(const Touch& touch) {
    const auto fresh = touch.manifold.points();
    const double alikeness = fresh.empty() || count == 0 ? 0 : glm::dot(touch.manifold.normal, normal);
    bool stays = alikeness > sameNormal && fresh.size() == count;
    for (std::size_t i = 0; stays && count > 1 && i < count; ++i) {
        stays = lengthSquared(fresh[i].arm - items[i].arm) < square(0.03 * size);
    }
    if (!(alikeness > 0.8)) {
        force = impulses = {};
        pointFriction = {};
        shares = {};
        startSlip = Vec3(unknown);
        midSlip = Vec3(unknown);
        lastSlipCurvature = slipCurvature = Vec3(0);
        loaded = pushes = strikes = counts = false;
        work = 0;
        startDepth = count == 0 ? 0 : startDepth;
        std::fill_n(items.begin(), fresh.size(), Point{.midRate = unknown});
    } else if (!stays) {
        std::array<Point, 4> heirs;
        heirs.fill({.midRate = unknown});
        std::array<double, 4> claims{infinity, infinity, infinity, infinity};
        const std::array<double, 4> forces = std::exchange(force.normal, {});
        const std::array<double, 4> firsts = std::exchange(impulses.normal, {});
        const std::array<double, 4> oldShares = std::exchange(shares, {});
        const std::array<glm::vec3, 4> frictions = std::exchange(pointFriction, {});
        for (std::size_t old = 0; old < count; ++old) {
            const auto distance = [&](const auto& point) {
                return lengthSquared(point.arm - items[old].arm);
            };
            const auto heir =
                static_cast<std::size_t>(std::ranges::min_element(fresh, {}, distance) - fresh.begin());
            force.normal[heir] += forces[old];
            impulses.normal[heir] += firsts[old];
            shares[heir] += count == 1 ? 1 : oldShares[old];
            pointFriction[heir] += frictions[old];
            if (distance(fresh[heir]) < claims[heir]) {
                claims[heir] = distance(fresh[heir]);
                heirs[heir] = items[old];
                heirs[heir].midRate = alikeness > sameNormal ? items[old].midRate : unknown;
            }
        }
        items = heirs;
    }
    count = static_cast<std::uint32_t>(fresh.size());
    normal = touch.manifold.normal;
    isDisc = touch.manifold.isDisc;
    offset = touch.offset;
    smallestGap = touch.manifold.smallestGap();
    for (std::size_t i = 0; i < count; ++i) {
        items[i].arm = fresh[i].arm;
        items[i].gap = fresh[i].gap;
    }
}

Vec3 Contact::spread(const std::array<double, 4>& loads) {
    // Where a contact sticks, the place of its friction matters little, and moving it would undo the forces
    // that a structure has found.
    const double share = 1 / (loads[0] + loads[1] + (count > 2 ? loads[2] : 0) + (count > 3 ? loads[3] : 0));
    const auto momentsOf = [this](const std::array<double, 4>& weights, double scale) {
        std::pair<Vec3, double> moments(Vec3(0), 0);
        for (std::size_t i = 1; i < count; ++i) {
            const Vec3 fromFirst = items[i].arm - items[0].arm;
            moments.first += weights[i] * scale * fromFirst;
            moments.second += weights[i] * scale * lengthSquared(fromFirst);
        }
        moments.second -= lengthSquared(moments.first);
        return moments;
    };
    auto moments = momentsOf(loads, share);
    const auto kept = momentsOf(shares, 1);
    if (!slides &&
        lengthSquared(kept.first - moments.first) < stickyCentre * std::min(kept.second, moments.second)) {
        moments = kept;
    } else {
        for (Traction* traction : {&force, &impulses}) {
            traction->twist += glm::dot(normal, glm::cross(kept.first - moments.first, traction->friction));
        }
        std::ranges::transform(loads, shares.begin(), [share](double load) { return load * share; });
    }
    centre += moments.first;
    // Never zero, so that a twist which has been applied can be taken back.
    const double squared = std::max(moments.second, square(1e-6 * size));
    radius = std::sqrt(squared) * meanRadiusShare(*this, squared);
    return moments.first - kept.first;
}

} // namespace joule::contact
