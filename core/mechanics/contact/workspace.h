#pragma once

#include "core/mechanics/contact/solver/solver.h"
#include "core/mechanics/contact/stage.h"
#include "core/mechanics/parallel.h"

namespace joule::contact {

/// What an island may get wrong. All follow from τ, its relative tolerance; see constants.h.
struct Tolerances {
    static Tolerances of(const Settings& settings, std::size_t bodies);

    double relative = 0;
    double energy = 0;

    double overlap = 0;
    double play = 0;
    double slop = 0;
    double link = 0;
    double residual = 0;
    double still = 0;
};

/// All that a slice changes of an island's bodies and links.
struct Snapshot {
    struct Entry {
        BodyState state{};
        Twist load{};
    };

    LargeArray<Entry> bodies{};
    std::vector<LinkState> links{};
};

/// Large islands wait on memory, unless they ask for a contact so many places before they need it.
inline constexpr std::size_t prefetchLead = 8;
/// What is read of a contact with one point.
inline constexpr std::size_t pointBytes = offsetof(Contact, items) + sizeof(Point);

/// Calls `work(most)` with what is known of a contact's points, so that lone ones get code of their own.
template <class Work>
auto withMost(const Contact& contact, const Work& work) {
    return contact.count == 1 ? work(Most<1>{}) : work(Most<4>{});
}

/// One island while it is being advanced, and the way from its solids to the solver.
class Workspace {
public:
    void begin(Stage& source, Island& own);
    /// Hands what was saved back to the bodies.
    void end();

    Solid& solid(SolidIndex index) const { return stage->solids[index]; }
    Solid& body(std::size_t i) const { return *bodies_[i]; }
    History& history(std::size_t i) const { return stage->histories[island->bodies[i]]; }
    std::size_t size() const { return island->bodies.size(); }
    double dt() const { return stage->settings.dt; }

    /// Makes the present state the `start`.
    void saveStart();
    /// Brings the figures from `speed` to `goal` up to date.
    void takeStock();
    /// What a position's error is relative to: the size, or the way that the island goes in a step.
    double scaleOf(double size) const { return std::min(size, speed * dt()); }
    /// The gap below which a contact counts as closed.
    double playOf(const Contact& contact) const {
        return tolerances.play * contact.size + noiseAt(solid(contact.b).state.position, 0);
    }
    Twist motionOf(const Contact& contact) const {
        return contact.relative(solid(contact.a).velocity(), solid(contact.b).velocity());
    }
    /// Likewise at the solver's velocities, for one that has been put.
    Twist solvedMotionOf(const Contact& contact) const {
        return contact.relative(solver.velocity(contact.slots[0]), solver.velocity(contact.slots[1]));
    }
    /// And at the mean velocities of a kick.
    Twist meanMotionOf(const Contact& contact) const {
        const auto twice = [this](Slot slot) {
            return (beforeKick_[slot] + solver.bodies.velocities[slot]).twist();
        };
        return contact.relative(twice(contact.slots[0]), twice(contact.slots[1])) * 0.5;
    }

    /// Asks for the first so many bytes of what is about to be read. GCC drops a call that only prefetches,
    /// unless it has inlined that first.
    template <std::size_t Bytes>
    [[gnu::always_inline]] void prefetch(const void* object) const {
        if (isLarge_) {
#pragma GCC unroll 10
            for (std::size_t offset = 0; offset < Bytes; offset += 64) {
                __builtin_prefetch(static_cast<const char*>(object) + offset);
            }
        }
    }
    [[gnu::always_inline]] void prefetch(const Pair& pair) const {
        prefetch<pointBytes>(pair.contact.get());
        prefetch<offsetof(Solid, inverseMass)>(&solid(pair.a));
        prefetch<offsetof(Solid, inverseMass)>(&solid(pair.b));
    }
    template <std::size_t Bytes = pointBytes>
    [[gnu::always_inline]] Contact& fetch(std::span<Contact* const> contacts, std::size_t i) const {
        prefetch<Bytes>(contacts[std::min(i + prefetchLead * (Bytes > 64 ? 1 : 4), contacts.size() - 1)]);
        return *contacts[i];
    }

