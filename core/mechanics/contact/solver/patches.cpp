#include "core/mechanics/contact/solver/patches.h"

#include "core/mechanics/parallel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace joule::contact {
namespace {

/// One more than a mask has bits: the contacts of a body that has used them all up get a batch each.
constexpr std::uint32_t colours = 33;
/// So few contacts go in the batches of a dearer kind that is there anyway, which would else be half empty.
constexpr std::size_t fewContacts = 24;

/// The length that turns the rows of rolling resistance into m/s.
template <Kind Own>
double leverOf(const Batch<Own>& batch, std::size_t lane) {
    return std::sqrt(lengthSquared(batch.arm(0, lane)) + lengthSquared(batch.arm(1, lane)));
}

/// The kind of batch that the contacts of each kind go in.
std::array<Kind, kinds> batchKinds(std::array<std::size_t, kinds> counts) {
    std::array own{Kind::Patch, Kind::Point, Kind::Round};
    if (counts[2] <= fewContacts && counts[0] + counts[1] > 0) {
        own[2] = Kind::Point;
        counts[1] += counts[2];
    }
    if (counts[1] <= fewContacts && counts[0] > 0) {
        std::ranges::replace(own, Kind::Point, Kind::Patch);
    }
    return own;
}

} // namespace

/// Bins are in the order of slab, kind and colour.
inline std::uint32_t Patches::binOf(const PatchEnds& ends, Kind kind, std::span<const std::uint8_t> slabOf) {
    const Slot a = ends.slots[ends.slots[0] == 0 ? 1 : 0];
    const Slot b = ends.slots[ends.slots[1] == 0 ? 0 : 1];
    const bool isBetween = !slabOf.empty() && slabOf[a] != slabOf[b];
    const std::size_t slab = isBetween ? slabs_.size() - 2 : slabOf.empty() ? 0 : slabOf[a];
    const auto own = static_cast<std::size_t>(kind);
    std::uint32_t& takenA = taken_[a][own + (isBetween ? kinds : 0)];
    std::uint32_t& takenB = taken_[b][own + (isBetween ? kinds : 0)];
    const std::uint32_t both = takenA | takenB;
    const std::uint32_t lowestFree = ~both & (both + 1);
    takenA |= lowestFree;
    takenB |= lowestFree;
    return static_cast<std::uint32_t>(kinds * slab + own) * colours +
           static_cast<std::uint32_t>(std::countr_one(both));
}

void Patches::layOut(std::span<const PatchEnds> ends, bool planar, std::size_t slabs,
                     std::span<const std::uint8_t> slabOf) {
    planar_ = planar;
    rolls_ = std::ranges::any_of(ends, &PatchEnds::rolls);
    std::array<std::size_t, kinds> counts{};
    counts[0] = static_cast<std::size_t>(std::ranges::count(ends, Kind::Patch, &PatchEnds::kind));
    counts[1] = static_cast<std::size_t>(std::ranges::count(ends, Kind::Point, &PatchEnds::kind));
    counts[2] = ends.size() - counts[0] - counts[1];
    const std::array<Kind, kinds> batchKind = batchKinds(counts);
    slabs_.resize(slabs == 1 ? 2 : slabs + 2);
    taken_.resize(bodies_.velocities.size());
    std::ranges::for_each(ends,
                          [this](const PatchEnds& own) { taken_[own.slots[0]] = taken_[own.slots[1]] = {}; });
    next_.assign(kinds * (slabs_.size() - 1) * colours, 0);
    places_.resize(ends.size());
    const auto spacing = [](std::size_t bin) {
        return bin % colours == colours - 1 ? std::uint32_t{lanes} : 1;
    };
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const Kind kind = batchKind[static_cast<std::size_t>(ends[i].kind)];
        const std::uint32_t bin = binOf(ends[i], kind, slabOf);
        places_[i] = {.lane = bin, .kind = kind};
        next_[bin] += spacing(bin);
    }

    areApart_ = counts[2] == ends.size() && slabs == 1 && next_[2 * colours + 1] == 0;

    Starts count{};
    const auto grow = [&]<Kind Own>(Store<Own>& store, std::uint32_t& end, std::uint32_t used,
                                    bool isSparse) {
        const std::uint32_t first = std::exchange(end, end + (used + 3) / 4);
        store.batches.resize(std::max<std::size_t>(store.batches.size(), end));
        store.abreast.resize(store.batches.size());
        for (std::uint32_t i = first; i < end; ++i) {
            store.abreast[i] =
                static_cast<std::uint8_t>(std::min<std::size_t>(end - i, isSparse ? 1 : mostAbreast));
        }
        // Whatever batch is not full is cleared: its other lanes then do nothing to slot 0.
        for (std::uint32_t i = isSparse ? first : first + used / 4; i < end; ++i) {
            store.batches[i] = Batch<Own>{};
        }
        return first * 4;
    };
    for (std::size_t run = 0; run < next_.size() / colours; ++run) {
        if (run % kinds == 0) {
            slabs_[run / kinds] = count;
        }
        // Colours are taken from the lowest, so the first that is unused ends the run.
        for (std::size_t bin = run * colours; bin < (run + 1) * colours && next_[bin] > 0; ++bin) {
            next_[bin] = visitStore(*this, static_cast<Kind>(run % kinds), [&](auto& store) {
                return grow(store, count[run % kinds], next_[bin], spacing(bin) > 1);
            });
        }
    }
    slabs_.back() = count;
    if (rolls_) {
        std::get<0>(stores_).rolling.assign(count[0], BatchRolling{});
        std::get<1>(stores_).rolling.assign(count[1], BatchRolling{});
    }
    for (Place& place : places_) {
        place.lane = std::exchange(next_[place.lane], next_[place.lane] + spacing(place.lane));
    }
}

