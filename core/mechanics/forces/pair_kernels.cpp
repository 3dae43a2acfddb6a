#include "core/mechanics/forces/pair_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanics/forces/pair_kernels.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace joule::pairs::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, padding>;
using Floats = hn::CappedTag<float, padding>;
using DoubleLanes = hn::Vec<Doubles>;
using FloatLanes = hn::Vec<Floats>;

template <class Lanes>
HWY_INLINE Lanes dot(Lanes ax, Lanes ay, Lanes az, Lanes bx, Lanes by, Lanes bz) {
    return hn::MulAdd(ax, bx, hn::MulAdd(ay, by, hn::Mul(az, bz)));
}

/// Of the lanes that start at j, those that lie after i.
HWY_INLINE auto isAfter(std::size_t j, std::size_t i) {
    const Doubles d;
    return hn::Gt(hn::Iota(d, static_cast<double>(j)), hn::Set(d, static_cast<double>(i)));
}

template <bool withinBlock>
HWY_INLINE void addRow(Sources& s, std::size_t i, Block others) {
    const Doubles d;
    const std::size_t lanes = hn::Lanes(d);
    const double* const x = s.x.data();
    const double* const y = s.y.data();
    const double* const z = s.z.data();
    const double* const strength = s.strength.data();
    double* const fieldX = s.fieldX.data();
    double* const fieldY = s.fieldY.data();
    double* const fieldZ = s.fieldZ.data();
    const DoubleLanes ownX = hn::Set(d, x[i]);
    const DoubleLanes ownY = hn::Set(d, y[i]);
    const DoubleLanes ownZ = hn::Set(d, z[i]);
    const DoubleLanes own = hn::Set(d, strength[i]);
    const DoubleLanes softening = hn::Set(d, s.softening * s.softening);
    DoubleLanes sumX = hn::Zero(d);
    DoubleLanes sumY = sumX;
    DoubleLanes sumZ = sumX;
    for (std::size_t j = withinBlock ? (i + 1) / lanes * lanes : others.begin; j < others.end; j += lanes) {
        const DoubleLanes dx = hn::Sub(hn::LoadU(d, x + j), ownX);
        const DoubleLanes dy = hn::Sub(hn::LoadU(d, y + j), ownY);
        const DoubleLanes dz = hn::Sub(hn::LoadU(d, z + j), ownZ);
        const DoubleLanes r2 = hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::MulAdd(dz, dz, softening)));
        const DoubleLanes r3 = hn::Mul(r2, hn::Sqrt(r2));
        DoubleLanes weight = hn::IfThenZeroElse(hn::Eq(r3, hn::Zero(d)), hn::Div(hn::Set(d, 1.0), r3));
        if (withinBlock && j <= i) {
            weight = hn::IfThenElseZero(isAfter(j, i), weight);
        }
        const DoubleLanes onOwn = hn::Mul(weight, hn::LoadU(d, strength + j));
        const DoubleLanes onOthers = hn::Mul(weight, own);
        sumX = hn::MulAdd(onOwn, dx, sumX);
        sumY = hn::MulAdd(onOwn, dy, sumY);
        sumZ = hn::MulAdd(onOwn, dz, sumZ);
        hn::StoreU(hn::NegMulAdd(onOthers, dx, hn::LoadU(d, fieldX + j)), d, fieldX + j);
        hn::StoreU(hn::NegMulAdd(onOthers, dy, hn::LoadU(d, fieldY + j)), d, fieldY + j);
        hn::StoreU(hn::NegMulAdd(onOthers, dz, hn::LoadU(d, fieldZ + j)), d, fieldZ + j);
    }
    fieldX[i] += hn::GetLane(hn::SumOfLanes(d, sumX));
    fieldY[i] += hn::GetLane(hn::SumOfLanes(d, sumY));
    fieldZ[i] += hn::GetLane(hn::SumOfLanes(d, sumZ));
}

void mutualField(Sources& sources, Block first, Block second) {
    for (std::size_t i = first.begin; i < first.end; ++i) {
        if (first.begin == second.begin) {
            addRow<true>(sources, i, second);
        } else {
            addRow<false>(sources, i, second);
        }
    }
}

double blockPotential(const Sources& s, Block block) {
    const Doubles d;
    const std::size_t lanes = hn::Lanes(d);
    const DoubleLanes softening = hn::Set(d, s.softening * s.softening);
    double total = 0;
    for (std::size_t i = block.begin; i < block.end; ++i) {
        DoubleLanes sum = hn::Zero(d);
        for (std::size_t j = (i + 1) / lanes * lanes; j < s.count; j += lanes) {
            const DoubleLanes dx = hn::Sub(hn::LoadU(d, &s.x[j]), hn::Set(d, s.x[i]));
            const DoubleLanes dy = hn::Sub(hn::LoadU(d, &s.y[j]), hn::Set(d, s.y[i]));
            const DoubleLanes dz = hn::Sub(hn::LoadU(d, &s.z[j]), hn::Set(d, s.z[i]));
            const DoubleLanes r = hn::Sqrt(hn::Add(dot(dx, dy, dz, dx, dy, dz), softening));
            const DoubleLanes term =
                hn::IfThenZeroElse(hn::Eq(r, hn::Zero(d)), hn::Div(hn::LoadU(d, &s.strength[j]), r));
            sum = hn::Add(sum, j <= i ? hn::IfThenElseZero(isAfter(j, i), term) : term);
        }
        total += s.strength[i] * hn::GetLane(hn::SumOfLanes(d, sum));
    }
    return total;
}

HWY_INLINE FloatLanes all(float value) { return hn::Set(Floats(), value); }

