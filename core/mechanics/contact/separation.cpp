#include "core/mechanics/contact/separation.h"

#include "core/mechanics/contact/constants.h"

#include <algorithm>

namespace joule::contact {
namespace {

/// Of a link's row, the error that is to be undone; for an open stop, the room that it has.
std::optional<double> errorOf(Workspace& work, const LinkData& link, std::size_t row) {
    const RowRole role = link.types()[row].role;
    const ConstraintRow& own = work.rowsOf(link)[row];
    if (link.spring != nullptr || !own.acts || (role != RowRole::Hold && role != RowRole::Stop)) {
        return std::nullopt;
    }
    return own.error * link.scaleOf(row);
}

/// The largest fault that is beyond the slop, m.
double worstFault(Workspace& work, bool linksOnly) {
    double worst = 0;
    const auto judge = [&](double fault, double size, SolidIndex solid) {
        const double slop = work.tolerances.slop * size + noiseAt(work.solid(solid).state.position, 0);
        worst = fault > slop ? std::max(worst, std::min(fault, largestPush * size)) : worst;
    };
    for (std::size_t i = 0; !linksOnly && i < work.touching.size(); ++i) {
        const Contact& contact = work.fetch<64>(work.touching, i);
        if (-contact.smallestGap > work.tolerances.slop * contact.size) {
            judge(-contact.smallestGap, contact.size, contact.b);
        }
    }
    for (const LinkData* link : work.links) {
        for (std::size_t i = 0; i < link->types().size(); ++i) {
            const double error = errorOf(work, *link, i).value_or(0);
            judge(link->types()[i].role == RowRole::Hold ? std::abs(error) : -error, link->size,
                  link->solids[0]);
        }
    }
    return worst;
}

} // namespace

bool separate(Workspace& work, bool linksOnly) {
    const double worst = worstFault(work, linksOnly);
    if (worst == 0) {
        return false;
    }
    // The displacements are solved for as velocities that last for a step.
    const double dt = work.dt();
    work.beginSystem(work.island->bodies, 0);
    std::ranges::fill(work.solver.bodies.velocities, Six{});
    work.putContacts(work.touching, [&](const Contact& contact, auto most) {
        Patch patch = contact.patch(most);
        patch.friction = {};
        patch.rolling = 0;
        for (std::size_t i = 0; i < contact.countUpTo(most); ++i) {
            patch.biases[i] =
                std::max(contact.items[i].gap, linksOnly ? 0 : -largestPush * contact.size) / dt;
        }
        return patch;
    });
    for (const LinkData* link : work.links) {
        const std::span<SolverRow> rows = work.addLink(*link, 0);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double most = largestPush * link->size;
            const bool isStop = link->types()[i].role == RowRole::Stop;
            rows[i].bias =
                std::clamp(errorOf(work, *link, i).value_or(0), -most, isStop ? infinity : most) / dt;
            rows[i].friction = 0;
        }
    }
    work.solver.warmStart(work.reuse);
    const double enough = worst / dt * std::clamp(3 * work.tolerances.relative, 0.01, 0.1);
    work.solver.solve({.tolerance = enough, .aim = enough, .rounds = 3, .effort = work.links.empty() ? 1 : 2},
                      work.credit, work.stage->world);

    // Where a body is wedged, what the rows ask for cannot be had, and they are not followed far.
    double excess = 1;
    for (std::size_t i = 0; i < work.size(); ++i) {
        const Twist move = work.solver.velocity(work.body(i).slot) * dt;
        excess = std::max(
            {excess, glm::length(move.angular) / largestPush, glm::length(move.linear) / (100 * worst)});
    }
    for (std::size_t i = 0; i < work.size(); ++i) {
        Solid& solid = work.body(i);
        const Twist move = work.solver.velocity(solid.slot) * (dt / excess);
        solid.displace(move);
        work.drift -= linksOnly ? 0 : solid.load.dot(move);
        solid.still = solid.still && solid.squaredSpeedOf(move) == 0;
    }
    work.fillLinks();
    work.reuse = std::min(work.reuse, Solver::Reuse::Nothing);
    return true;
}

} // namespace joule::contact
