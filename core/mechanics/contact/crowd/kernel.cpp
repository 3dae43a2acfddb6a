#include "core/mechanics/contact/crowd/batch.h"

// Batches are eight wide, and vectors have to be able to be members.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS                                                                                 \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanics/contact/crowd/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace joule::contact::crowd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The solve for `Width` contacts at a time.
template <std::size_t Width>
struct Kernel {
    using Tag = hn::CappedTag<float, Width>;
    using V = hn::Vec<Tag>;
    static constexpr std::size_t width = hn::MaxLanes(Tag{});

    struct V3 {
        V x, y, z;
    };
    struct Motions {
        V3 linear, angular;
    };
    /// Speeds or impulses in a patch's frame.
    struct Local {
        V normal, tiltTangent, tiltAcross;
        V tangent, across, twist;
    };

    static HWY_INLINE V all(float value) { return hn::Set(Tag{}, value); }
    static HWY_INLINE V dot(const V3& a, const V3& b) {
        return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
    }
    static HWY_INLINE V3 minus(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    static HWY_INLINE V3 plus(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    static HWY_INLINE V3 times(V k, const V3& a) { return {k * a.x, k * a.y, k * a.z}; }
    static HWY_INLINE V3 plusTimes(const V3& sum, V k, const V3& a) {
        return {hn::MulAdd(k, a.x, sum.x), hn::MulAdd(k, a.y, sum.y), hn::MulAdd(k, a.z, sum.z)};
    }
    static HWY_INLINE V3 cross(const V3& a, const V3& b) {
        return {hn::NegMulAdd(a.z, b.y, a.y * b.z), hn::NegMulAdd(a.x, b.z, a.z * b.x),
                hn::NegMulAdd(a.y, b.x, a.x * b.y)};
    }

    /// Turns four rows into four columns, within each 128 bits. The operations on lanes are found by
    /// their arguments, because the scalar target lacks them.
    template <class Rows>
    static HWY_INLINE void transpose(Rows& r0, Rows& r1, Rows& r2, Rows& r3) {
        const hn::DFromV<Rows> tag;
        const Rows even0 = InterleaveLower(tag, r0, r2);
        const Rows odd0 = InterleaveLower(tag, r1, r3);
        const Rows even1 = InterleaveUpper(tag, r0, r2);
        const Rows odd1 = InterleaveUpper(tag, r1, r3);
        r0 = InterleaveLower(tag, even0, odd0);
        r1 = InterleaveUpper(tag, even0, odd0);
        r2 = InterleaveLower(tag, even1, odd1);
        r3 = InterleaveUpper(tag, even1, odd1);
    }

    static HWY_INLINE V loadRow(const Twist* twists, const std::uint32_t* index, std::size_t part) {
        if constexpr (width == 8) {
            const hn::Half<Tag> half;
            return Combine(Tag{}, hn::Load(half, &twists[index[4]].parts[part]),
                           hn::Load(half, &twists[index[0]].parts[part]));
        } else {
            return hn::Load(Tag{}, &twists[index[0]].parts[part]);
        }
    }

    static HWY_INLINE void storeRow(V row, Twist* twists, const std::uint32_t* index, std::size_t part) {
        if constexpr (width == 8) {
            const hn::Half<Tag> half;
            hn::Store(LowerHalf(half, row), half, &twists[index[0]].parts[part]);
            hn::Store(UpperHalf(half, row), half, &twists[index[4]].parts[part]);
        } else {
            hn::Store(row, Tag{}, &twists[index[0]].parts[part]);
        }
    }

    static HWY_INLINE V3 gather(const Twist* twists, const std::uint32_t* index, std::size_t part) {
        if constexpr (width == 1) {
            return {loadRow(twists, index, part), loadRow(twists, index, part + 1),
                    loadRow(twists, index, part + 2)};
        } else {
            V3 rows{loadRow(twists, index, part), loadRow(twists, index + 1, part),
                    loadRow(twists, index + 2, part)};
            V last = loadRow(twists, index + 3, part);
            transpose(rows.x, rows.y, rows.z, last);
            return rows;
        }
    }

    static HWY_INLINE void scatter(V3 rows, Twist* twists, const std::uint32_t* index, std::size_t part) {
        if constexpr (width == 1) {
            storeRow(rows.x, twists, index, part);
            storeRow(rows.y, twists, index, part + 1);
            storeRow(rows.z, twists, index, part + 2);
        } else {
            V last = all(0);
            transpose(rows.x, rows.y, rows.z, last);
            storeRow(rows.x, twists, index, part);
            storeRow(rows.y, twists, index + 1, part);
            storeRow(rows.z, twists, index + 2, part);
            storeRow(last, twists, index + 3, part);
        }
    }

    /// Some lanes of one batch.
    template <std::size_t Points>
    struct Contacts {
        static constexpr bool hasPatch = Points > 1;

        Batch<Points>& batch;
        std::size_t lane;
        const Work& work;

        HWY_INLINE V get(const Lane& values) const { return hn::Load(Tag{}, &values[lane]); }
        HWY_INLINE V3 get(const Lane3& values) const {
            return {get(values[0]), get(values[1]), get(values[2])};
        }
        HWY_INLINE void set(Lane& values, V value) const { hn::Store(value, Tag{}, &values[lane]); }
        HWY_INLINE V3 across() const { return cross(get(batch.normal), get(batch.tangent)); }

        HWY_INLINE V3 turned(const Lane6& m, const V3& v) const {
            return {dot({get(m[0]), get(m[1]), get(m[2])}, v), dot({get(m[1]), get(m[3]), get(m[4])}, v),
                    dot({get(m[2]), get(m[4]), get(m[5])}, v)};
        }
        HWY_INLINE Motions motionsOf(const Twist* twists,
                                     const std::array<std::uint32_t, lanes>& index) const {
            return {gather(twists, &index[lane], 0), gather(twists, &index[lane], 4)};
        }

        /// The motion of `b` against `a`.
        HWY_INLINE Local relative(const Motions& a, const Motions& b) const {
            const V3 linear = minus(plus(b.linear, cross(b.angular, get(batch.armB))),
                                    plus(a.linear, cross(a.angular, get(batch.armA))));
            const V3 normal = get(batch.normal);
            const V3 tangent = get(batch.tangent);
            const V3 side = across();
            Local local{dot(linear, normal), all(0), all(0), dot(linear, tangent), dot(linear, side), all(0)};
            if constexpr (hasPatch) {
                const V3 angular = minus(b.angular, a.angular);
                local.tiltTangent = dot(angular, tangent);
                local.tiltAcross = dot(angular, side);
                local.twist = dot(angular, normal) * get(batch.patch.radius);
            }
            return local;
        }

        HWY_INLINE void apply(const Local& impulse, Motions& a, Motions& b) const {
            const V3 normal = get(batch.normal);
            const V3 tangent = get(batch.tangent);
            const V3 side = across();
            V3 linear = plusTimes(plusTimes(times(impulse.normal, normal), impulse.tangent, tangent),
                                  impulse.across, side);
            V3 torqueA = cross(get(batch.armA), linear);
            V3 torqueB = cross(get(batch.armB), linear);
            if constexpr (hasPatch) {
                const V3 twist = times(impulse.twist * get(batch.patch.radius), normal);
                const V3 torque =
                    plusTimes(plusTimes(twist, impulse.tiltTangent, tangent), impulse.tiltAcross, side);
                torqueA = plus(torqueA, torque);
                torqueB = plus(torqueB, torque);
            }
            linear.z = linear.z * all(work.freedomZ);
            a.linear = plusTimes(a.linear, hn::Neg(get(batch.inverseMassA)), linear);
            b.linear = plusTimes(b.linear, get(batch.inverseMassB), linear);
            a.angular = minus(a.angular, turned(batch.inverseInertiaA, torqueA));
            b.angular = plus(b.angular, turned(batch.inverseInertiaB, torqueB));
        }

        HWY_INLINE void store(const Motions& a, const Motions& b) const {
            scatter(a.linear, work.velocities, &batch.a[lane], 0);
            scatter(a.angular, work.velocities, &batch.a[lane], 4);
            scatter(b.linear, work.velocities, &batch.b[lane], 0);
            scatter(b.angular, work.velocities, &batch.b[lane], 4);
        }

        /// Along the normal, at one point.
        HWY_INLINE V atPoint(const Local& motion, std::size_t point) const {
            if constexpr (hasPatch) {
                return hn::NegMulAdd(
                    get(batch.patch.x[point]), motion.tiltAcross,
                    hn::MulAdd(get(batch.patch.y[point]), motion.tiltTangent, motion.normal));
            } else {
                return motion.normal;
            }
        }

        HWY_INLINE void pushAt(std::size_t point, V amount, Local& impulse) const {
            impulse.normal = impulse.normal + amount;
            if constexpr (hasPatch) {
                impulse.tiltTangent = hn::MulAdd(get(batch.patch.y[point]), amount, impulse.tiltTangent);
                impulse.tiltAcross = hn::NegMulAdd(get(batch.patch.x[point]), amount, impulse.tiltAcross);
            }
        }

        /// The speeds of pushing, once these impulses of pushing have acted on them.
        HWY_INLINE Local pushed(Local speed, const Local& impulse) const {
            if constexpr (hasPatch) {
                const V3 change =
                    turned(batch.pushByPush, {impulse.normal, impulse.tiltTangent, impulse.tiltAcross});
                speed.normal = speed.normal + change.x;
                speed.tiltTangent = speed.tiltTangent + change.y;
                speed.tiltAcross = speed.tiltAcross + change.z;
            }
            return speed;
        }

        HWY_INLINE V rubbed(V speed, std::size_t rub, const Local& impulse) const {
            const Lane* row = &batch.rubByPush[rub * Batch<Points>::pushes];
            speed = hn::MulAdd(get(row[0]), impulse.normal, speed);
            if constexpr (hasPatch) {
                speed = hn::MulAdd(get(row[1]), impulse.tiltTangent,
                                   hn::MulAdd(get(row[2]), impulse.tiltAcross, speed));
            }
            return speed;
        }

        static HWY_INLINE Local nothing() { return {all(0), all(0), all(0), all(0), all(0), all(0)}; }

        HWY_NOINLINE Local responseTo(V Local::* part) const {
            const V3 zero{all(0), all(0), all(0)};
            Motions a{zero, zero};
            Motions b{zero, zero};
            Local impulse = nothing();
            impulse.*part = all(1);
            apply(impulse, a, b);
            return relative(a, b);
        }

        static HWY_INLINE V inverse(V give) { return hn::IfThenElseZero(give > all(1e-30F), all(1) / give); }

        void findMasses() const {
            const std::array<V Local::*, 3> pushes{&Local::normal, &Local::tiltTangent, &Local::tiltAcross};
            const std::array<V Local::*, 3> rubs{&Local::tangent, &Local::across, &Local::twist};
            for (std::size_t push = 0, next = 0; push < Batch<Points>::pushes; ++push) {
                const Local response = responseTo(pushes[push]);
                for (std::size_t other = push; other < Batch<Points>::pushes; ++other) {
                    set(batch.pushByPush[next++], response.*pushes[other]);
                }
                for (std::size_t rub = 0; rub < Batch<Points>::rubs; ++rub) {
                    set(batch.rubByPush[rub * Batch<Points>::pushes + push], response.*rubs[rub]);
                }
            }
            V give = all(0);
            for (std::size_t rub = 0; rub < Batch<Points>::rubs; ++rub) {
                const Local response = responseTo(rubs[rub]);
                give = hn::Max(give, hn::Abs(response.tangent) + hn::Abs(response.across) +
                                         hn::Abs(response.twist));
            }
            set(batch.frictionMass, inverse(give));
            for (std::size_t point = 0; point < Points; ++point) {
                Local unit = nothing();
                pushAt(point, all(1), unit);
                set(batch.points[point].mass,
                    inverse(hasPatch ? atPoint(pushed(nothing(), unit), point) : get(batch.pushByPush[0])));
            }
        }

        HWY_INLINE void start() const {
            findMasses();
            Local impulse{all(0), all(0), all(0), get(batch.slide[0]), get(batch.slide[1]), all(0)};
            if constexpr (hasPatch) {
                impulse.twist = get(batch.patch.twist);
            }
            for (std::size_t point = 0; point < Points; ++point) {
                pushAt(point, get(batch.points[point].impulse), impulse);
            }
            Motions a = motionsOf(work.velocities, batch.a);
            Motions b = motionsOf(work.velocities, batch.b);
            apply(impulse, a, b);
            store(a, b);
        }

        /// Returns the sum of the points' impulses, and adds what they change by.
        template <Pass Which>
        HWY_INLINE V solveNormals(const Local& speed, Local& change) const {
            V pressed = all(0);
#pragma GCC unroll 4
            for (std::size_t index = 0; index < Points; ++index) {
                BatchPoint& point = batch.points[index];
                const V gap = get(point.gap);
                const V before = get(point.impulse);
                const auto open = gap > all(0);
                const V rate = hn::IfThenElse(open, all(work.inverseSubstep),
                                              all(Which == Pass::Push ? work.pushRate : 0));
                const V error = hn::MulAdd(gap, rate, atPoint(pushed(speed, change), index));
                V after = hn::Max(hn::NegMulAdd(get(point.mass), error, before), all(0));
                if constexpr (Which == Pass::Push) {
                    after = hn::IfThenElse(open, after, after * all(1 - work.leak));
                }
                set(point.impulse, after);
                pushAt(index, after - before, change);
                pressed = pressed + after;
            }
            return pressed;
        }

        HWY_INLINE void solveFriction(const Local& speed, V pressed, Local& change) const {
            const V mass = get(batch.frictionMass);
            V3 before{get(batch.slide[0]), get(batch.slide[1]), all(0)};
            V3 after{hn::NegMulAdd(mass, rubbed(speed.tangent, 0, change), before.x),
                     hn::NegMulAdd(mass, rubbed(speed.across, 1, change), before.y), all(0)};
            if constexpr (hasPatch) {
                before.z = get(batch.patch.twist);
                after.z = hn::NegMulAdd(mass, rubbed(speed.twist, 2, change), before.z);
            }
            const V length = hn::Sqrt(dot(after, after) + all(1e-36F));
            after = times(hn::Min(get(batch.friction) * pressed / length, all(1)), after);
            set(batch.slide[0], after.x);
            set(batch.slide[1], after.y);
            if constexpr (hasPatch) {
                set(batch.patch.twist, after.z);
            }
            change.tangent = after.x - before.x;
            change.across = after.y - before.y;
            change.twist = after.z - before.z;
        }

        template <Pass Which>
        HWY_INLINE void solve() const {
            if constexpr (Which == Pass::Relax) {
                const Local moved =
                    relative(motionsOf(work.displacements, batch.a), motionsOf(work.displacements, batch.b));
#pragma GCC unroll 4
                for (std::size_t point = 0; point < Points; ++point) {
                    set(batch.points[point].gap, get(batch.points[point].startGap) + atPoint(moved, point));
                }
            }
            Motions a = motionsOf(work.velocities, batch.a);
            Motions b = motionsOf(work.velocities, batch.b);
            const Local speed = relative(a, b);
            Local change = nothing();
            const V pressed = solveNormals<Which>(speed, change);
            solveFriction(speed, pressed, change);
            apply(change, a, b);
            store(a, b);
            if constexpr (Which == Pass::Relax) {
                set(batch.total[0], get(batch.total[0]) + pressed);
                set(batch.total[1], get(batch.total[1]) + get(batch.slide[0]));
                set(batch.total[2], get(batch.total[2]) + get(batch.slide[1]));
            }
        }
    };

    template <Pass Which, std::size_t Points>
    static void runOver(std::span<Batch<Points>> batches, const Work& shared) {
        const Work work = shared; // a copy that stores into the batches cannot alias
        for (Batch<Points>& batch : batches) {
            for (std::size_t lane = 0; lane < lanes; lane += width) {
                const Contacts<Points> contacts{batch, lane, work};
                if constexpr (Which == Pass::Start) {
                    contacts.start();
                } else {
                    contacts.template solve<Which>();
                }
            }
        }
    }

    template <std::size_t Points>
    static void run(Pass pass, std::span<Batch<Points>> batches, const Work& work) {
        if (pass == Pass::Start) {
            runOver<Pass::Start>(batches, work);
        } else if (pass == Pass::Push) {
            runOver<Pass::Push>(batches, work);
        } else {
            runOver<Pass::Relax>(batches, work);
        }
    }
};

void runPass(Pass pass, const Work& work) {
    constexpr std::size_t widest = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 ? 1 : lanes;
    if (work.scalar) {
        Kernel<1>::run(pass, work.patches, work);
        Kernel<1>::run(pass, work.points, work);
    } else {
        Kernel<widest>::run(pass, work.patches, work);
        Kernel<widest>::run(pass, work.points, work);
    }
}

} // namespace
} // namespace joule::contact::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace joule::contact::crowd {

HWY_EXPORT(runPass);

void run(Pass pass, const Work& work) { HWY_DYNAMIC_DISPATCH(runPass)(pass, work); }

} // namespace joule::contact::crowd
#endif
