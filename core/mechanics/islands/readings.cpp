#include "core/mechanics/islands/readings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace joule::islands {
namespace {

using contact::Contact;

/// Null unless `ode` has the island.
SmoothIsland* smoothOf(const Stepping& stepping, const Island* island) {
    return island == nullptr ? nullptr : stepping.recordOf(*island).smooth.get();
}

template <class Visit>
void forEachContact(const Stepping& stepping, const Visit& visit) {
    for (const Pair& pair : stepping.pairs()) {
        if (pair.contact) {
            visit(pair, *pair.contact);
        }
    }
}

Vec3 measureVector(Method& method, Measure x, BodyIndex body) {
    const auto part = [&](int axis) {
        return method.measure(static_cast<Measure>(static_cast<int>(x) + axis), body).value_or(0);
    };
    return {part(0), part(1), part(2)};
}

/// Four points can share one force and torque in many ways; this gives the most even.
std::array<double, 4> evenForces(const Contact& contact) {
    std::array<double, 4> forces = contact.force.normal;
    if (contact.count < 4) {
        return forces;
    }
    // Weighting each point by the signed area of the other three gives no force and no torque.
    std::array<double, 4> idle{};
    Interval allowed{.low = -infinity, .high = infinity};
    double along = 0;
    double norm = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto arm = [&](std::size_t next) { return contact.items[(i + next) % 4].arm; };
        idle[i] =
            glm::dot(glm::cross(arm(2) - arm(1), arm(3) - arm(1)), contact.normal) * (i % 2 == 0 ? 1 : -1);
        along += idle[i] * forces[i];
        norm += square(idle[i]);
        allowed.low = idle[i] > 0 ? std::max(allowed.low, -forces[i] / idle[i]) : allowed.low;
        allowed.high = idle[i] < 0 ? std::min(allowed.high, -forces[i] / idle[i]) : allowed.high;
    }
    const bool isFlat = std::ranges::all_of(
        contact.points(), [&](const auto& point) { return point.gap < 1e-4 * contact.size; });
    for (std::size_t i = 0; isFlat && norm > 0 && i < 4; ++i) {
        forces[i] += std::clamp(-along / norm, allowed.low, allowed.high) * idle[i];
    }
    return forces;
}

/// `ode: bob, knot`, or for many `contact: 40 bodies in 3 islands`.
std::string describeShare(const Stepping& stepping, std::string_view method,
                          std::span<const BodyIndex> bodies, std::size_t islands) {
    if (bodies.size() > 4) {
        return fmt::format("{}: {} bodies{}", method, bodies.size(),
                           islands > 1 ? fmt::format(" in {} islands", islands) : "");
    }
    std::vector<std::string> names;
    std::ranges::transform(bodies, std::back_inserter(names),
                           [&](BodyIndex body) { return stepping.stage().model.nameOf(body); });
    return fmt::format("{}: {}", method, fmt::join(names, ", "));
}

EngineReport contactReport(const Stepping& stepping) {
    const Stage& stage = stepping.stage();
    const contact::Settings& settings = stage.settings;
    const auto word = [](bool flag) { return std::string(flag ? "true" : "false"); };
    EngineReport report{.method = "contact",
                        .settings = {{"substeps", std::to_string(settings.substeps)},
                                     {"iterations", std::to_string(settings.iterations)},
                                     {"sleep", word(settings.sleep)}}};
    if (settings.scheme != contact::Scheme::Auto) {
        report.method += ", " + stage.model.scene->solver().text("contact_scheme");
        report.settings.emplace_back("warm_start", word(settings.warmStart));
        report.settings.emplace_back("refresh_baumgarte", word(settings.refreshBaumgarte));
    } else if (!settings.warmStart || settings.refreshBaumgarte) {
        report.warnings.emplace_back("solver.warm_start and solver.refresh_baumgarte are ignored: they "
                                     "belong to the classic values of solver.contact_scheme");
    }
    if (stage.links.size() > stage.model.links.size()) {
        report.warnings.push_back(
            fmt::format("{} is too stiff for dt, so its vibration is damped; a smaller dt or more "
                        "solver.substeps would follow it",
                        stage.model.idOf(stage.links[stage.model.links.size()].spring->object)));
    }
    return report;
}

} // namespace

std::vector<ContactForces> sumContactForces(const Stepping& stepping) {
    const Model& model = stepping.stage().model;
    const Vec3 up =
        model.environment.gravity == Vec3(0) ? Vec3(0) : -glm::normalize(model.environment.gravity);
    std::vector<ContactForces> sums(stepping.stage().solids.size());
    forEachContact(stepping, [&](const Pair& pair, const Contact& contact) {
        for (const auto& [solid, sign] : {std::pair(pair.a, -1.0), std::pair(pair.b, 1.0)}) {
            sums[solid].normal += sign * contact.meanNormal;
            sums[solid].friction += sign * contact.meanFriction;
            sums[solid].support +=
                std::max(sign * glm::dot(contact.meanNormal + contact.meanFriction, up), 0.0);
        }
    });
    for (const Island& island : stepping.islands()) {
        const SmoothIsland* smooth = smoothOf(stepping, &island);
        for (BodyIndex i = 0; smooth != nullptr && i < smooth->excerpt().selection().bodies.size(); ++i) {
            ContactForces& sum = sums[smooth->excerpt().selection().bodies[i]];
            sum.normal += measureVector(smooth->method(), Measure::ContactForceX, i);
            sum.support += smooth->method().measure(Measure::ContactSupport, i).value_or(0);
        }
    }
    return sums;
}