void Patches::setFriction(std::size_t index, double coefficient) {
    visit(*this, index, [&](auto& batch, BatchRolling*, std::size_t lane) {
        batch.frictionCoefficient[lane] = coefficient;
    });
}

/// Calls `work(slab, batches)` for each kind in each slab, and last for those between slabs.
template <class Work>
void Patches::forEachSlab(const Work& work) {
    const auto run = [&](std::size_t slab) {
        const auto runKind = [&]<Kind Own>(Store<Own>& store) {
            constexpr auto kind = static_cast<std::size_t>(Own);
            const std::uint32_t first = slabs_[slab][kind];
            if (const std::uint32_t count = slabs_[slab + 1][kind] - first; count > 0) {
                work(slab, Batches<Own>{std::span(store.batches).subspan(first, count), &store.abreast[first],
                                        rolls_ && Own != Kind::Round ? &store.rolling[first] : nullptr});
            }
        };
        std::apply([&](auto&... stores) { (runKind(stores), ...); }, stores_);
    };
    if (slabs_.size() > 2) {
        inChunks(slabs_.size() - 2, 1, [&](std::size_t slab, std::size_t) { run(slab); });
    }
    run(slabs_.size() - 2);
}

void Patches::warmStart() {
    forEachSlab([this](std::size_t, auto batches) {
        contact::warmStart(batches, bodies_.velocities.data(), planar_);
    });
}

Change Patches::sweep(double momentum) {
    changes_.assign(slabs_.size() - 1, Change{});
    forEachSlab([&](std::size_t slab, auto batches) {
        changes_[slab].add(contact::sweep(batches, bodies_.velocities.data(), planar_, momentum));
    });
    Change total;
    std::ranges::for_each(changes_, [&](const Change& change) { total.add(change); });
    return total;
}

void Patches::appendTo(Rows& rows) const {
    const auto append = [&]<Kind Own>(const Batch<Own>& batch, const BatchRolling* rolling,
                                      std::size_t lane) {
        constexpr std::size_t points = Batch<Own>::points;
        const Vec3 normal = batch.normal.at(lane);
        const Mat3 frame(batch.tangent.at(lane), glm::cross(normal, batch.tangent.at(lane)), normal);
        const auto add = [&](const Vec3& along, const Vec3& about, double bias,
                             double impulse) -> SolverRow& {
            SolverRow& row =
                rows.addSingle(std::array{Twist{-along, glm::cross(along, batch.arm(0, lane)) - about},
                                          Twist{along, glm::cross(batch.arm(1, lane), along) + about}});
            row.bias = bias;
            row.impulse = impulse;
            return row;
        };
        rows.addGroup(std::array{batch.slots[0][lane], batch.slots[1][lane]});
        for (std::size_t i = 0; i < points; ++i) {
            Vec3 tilt(0);
            if constexpr (points > 1) {
                tilt = frame[0] * batch.layout[2 * i + 1][lane] - frame[1] * batch.layout[2 * i][lane];
            }
            if (batch.mass[i][lane] > 0) {
                add(normal, tilt, batch.bias[i][lane], batch.impulse[i][lane]).low = 0;
            }
        }
        add(frame[0], Vec3(0), batch.bias[points][lane], batch.impulse[points][lane]);
        add(frame[1], Vec3(0), batch.bias[points + 1][lane], batch.impulse[points + 1][lane]);
        if constexpr (points > 1) {
            add(Vec3(0), normal * batch.layout.back()[lane], 0, batch.impulse[points + 2][lane]);
        } else {
            add(Vec3(0), Vec3(0), 0, 0);
        }
        rows.makeCone({.coefficient = batch.frictionCoefficient[lane], .base = batch.frictionBase[lane]});
        if (rolling != nullptr && rolling->coefficient[lane] > 0) {
            const double lever = leverOf(batch, lane);
            for (int axis = 0; axis < 3; ++axis) {
                add(Vec3(0), Mat3(lever)[axis], 0, rolling->impulse.at(lane)[axis] / lever);
            }
            rows.makeCone({.coefficient = rolling->coefficient[lane] / lever});
        }
    };
    for (std::size_t index = 0; index < size(); ++index) {
        visit(*this, index, append);
    }
}

void Patches::takeFrom(const Rows& rows, std::size_t first) {
    for (std::size_t index = 0; index < size(); ++index) {
        const Group& group = rows.groups[first + index];
        visit(*this, index, [&](auto& batch, BatchRolling* rolling, std::size_t lane) {
            const SolverRow* row = &rows.rows[group.first];
            for (std::size_t i = 0; i < batch.impulse.size(); ++i) {
                if (i >= batch.points || batch.mass[i][lane] > 0) {
                    batch.impulse[i][lane] = row++->impulse;
                }
            }
            if (group.coneCount > 1) {
                row = &rows.rows[group.coneRow(1)];
                rolling->impulse.put(lane, Vec3(row[0].impulse, row[1].impulse, row[2].impulse) *
                                               leverOf(batch, lane));
            }
        });
    }
}

} // namespace joule::contact
