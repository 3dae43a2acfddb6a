#include "core/mechanics/contact/readings.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule::contact {
namespace {

bool touches(const Contact& contact, const Point& point) {
    return point.force > 0 || point.gap <= 1e-6 * contact.size;
}

/// Four points can share one force and torque in many ways; this gives the most even.
std::array<double, Manifold::mostPoints> evenForces(const Manifold& manifold) {
    std::array<double, Manifold::mostPoints> forces{};
    std::ranges::transform(manifold.points(), forces.begin(), &Point::force);
    if (manifold.count < 4) {
        return forces;
    }
    // Weighting each point by the signed area of the other three gives no force and no torque.
    std::array<double, 4> idle{};
    Interval allowed{.low = -infinity, .high = infinity};
    double along = 0;
    double norm = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto arm = [&](std::size_t next) { return manifold.items[(i + next) % 4].arm; };
        idle[i] =
            glm::dot(glm::cross(arm(2) - arm(1), arm(3) - arm(1)), manifold.normal) * (i % 2 == 0 ? 1 : -1);
        along += idle[i] * forces[i];
        norm += square(idle[i]);
        allowed.low = idle[i] > 0 ? std::max(allowed.low, -forces[i] / idle[i]) : allowed.low;
        allowed.high = idle[i] < 0 ? std::min(allowed.high, -forces[i] / idle[i]) : allowed.high;
    }
    for (std::size_t i = 0; norm > 0 && i < 4; ++i) {
        forces[i] += std::clamp(-along / norm, allowed.low, allowed.high) * idle[i];
    }
    return forces;
}

} // namespace

double deepestOverlap(const Stage& stage) {
    double deepest = 0;
    Manifold now;
    for (const Contact& contact : stage.contacts.all()) {
        if (contact.manifold.count > 0) {
            collideAt(stage.contacts.pairing(contact.a, contact.b, 0), 0, now);
            deepest = std::max(deepest, -now.smallestGap());
        }
    }
    return deepest;
}

double countPoints(const Stage& stage) {
    std::ptrdiff_t count = 0;
    for (const Contact& contact : stage.contacts.all()) {
        count += std::ranges::count_if(contact.manifold.points(),
                                       [&](const Point& p) { return touches(contact, p); });
    }
    return static_cast<double>(count);
}

void listPoints(const Stage& stage, std::vector<ContactPoint>& points) {
    for (const Contact& contact : stage.contacts.all()) {
        const Manifold& manifold = contact.manifold;
        const double pressed = contact.normalForce();
        const auto forces = evenForces(manifold);
        for (std::size_t i = 0; i < manifold.count; ++i) {
            if (touches(contact, manifold.items[i])) {
                points.push_back({.position = stage.solids[contact.b].pose.position + manifold.items[i].arm,
                                  .force = pressed > 0 ? contact.force * (forces[i] / pressed) : Vec3(0)});
            }
        }
    }
}

EngineReport describe(const Stage& stage, int crowdSubsteps) {
    const Settings& settings = stage.settings;
    const bool classic = settings.scheme != Scheme::Auto;
    const auto word = [](bool flag) { return std::string(flag ? "true" : "false"); };
    EngineReport report{.method = classic ? "contact, " + stage.model.scene->solver().text("contact_scheme")
                                          : "contact",
                        .settings = {{"substeps", std::to_string(settings.substeps)},
                                     {"iterations", std::to_string(settings.iterations)},
                                     {"sleep", word(settings.sleep)}}};
    if (classic) {
        report.settings.emplace_back("warm_start", word(settings.warmStart));
        report.settings.emplace_back("refresh_baumgarte", word(settings.refreshBaumgarte));
    } else {
        report.settings.emplace_back("substeps in large piles", std::to_string(crowdSubsteps));
        if (!settings.warmStart || settings.refreshBaumgarte) {
            report.warnings.emplace_back("solver.warm_start and solver.refresh_baumgarte are ignored: they "
                                         "belong to the classic values of solver.contact_scheme");
        }
    }
    const auto stiff =
        std::ranges::find_if(stage.links, [](const Link& link) { return link.spring != nullptr; });
    if (stiff != stage.links.end()) {
        report.warnings.push_back(fmt::format("{} is too stiff for dt, so its vibration is damped; a smaller "
                                              "dt or more solver.substeps would follow it",
                                              stage.model.idOf(stiff->spring->object)));
    }
    return report;
}

} // namespace joule::contact