double deepestOverlap(const Stepping& stepping) {
    double deepest = 0;
    for (const Pair& pair : stepping.pairs()) {
        if (!(pair.hasPoints && pair.isBuried)) {
            const double noise = contact::noiseAt(stepping.stage().solids[pair.b].state.position, 0);
            deepest = std::max(deepest, -stepping.stage().touchOf(pair, 0).manifold.smallestGap() - noise);
        }
    }
    return deepest;
}

void listPoints(const Stepping& stepping, std::vector<ContactPoint>& points) {
    const Stage& stage = stepping.stage();
    forEachContact(stepping, [&](const Pair& pair, const Contact& contact) {
        const Solid& a = stage.solids[pair.a];
        const double pressed = contact.force.pressed();
        const std::array<double, 4> forces = evenForces(contact);
        for (std::size_t i = 0; i < contact.count && !pair.isBuried; ++i) {
            if (forces[i] > 0 || contact.items[i].gap <= 1e-6 * contact.size) {
                points.push_back(
                    {.position = stage.solids[pair.b].state.position + contact.items[i].arm,
                     .force = pressed > 0 ? forces[i] * (contact.normal + contact.force.friction / pressed)
                                          : Vec3(0),
                     .normal = contact.normal,
                     .body = pair.b,
                     .otherBody = a.body != nullptr ? pair.a : noBody,
                     .otherObject = a.body != nullptr ? a.body->object
                                    : a.isWall
                                        ? ~ObjectIndex{0}
                                        : stage.planes[pair.a - stage.model.bodies.size() - 1].object});
            }
        }
    });
}

LinkLoad loadOf(const Stepping& stepping, std::size_t link) {
    const Stage& stage = stepping.stage();
    const contact::LinkData& data = stage.links[link];
    for (const SolidIndex end : data.solids) {
        if (const SmoothIsland* smooth = smoothOf(stepping, stepping.islandOf(end))) {
            const std::vector<std::uint32_t>& own = smooth->excerpt().selection().links;
            return smooth->method()
                .linkLoad(static_cast<std::size_t>(std::ranges::lower_bound(own, link) - own.begin()))
                .value();
        }
    }
    std::array<ConstraintRow, Constraint::mostRows> rows;
    data.constraint->fill(stage.endsOf(data), data.state, false, rows);
    return data.constraint->load(rows, data.forces, data.ends);
}

Vec3 accelerationOf(const Stepping& stepping, BodyIndex body) {
    const Island* island = stepping.islandOf(body);
    if (const SmoothIsland* smooth = smoothOf(stepping, island)) {
        return measureVector(smooth->method(), Measure::AccelerationX, smooth->excerpt().placeOf(body));
    }
    const bool flies = island != nullptr && stepping.recordOf(*island).method == SolvedBy::Ode;
    return flies ? stepping.stage().model.environment.gravity
                 : stepping.stage().solids[body].meanAcceleration;
}

void annotate(const Stepping& stepping, Frame& frame) {
    for (BodyIndex body = 0; body < frame.bodies.size(); ++body) {
        const Island* island = stepping.islandOf(body);
        if (stepping.stage().solids[body].moves) {
            frame.bodies[body].method =
                island == nullptr ? SolvedBy::Contact : stepping.recordOf(*island).method;
            frame.bodies[body].island =
                static_cast<std::uint16_t>(island == nullptr ? 0 : island->bodies[0] + 1);
        }
    }
    for (const Island& island : stepping.islands()) {
        if (const std::vector<float>& own = stepping.recordOf(island).residuals;
            own.size() > frame.residuals.size()) {
            frame.residuals = own;
        }
    }
}

EngineReport reportOf(const Stepping& stepping) {
    const Stage& stage = stepping.stage();
    std::array<std::vector<BodyIndex>, 2> bodies; // of ode, and of contact
    std::array<std::size_t, 2> islands{};
    const SmoothIsland* largest = nullptr;
    for (BodyIndex body = 0; body < stage.model.bodies.size(); ++body) {
        const Island* island = stepping.islandOf(body);
        const std::size_t share =
            island != nullptr && stepping.recordOf(*island).method == SolvedBy::Ode ? 0 : 1;
        if (stage.solids[body].moves) {
            bodies[share].push_back(body);
            islands[share] += island != nullptr && island->bodies[0] == body ? 1U : 0U;
        }
        if (const SmoothIsland* smooth = smoothOf(stepping, island);
            smooth != nullptr && (largest == nullptr || smooth->excerpt().world.states.size() >
                                                            largest->excerpt().world.states.size())) {
            largest = smooth;
        }
    }
    const EngineReport smooth =
        largest != nullptr ? largest->method().report() : EngineReport{.method = "ode, adaptive"};
    EngineReport report = bodies[1].empty() && stepping.usesOde() ? smooth : contactReport(stepping);
    report.reason =
        bodies[1].empty() ? "the motion is smooth, but for bounces"
        : stepping.reason().empty()
            ? "so many bodies, links or springs together would be slow in ode, unless solver.tolerance is set"
            : stepping.reason();
    if (!bodies[0].empty() && !bodies[1].empty()) {
        report.method = smooth.method + " and " + report.method;
        report.islands = {describeShare(stepping, "ode", bodies[0], islands[0]),
                          describeShare(stepping, "contact", bodies[1], islands[1])};
        std::ranges::copy(smooth.warnings, std::back_inserter(report.warnings));
    }
    if (!stepping.odeChoices().isExact() && !bodies[1].empty()) {
        report.warnings.push_back(
            fmt::format("solver.integrator is ignored for {}: it belongs to the ode method ({})",
                        describeShare(stepping, "contact", bodies[1], 1).substr(9), report.reason));
    }
    return report;
}

} // namespace joule::islands
