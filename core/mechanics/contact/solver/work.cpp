#include "core/mechanics/contact/solver/work.h"

#include <algorithm>

namespace joule::contact {

void bookWork(const System& system, const Group& group, const Row& total, std::span<const Motion> means) {
    const double work = total.speed(means[group.a], means[group.b]);
    system.bodies[group.a == 0 ? group.b : group.a]->heat -= work / 2;
    system.bodies[group.b == 0 ? group.a : group.b]->heat -= work / 2;
}

void bookLink(const System& system, const Group& group, const LinkRows& rows, std::span<const Motion> means,
              Link& link) {
    for (std::uint32_t i = 0; i < rows.count; ++i) {
        const Row& row = system.rows[group.first + i];
        const double work = row.impulse * row.speed(means[group.a], means[group.b]);
        if (rows.items[i].role == LinkRow::Role::Motor) {
            link.supplied += work;
        } else if (rows.items[i].role != LinkRow::Role::Hold) {
            system.bodies[std::max(group.a, group.b)]->heat -= work;
        }
    }
}

} // namespace joule::contact
