#include "core/mechanics/contact/crowd/packing.h"

#include <algorithm>

namespace joule::contact::crowd {
namespace {

/// The gap of a point that a manifold does not have.
constexpr float absent = 1e9F;
/// In sizes: a deeper overlap pushes no harder than this one.
constexpr double deepest = 0.25;

void put(Lane3& values, std::size_t lane, const Vec3& value) {
    values[0][lane] = static_cast<float>(value.x);
    values[1][lane] = static_cast<float>(value.y);
    values[2][lane] = static_cast<float>(value.z);
}

Vec3 take(const Lane3& values, std::size_t lane) {
    return {values[0][lane], values[1][lane], values[2][lane]};
}

} // namespace

Give Give::of(const Solid& solid, const Units& units) {
    const glm::mat3 m(solid.inverseInertia * (units.mass * square(units.length)));
    return {.mass = static_cast<float>(solid.inverseMass * units.mass),
            .inertia = {m[0][0], m[0][1], m[0][2], m[1][1], m[1][2], m[2][2]}};
}

template <std::size_t Points>
void Packing::pack(Contact* const* contacts, Batch<Points>& batch) const {
    const double perLength = 1 / units.length;
    const double perForce = substep / units.impulse();
    if (contacts[lanes - 1] == nullptr) {
        batch = {};
        batch.a.fill(fixedPlace);
        batch.b.fill(fixedPlace);
    }
    batch.total = {};
    for (std::size_t lane = 0; lane < lanes && contacts[lane] != nullptr; ++lane) {
        const Contact& contact = *contacts[lane];
        const Manifold& manifold = contact.manifold;
        const std::uint32_t a = batch.a[lane] = placeOf[contact.a] == none ? fixedPlace : placeOf[contact.a];
        const std::uint32_t b = batch.b[lane] = placeOf[contact.b] == none ? fixedPlace : placeOf[contact.b];
        batch.inverseMassA[lane] = gives[a].mass;
        batch.inverseMassB[lane] = gives[b].mass;
#pragma GCC unroll 6
        for (std::size_t i = 0; i < 6; ++i) {
            batch.inverseInertiaA[i][lane] = gives[a].inertia[i];
            batch.inverseInertiaB[i][lane] = gives[b].inertia[i];
        }

        Vec3 centre = manifold.items[0].arm;
        double radius = 0;
        if constexpr (Points > 1) {
            contact.findPatch(centre, radius);
        }
        const Vec3 tangent = tangentOf(manifold.normal);
        const Vec3 across = glm::cross(manifold.normal, tangent);
        put(batch.normal, lane, manifold.normal);
        put(batch.tangent, lane, tangent);
        put(batch.armA, lane, a == fixedPlace ? Vec3(0) : (centre + manifold.offset) * perLength);
        put(batch.armB, lane, centre * perLength);
        batch.friction[lane] = static_cast<float>(contact.friction);
        batch.slide[0][lane] = static_cast<float>(glm::dot(contact.frictionForce, tangent) * perForce);
        batch.slide[1][lane] = static_cast<float>(glm::dot(contact.frictionForce, across) * perForce);

        for (std::size_t i = 0; i < Points; ++i) {
            const bool there = i < manifold.count;
            const Point& point = manifold.items[there ? i : 0];
            // A body that was set back after a bounce has negative room, but is on its way out.
            const double gap =
                std::max(point.room, 0.0) + std::clamp(point.gap, -deepest * contact.size, 0.0);
            BatchPoint& packed = batch.points[i];
            packed.gap[lane] = packed.startGap[lane] = there ? static_cast<float>(gap * perLength) : absent;
            packed.impulse[lane] = there ? static_cast<float>(point.force * perForce) : 0;
            if constexpr (Points > 1) {
                batch.patch.x[i][lane] =
                    static_cast<float>(glm::dot(point.arm - centre, tangent) * perLength);
                batch.patch.y[i][lane] = static_cast<float>(glm::dot(point.arm - centre, across) * perLength);
            }
        }
        if constexpr (Points > 1) {
            const double limit = contact.friction * contact.normalForce();
            const double twist = radius > 0 ? std::clamp(contact.twistTorque / radius, -limit, limit) : 0;
            batch.patch.radius[lane] = static_cast<float>(radius * perLength);
            batch.patch.twist[lane] = static_cast<float>(twist * perForce);
        }
    }
}

template <std::size_t Points>
std::uint32_t Packing::unpack(const Batch<Points>& batch, Contact* const* contacts,
                              std::size_t bodies) const {
    const double force = units.impulse() / substep;
    const double meanForce = units.impulse() / time;
    const double trust = Stage::trustIn(substep, units.time);
    const auto update = [trust](auto& kept, const auto& found) { kept = kept * (1 - trust) + found * trust; };
    std::uint32_t hits = 0;
    for (std::size_t lane = 0; lane < lanes && contacts[lane] != nullptr; ++lane) {
        Contact& contact = *contacts[lane];
        const Vec3 normal = take(batch.normal, lane);
        const Vec3 tangent = take(batch.tangent, lane);
        const Mat3 frame(normal, tangent, glm::cross(normal, tangent));
        for (std::size_t i = 0; i < Points; ++i) {
            update(contact.manifold.items[i].force, batch.points[i].impulse[lane] * force);
        }
        update(contact.frictionForce, frame * Vec3(0, batch.slide[0][lane], batch.slide[1][lane]) * force);
        if constexpr (Points > 1) {
            update(contact.twistTorque,
                   batch.patch.twist[lane] * force * batch.patch.radius[lane] * units.length);
        }
        Vec3 mean = contact.force;
        update(mean, frame * (take(batch.total, lane) * meanForce));
        hits += contact.finish(mean) && contact.a < bodies ? 1U : 0U;
    }
    return hits;
}

template void Packing::pack(Contact* const*, Batch<1>&) const;
template void Packing::pack(Contact* const*, Batch<4>&) const;
template std::uint32_t Packing::unpack(const Batch<1>&, Contact* const*, std::size_t) const;
template std::uint32_t Packing::unpack(const Batch<4>&, Contact* const*, std::size_t) const;

} // namespace joule::contact::crowd