    template <std::size_t Bytes = offsetof(Solid, axes)>
    [[gnu::always_inline]] Solid& fetchBody(std::size_t i) const {
        prefetch<Bytes>(bodies_[i + prefetchLead]);
        return body(i);
    }
    /// `fetch` for a pass that reads the solver's velocities.
    [[gnu::always_inline]] Contact& fetchSolved(std::span<Contact* const> contacts, std::size_t i) const {
        for (const Slot slot : contacts[std::min(i + prefetchLead / 2, contacts.size() - 1)]->slots) {
            prefetch<1>(&solver.bodies.velocities[slot]);
            prefetch<1>(&beforeKick_[slot]);
        }
        return fetch(contacts, i);
    }

    std::span<ConstraintRow> rowsOf(const LinkData& link) {
        return std::span(rows_).subspan(link.firstRow, link.types().size());
    }
    /// Brings a link's state and rows to the present poses, a time after its state last was.
    void fill(LinkData& link, double elapsed = 0);
    void fillLinks();
    double rateOf(const LinkData& link, const ConstraintRow& row) const;

    /// Starts a system of these bodies, with the velocities that they have after their forces' kick. Half of
    /// what those give in the time `lead` counts towards the mean velocities.
    void beginSystem(std::span<const SolidIndex> bodies, double kick, double lead = 0);
    /// Adds these contacts as `fill(contact, most)` makes patches of them.
    template <class Fill>
    void putContacts(std::span<Contact* const> contacts, const Fill& fill) {
        layOut(contacts);
        forEachIndex(contacts.size(), [&](std::size_t i) {
            Contact& contact = fetch(contacts, i);
            const Contact& next = *contacts[std::min(i + prefetchLead / 2, contacts.size() - 1)];
            prefetch<sizeof(BodyState)>(&solid(next.a));
            prefetch<sizeof(BodyState)>(&solid(next.b));
            prefetch<1>(&solver.bodies.inverseMasses[next.slots[0]]);
            prefetch<1>(&solver.bodies.inverseMasses[next.slots[1]]);
            solver.patches.put(i, ends_[i], [&](auto most) { return fill(contact, most); });
        });
    }
    /// Adds a link with its bounds for forces that act for this time, and without biases or impulses.
    std::span<SolverRow> addLink(const LinkData& link, double time);
    /// Returns the residual.
    double solve() { return solve(goal); }
    double solve(const Goal& own);
    void takeVelocities(std::span<const SolidIndex> bodies);

    Stage* stage = nullptr;
    Island* island = nullptr;
    Tolerances tolerances;
    /// The largest that a body has had, and the largest free acceleration.
    double speed = 0;
    double pull = 0;
    double mass = 0;
    /// The work of moving each body by its scale against its forces, J.
    double lift = 0;
    /// Of the bodies' histories: the sums of `peakEnergy` and of `drift`, and the last blow.
    double peakEnergy = 0;
    double drift = 0;
    double lastBlow = 0;
    /// A speed that may be no more than the solver's error.
    double noise = 0;
    Goal goal;
    double credit = 0;
    /// Of the last solve.
    double residual = 0;
    /// The pairs that have points, and their contacts.
    std::vector<Pair*> near;
    std::vector<Contact*> touching;
    std::vector<LinkData*> links;
    /// Of the slice that is under way, after its impacts.
    Snapshot start;
    Solver solver;
    /// What the next system of all links has in common with the last.
    Solver::Reuse reuse = Solver::Reuse::Nothing;
    /// The residuals of this step's longest solve.
    std::vector<float> longestSolve;

private:
    void layOut(std::span<Contact* const> contacts);
    void cutIntoSlabs(std::size_t count);

    /// The island's, with null for the prefetches beyond the last.
    std::vector<Solid*> bodies_;
    std::vector<ConstraintRow> rows_;
    std::vector<PatchEnds> ends_;
    LargeArray<Six> beforeKick_;
    /// Whether the solver has the masses of the whole island, so that only those that turn need renewing.
    bool hasMasses_ = false;
    bool isLarge_ = false;
    std::vector<std::uint8_t> slabOf_;
    std::size_t slabs_ = 1;
};

} // namespace joule::contact