/// The processor's estimate, and one step of Newton's method.
HWY_INLINE FloatLanes inverseRoot(FloatLanes x) {
    const FloatLanes guess = hn::ApproximateReciprocalSqrt(x);
    return hn::Mul(guess, hn::MulAdd(hn::Mul(x, guess), hn::Mul(guess, all(-0.5F)), all(1.5F)));
}

/// Sums for the members of a group from `first` on, one in each lane.
void lanesField(Group& group, std::size_t first, std::span<const Monopole> near,
                std::span<const Multipole> far) {
    const Floats d;
    const FloatLanes x = hn::LoadU(d, &group.x[first]);
    const FloatLanes y = hn::LoadU(d, &group.y[first]);
    const FloatLanes z = hn::LoadU(d, &group.z[first]);
    const FloatLanes softening = all(group.softeningSquared);
    FloatLanes fieldX = hn::Zero(d);
    FloatLanes fieldY = fieldX;
    FloatLanes fieldZ = fieldX;
    FloatLanes potential = fieldX;
    // With u = 1/r and n the direction to the cell, the Taylor series of the field in the offsets is
    // u²·[n·(q − 3u·D·n + u²·(7.5·nSn − 1.5·tr S)) + u·D − 3u²·Sn].
    for (const Multipole& cell : far) {
        const FloatLanes dx = hn::Sub(all(cell.centre.x), x);
        const FloatLanes dy = hn::Sub(all(cell.centre.y), y);
        const FloatLanes dz = hn::Sub(all(cell.centre.z), z);
        const FloatLanes u =
            inverseRoot(hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::MulAdd(dz, dz, softening))));
        const FloatLanes u2 = hn::Mul(u, u);
        const FloatLanes mx = hn::Mul(dx, u2); // m = u·n
        const FloatLanes my = hn::Mul(dy, u2);
        const FloatLanes mz = hn::Mul(dz, u2);
        const FloatLanes sx = dot(all(cell.xx), all(cell.xy), all(cell.xz), mx, my, mz);
        const FloatLanes sy = dot(all(cell.xy), all(cell.yy), all(cell.yz), mx, my, mz);
        const FloatLanes sz = dot(all(cell.xz), all(cell.yz), all(cell.zz), mx, my, mz);
        const FloatLanes second = dot(sx, sy, sz, mx, my, mz);
        const FloatLanes lower = hn::MulAdd(hn::Mul(all(cell.trace), u2), all(0.5F),
                                            dot(all(cell.dx), all(cell.dy), all(cell.dz), mx, my, mz));
        const FloatLanes q = all(cell.centre.strength);
        const FloatLanes radial = hn::MulAdd(second, all(7.5F), hn::MulAdd(lower, all(-3), q));
        const auto component = [&](FloatLanes m, FloatLanes s, float dipole) HWY_ATTR {
            return hn::MulAdd(radial, m, hn::Mul(u2, hn::MulAdd(s, all(-3), all(dipole))));
        };
        fieldX = hn::MulAdd(u, component(mx, sx, cell.dx), fieldX);
        fieldY = hn::MulAdd(u, component(my, sy, cell.dy), fieldY);
        fieldZ = hn::MulAdd(u, component(mz, sz, cell.dz), fieldZ);
        potential = hn::MulAdd(u, hn::MulAdd(second, all(1.5F), hn::Sub(q, lower)), potential);
    }
    for (const Monopole& source : near) {
        const FloatLanes dx = hn::Sub(all(source.x), x);
        const FloatLanes dy = hn::Sub(all(source.y), y);
        const FloatLanes dz = hn::Sub(all(source.z), z);
        const FloatLanes r2 = dot(dx, dy, dz, dx, dy, dz);
        // Closer than this, 1/r³ would overflow a float; it also leaves out the member itself.
        const FloatLanes u = hn::IfThenElseZero(hn::Gt(r2, all(1e-25F)), inverseRoot(hn::Add(r2, softening)));
        const FloatLanes share = hn::Mul(all(source.strength), u);
        const FloatLanes weight = hn::Mul(share, hn::Mul(u, u));
        fieldX = hn::MulAdd(weight, dx, fieldX);
        fieldY = hn::MulAdd(weight, dy, fieldY);
        fieldZ = hn::MulAdd(weight, dz, fieldZ);
        potential = hn::Add(share, potential);
    }
    hn::StoreU(fieldX, d, &group.fieldX[first]);
    hn::StoreU(fieldY, d, &group.fieldY[first]);
    hn::StoreU(fieldZ, d, &group.fieldZ[first]);
    hn::StoreU(potential, d, &group.potential[first]);
}

void groupField(Group& group, std::span<const Monopole> near, std::span<const Multipole> far) {
    for (std::size_t first = 0; first < group.count; first += hn::Lanes(Floats())) {
        lanesField(group, first, near, far);
    }
}

} // namespace
} // namespace joule::pairs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace joule::pairs {

HWY_EXPORT(mutualField);
HWY_EXPORT(blockPotential);
HWY_EXPORT(groupField);

void addMutualField(Sources& sources, Block first, Block second) {
    HWY_DYNAMIC_DISPATCH(mutualField)(sources, first, second);
}

double potentialWithLater(const Sources& sources, Block block) {
    return HWY_DYNAMIC_DISPATCH(blockPotential)(sources, block);
}

void sumGroupField(Group& group, std::span<const Monopole> near, std::span<const Multipole> far) {
    HWY_DYNAMIC_DISPATCH(groupField)(group, near, far);
}

} // namespace joule::pairs
#endif
