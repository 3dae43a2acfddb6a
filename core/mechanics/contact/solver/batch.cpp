#include "core/mechanics/contact/solver/batch.h"

namespace joule::contact {
namespace {

Wide3 operator+(const Wide3& a, const Wide3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Wide3 operator-(const Wide3& a, const Wide3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Wide3 operator*(const Wide3& a, const Wide& k) { return {a.x * k, a.y * k, a.z * k}; }
Wide dot(const Wide3& a, const Wide3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Wide3 times(const std::array<Wide, 6>& m, const Wide3& v) {
    return {dot({m[0], m[1], m[2]}, v), dot({m[1], m[3], m[4]}, v), dot({m[2], m[4], m[5]}, v)};
}
Wide inverse(const Wide& value) { return value > 0 ? 1 / value : Wide{}; }

/// The factor that brings a vector of this squared length within a limit.
Wide shareWithin(const Wide& squared, const Wide& limit) {
    return squared > limit * limit ? limit / root(squared + 1e-300) : Wide{} + 1;
}

std::array<Wide, 4> transposed(const Wide& a, const Wide& b, const Wide& c, const Wide& d) {
    const Wide evenLow = __builtin_shufflevector(a, b, 0, 4, 2, 6);
    const Wide oddLow = __builtin_shufflevector(a, b, 1, 5, 3, 7);
    const Wide evenHigh = __builtin_shufflevector(c, d, 0, 4, 2, 6);
    const Wide oddHigh = __builtin_shufflevector(c, d, 1, 5, 3, 7);
    return {__builtin_shufflevector(evenLow, evenHigh, 0, 1, 4, 5),
            __builtin_shufflevector(oddLow, oddHigh, 0, 1, 4, 5),
            __builtin_shufflevector(evenLow, evenHigh, 2, 3, 6, 7),
            __builtin_shufflevector(oddLow, oddHigh, 2, 3, 6, 7)};
}

struct Motion {
    Wide3 linear{};
    Wide3 angular{};
};

using Slots = std::array<Slot, lanes>;

bool anyMoves(const Slots& slots) { return (slots[0] | slots[1] | slots[2] | slots[3]) != 0; }

Motion gather(const Six* velocities, const Slots& slots) {
    const auto half = [&](Wide Six::* part) {
        const auto columns = transposed(velocities[slots[0]].*part, velocities[slots[1]].*part,
                                        velocities[slots[2]].*part, velocities[slots[3]].*part);
        return Wide3{columns[0], columns[1], columns[2]};
    };
    return {half(&Six::linear), half(&Six::angular)};
}

/// Slot 0 is shared between threads, and never written.
void scatter(const Motion& change, Six* velocities, const Slots& slots, std::array<Six, lanes>& sinks) {
    const auto linear = transposed(change.linear.x, change.linear.y, change.linear.z, Wide{});
    const auto angular = transposed(change.angular.x, change.angular.y, change.angular.z, Wide{});
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        Six* target = slots[lane] == 0 ? &sinks[lane] : velocities + slots[lane];
        target->linear += linear[lane];
        target->angular += angular[lane];
    }
}

/// The work on the batches of one kind.
template <Kind Own>
class Kernel {
public:
    static constexpr std::size_t points = Batch<Own>::points;
    using Values = std::array<Wide, Batch<Own>::rows>;

    Kernel(Six* velocities, std::array<Six, lanes>& sinks, bool planar)
        : sinks_(sinks), velocities_(velocities), freedomZ_(planar ? 0 : 1) {}

    void warmStart(Batch<Own>& batch, BatchRolling* rolling) {
        const Wide3 across = cross(batch.normal, batch.tangent);
        prefetchAfter(batch);
        findMasses(batch, across);
        Values missing;
#pragma GCC unroll 7
        for (std::size_t i = 0; i < missing.size(); ++i) {
            missing[i] = batch.impulse[i] - batch.last[i];
            batch.last[i] = batch.impulse[i];
        }
        apply(batch, response(batch, across, missing));
        if constexpr (Own != Kind::Round) {
            if (rolling != nullptr) {
                turn(batch, rolling->impulse - rolling->last);
                rolling->last = rolling->impulse;
            }
        }
    }

    /// The batches share no moving body, so each stage is done for all before the next.
    void sweep(std::span<Batch<Own>> batches, BatchRolling* rolling, double momentum) {
        std::array<Values, mostAbreast> values;
        std::array<Wide3, mostAbreast> across;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            const Batch<Own>& batch = batches[i];
            prefetchAfter(batch);
            across[i] = cross(batch.normal, batch.tangent);
            values[i] = rates(batch, across[i],
                              {gather(velocities_, batch.slots[0]), gather(velocities_, batch.slots[1])});
        }
        for (std::size_t i = 0; i < batches.size(); ++i) {
            values[i] = solve(batches[i], values[i], momentum);
        }
        for (std::size_t i = 0; i < batches.size(); ++i) {
            apply(batches[i], response(batches[i], across[i], values[i]));
        }
        if constexpr (Own != Kind::Round) {
            for (std::size_t i = 0; rolling != nullptr && i < batches.size(); ++i) {
                resistRolling(batches[i], rolling[i], momentum);
            }
        }
    }

    Change change() const {
        return {.largest = std::sqrt(std::max({largest_[0], largest_[1], largest_[2], largest_[3]})),
                .energy = sumOf(energy_)};
    }

private:
    using Motions = std::array<Motion, 2>;

    /// Round batches are done so soon that they would wait on memory.
    [[gnu::always_inline]] static void prefetchAfter(const Batch<Own>& batch) {
        if constexpr (Own == Kind::Round) {
            const void* later = &batch + 2 * mostAbreast;
#pragma GCC unroll 13
            for (std::size_t offset = 0; offset < sizeof batch; offset += 64) {
                __builtin_prefetch(static_cast<const char*>(later) + offset);
            }
        }
    }

    /// J·v of each row.
    static Values rates(const Batch<Own>& batch, const Wide3& across, const Motions& motions) {
        const auto& [a, b] = motions;
        Values rates;
        if constexpr (Own == Kind::Round) {
            const Wide3 linear = b.linear - a.linear;
            const Wide3 rim = b.angular * batch.sides[1].lever - a.angular * batch.sides[0].lever;
            return {dot(linear, batch.normal), dot(linear, batch.tangent) + dot(rim, across),
                    dot(linear, across) - dot(rim, batch.tangent)};
        } else {
            const Wide3 slip = (b.linear + cross(b.angular, batch.sides[1].arm)) -
                               (a.linear + cross(a.angular, batch.sides[0].arm));
            rates[0] = dot(slip, batch.normal);
            rates[points] = dot(slip, batch.tangent);
            rates[points + 1] = dot(slip, across);
        }
        if constexpr (points > 1) {
            const Wide3 spin = b.angular - a.angular;
            const Wide opening = rates[0];
            const Wide aboutTangent = dot(spin, batch.tangent);
            const Wide aboutAcross = dot(spin, across);
#pragma GCC unroll 4
            for (std::size_t i = 0; i < points; ++i) {
                rates[i] =
                    opening + batch.layout[2 * i + 1] * aboutTangent - batch.layout[2 * i] * aboutAcross;
            }
            rates[points + 2] = dot(spin, batch.normal) * batch.layout.back();
        }
        return rates;
    }

    /// M⁻¹·Jᵀ·impulses
    Motions response(const Batch<Own>& batch, const Wide3& across, const Values& impulses) const {
        const auto& [a, b] = batch.sides;
        Wide3 linear = batch.normal * pressed(impulses) +
                       (batch.tangent * impulses[points] + across * impulses[points + 1]);
        if constexpr (Own == Kind::Round) {
            const Wide3 about = across * impulses[1] - batch.tangent * impulses[2];
            return {Motion{linear * -a.inverseMass, about * -a.turning},
                    Motion{linear * b.inverseMass, about * b.turning}};
        } else {
            Wide3 torqueA = cross(linear, a.arm);
            Wide3 torqueB = cross(b.arm, linear);
            if constexpr (points > 1) {
                Wide aboutTangent{};
                Wide aboutAcross{};
#pragma GCC unroll 4
                for (std::size_t i = 0; i < points; ++i) {
                    aboutTangent += batch.layout[2 * i + 1] * impulses[i];
                    aboutAcross -= batch.layout[2 * i] * impulses[i];
                }
                const Wide3 torque = batch.tangent * aboutTangent + across * aboutAcross +
                                     batch.normal * (impulses[points + 2] * batch.layout.back());
                torqueA = torqueA - torque;
                torqueB = torqueB + torque;
            }
            linear.z *= freedomZ_;
            return {Motion{linear * -a.inverseMass, times(a.inverseInertia, torqueA)},
                    Motion{linear * b.inverseMass, times(b.inverseInertia, torqueB)}};
        }
    }

    static Wide pressed(const Values& impulses) {
        if constexpr (points > 1) {
            return (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
        } else {
            return impulses[0];
        }
    }

    void apply(const Batch<Own>& batch, const Motions& changes) {
        if (anyMoves(batch.slots[0])) {
            scatter(changes[0], velocities_, batch.slots[0], sinks_);
        }
        scatter(changes[1], velocities_, batch.slots[1], sinks_);
    }

    void turn(const Batch<Own>& batch, const Wide3& torque) {
        apply(batch, {Motion{.angular = times(batch.sides[0].inverseInertia, Wide3{} - torque)},
                      Motion{.angular = times(batch.sides[1].inverseInertia, torque)}});
    }

    // One mass serves all rows of friction: with one each, it would not end up opposite to the slip.
    void findMasses(Batch<Own>& batch, const Wide3& across) const {
        Wide bound{}; // Gershgorin's
        if constexpr (Own == Kind::Round) {
            const auto& [a, b] = batch.sides;
            batch.coupling[0][0] = a.inverseMass + b.inverseMass;
            batch.mass[0] *= inverse(batch.coupling[0][0]);
            bound = batch.coupling[0][0] + (a.lever * a.turning + b.lever * b.turning);
        } else {
            for (std::size_t row = 0; row < Batch<Own>::rows; ++row) {
                Values unit{};
                unit[row] += 1;
                const Values answer = rates(batch, across, response(batch, across, unit));
                if (row < points) {
                    batch.coupling[row] = answer;
                    batch.mass[row] *= inverse(answer[row]);
                    continue;
                }
                Wide sum{};
                for (std::size_t other = points; other < answer.size(); ++other) {
                    sum += magnitude(answer[other]);
                }
                bound = larger(bound, sum);
            }
        }
        batch.mass[points] = inverse(bound);
    }

    /// From the rates, gives the changes of the impulses.
    Values solve(Batch<Own>& batch, const Values& rates, double momentum) {
        constexpr std::size_t coupled = Own == Kind::Round ? 1 : Batch<Own>::rows;
        Values errors;
        Values start;
        Values changes;
#pragma GCC unroll 7
        for (std::size_t i = 0; i < start.size(); ++i) {
            start[i] = batch.impulse[i] + momentum * (batch.impulse[i] - batch.last[i]);
            batch.last[i] = batch.impulse[i];
            errors[i] = i < batch.bias.size() ? rates[i] + batch.bias[i] : rates[i];
        }
#pragma GCC unroll 4
        for (std::size_t i = 0; i < points; ++i) {
            batch.impulse[i] = larger(start[i] - batch.mass[i] * errors[i], Wide{});
            changes[i] = batch.impulse[i] - start[i];
#pragma GCC unroll 7
            for (std::size_t later = i + 1; later < coupled; ++later) {
                errors[later] += batch.coupling[i][later] * changes[i];
            }
            const Wide mended = batch.coupling[i][i] * changes[i];
            largest_ = larger(largest_, mended * mended);
            energy_ += mended * changes[i];
        }
        Wide squared{};
#pragma GCC unroll 3
        for (std::size_t i = points; i < errors.size(); ++i) {
            errors[i] = start[i] - batch.mass[points] * errors[i];
            squared += errors[i] * errors[i];
        }
        const Wide share =
            shareWithin(squared, batch.frictionBase + batch.frictionCoefficient * pressed(batch.impulse));
        squared = Wide{};
#pragma GCC unroll 3
        for (std::size_t i = points; i < errors.size(); ++i) {
            batch.impulse[i] = errors[i] * share;
            changes[i] = batch.impulse[i] - start[i];
            squared += changes[i] * changes[i];
        }
        const Wide inverseMass = inverse(batch.mass[points]);
        largest_ = larger(largest_, squared * inverseMass * inverseMass);
        energy_ += squared * inverseMass;
        return changes;
    }

    void resistRolling(const Batch<Own>& batch, BatchRolling& rolling, double momentum) {
        const auto& [a, b] = batch.sides;
        std::array<Wide, 6> m;
        for (std::size_t i = 0; i < m.size(); ++i) {
            m[i] = magnitude(a.inverseInertia[i] + b.inverseInertia[i]);
        }
        const Wide bound = larger(m[0] + m[1] + m[2], larger(m[1] + m[3] + m[4], m[2] + m[4] + m[5]));
        const Wide3 spin =
            gather(velocities_, batch.slots[1]).angular - gather(velocities_, batch.slots[0]).angular;
        const Wide3 start = rolling.impulse + (rolling.impulse - rolling.last) * (Wide{} + momentum);
        const Wide3 wanted = start - spin * inverse(bound);
        rolling.last = rolling.impulse;
        rolling.impulse =
            wanted * shareWithin(dot(wanted, wanted), rolling.coefficient * pressed(batch.impulse));
        const Wide3 change = rolling.impulse - start;
        turn(batch, change);
        // The square of the speed that it mends at the rim.
        largest_ =
            larger(largest_, dot(change, change) * bound * bound * (dot(a.arm, a.arm) + dot(b.arm, b.arm)));
    }

    Wide largest_{};
    Wide energy_{};
    std::array<Six, lanes>& sinks_;
    Six* velocities_;
    double freedomZ_;
};

} // namespace

template <Kind Own>
void warmStart(Batches<Own> batches, Six* velocities, bool planar) {
    onWidest([&] {
        std::array<Six, lanes> sinks;
        Kernel<Own> kernel(velocities, sinks, planar);
        for (std::size_t i = 0; i < batches.contacts.size(); ++i) {
            kernel.warmStart(batches.contacts[i], batches.rolling == nullptr ? nullptr : batches.rolling + i);
        }
    });
}

template <Kind Own>
Change sweep(Batches<Own> batches, Six* velocities, bool planar, double momentum) {
    return onWidest([&] {
        std::array<Six, lanes> sinks;
        Kernel<Own> kernel(velocities, sinks, planar);
        for (std::size_t i = 0; i < batches.contacts.size(); i += batches.abreast[i]) {
            kernel.sweep(batches.contacts.subspan(i, batches.abreast[i]),
                         batches.rolling == nullptr ? nullptr : batches.rolling + i, momentum);
        }
        return kernel.change();
    });
}

template void warmStart(Batches<Kind::Patch>, Six*, bool);
template void warmStart(Batches<Kind::Point>, Six*, bool);
template void warmStart(Batches<Kind::Round>, Six*, bool);
template Change sweep(Batches<Kind::Patch>, Six*, bool, double);
template Change sweep(Batches<Kind::Point>, Six*, bool, double);
template Change sweep(Batches<Kind::Round>, Six*, bool, double);

} // namespace joule::contact
