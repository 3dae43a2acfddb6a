#pragma once

#include "core/mechanics/assemblies.h"
#include "core/mechanics/constraints/constraint.h"
#include "core/mechanics/contact/contact_pool.h"

#include <memory>
#include <optional>

namespace joule::contact {

/// The values of `solver.contact_scheme`.
enum class Scheme : std::uint8_t { Auto, Sequential, NormalsFirst, Manifold, Block };

struct Settings {
    explicit Settings(const Scene& scene);

    double dt = 0;
    Scheme scheme = Scheme::Auto;
    int substeps = 1;
    /// Sweeps of a classic scheme, or the most rounds of a direct solve.
    int iterations = 10;
    std::optional<double> tolerance{};
    bool sleep = true;
    bool warmStart = true;
    bool refreshBaumgarte = false;
};

/// Two fixtures that are near each other. If one cannot move, it is the first.
struct Pair {
    std::array<std::uint32_t, 2> fixtures{};
    SolidIndex a = 0;
    SolidIndex b = 0;
    /// Whether the narrow phase has seen them where they are.
    bool isCurrent = false;
    /// Whether an island has it in this step.
    bool isWatched = false;
    /// What the lists need to know of its contact, which saves reading that.
    bool hasPoints = false;
    bool isBuried = false;
    /// See `Stage::meetsSphere`.
    bool meetsSphere = false;
    /// Null until they have had points.
    ContactPool::Owner contact{};
};

/// The sphere around a solid, grown by the most that it can add to a margin.
struct Reach {
    Vec3 centre{0};
    double radius = 0;
};

/// A link as the contact method sees it, or a spring too stiff to follow.
struct LinkData {
    using Values = std::array<double, Constraint::mostRows>;

    std::shared_ptr<const Constraint> constraint{};
    std::array<SolidIndex, 4> solids{};
    std::size_t ends = 2;
    LinkState state{};
    /// The length to which tolerances are relative, and the one that turns its angles into metres.
    double size = 1;
    double lever = 1;
    const Signal* motorSpeed = nullptr;
    const Spring* spring = nullptr;
    /// Of each row, in its own unit: the mean force in the last slice, the first kick's impulse, and the
    /// rate at the start of the slice.
    Values forces{};
    Values first{};
    Values startRates{};
    /// The part of its error that this slice leaves alone.
    Values kept{};
    /// Where its rows are among its island's.
    std::size_t firstRow = 0;

    std::span<const RowType> types() const { return constraint->rowTypes(); }
    double scaleOf(std::size_t row) const { return types()[row].isAngular ? lever : 1; }
};

/// What a body remembers of its island, so that islands can merge and part freely.
struct History {
    /// The length for the next slice.
    double slice = infinity;
    /// Its share of what the island has saved for direct solves.
    double credit = 0;
    /// The largest so far: the square of the speed of its rim, and its kinetic energy.
    double peakSpeed = 0;
    double peakEnergy = 0;
    /// The sum of the errors in energy of its islands, if it was the first body of the last, J.
    double drift = 0;
    double lastBlow = -infinity;
    /// Where it was when it last was not still.
    Vec3 markedPosition{infinity};
    Quat markedRotation = noRotation;
    /// In this step, where its place matters: work that contacts and links have taken from it, and the heat
    /// of drag and dampers, J.
    double work = 0;
    double heat = 0;
    /// Until its first step, and until its first forces are found.
    bool isNew = true;
    bool hasForces = false;
};

/// The whole scene as the contact method sees it. Each island works on its own part.
struct Stage {
    explicit Stage(World& source);

    std::span<const Fixture> fixturesOf(SolidIndex solid) const {
        return std::span(fixtures).subspan(firstFixture[solid],
                                           firstFixture[solid + 1] - firstFixture[solid]);
    }
    LinkEnds endsOf(const LinkData& link) const;
    /// The narrow phase, at the poses that free flight gives at a time within the slice.
    Touch touchOf(const Pair& pair, double margin, double time = 0) const;
    /// A contact without points.
    Contact contactOf(const Pair& pair) const;
    double sizeOf(const Pair& pair) const;
    /// Whether the second solid is a sphere or a particle, and the first has one collider about its centre.
    bool meetsSphere(const Pair& pair) const {
        return solids[pair.b].turningReach == 0 && fixtures[pair.fixtures[0]].isCentred &&
               fixturesOf(pair.a).size() == 1;
    }
    /// Makes what gives an assembly's forces, if it has any and that is not there yet.
    void prepareForces(Assembly& assembly);

    World& world;
    const Model& model;
    Settings settings;
    bool planar;
    /// Whether any body is not a sphere.
    bool hasEdges = false;
    bool hasStaticFriction = false;
    LargeArray<Solid> solids;
    LargeArray<History> histories;
    ContactPool contacts;
    std::vector<Reach> reaches;
    LargeArray<Fixture> fixtures;
    std::vector<std::uint32_t> firstFixture;
    /// The grounds, then the walls.
    std::vector<Ground> planes;
    /// One for each of the model's links, then the stiff springs.
    std::vector<LinkData> links;
    std::vector<std::uint32_t> assemblyOf;
    std::vector<Assembly> assemblies;
    /// For each spring, its link if it is too stiff; else `none`.
    std::vector<std::uint32_t> linkOfSpring;
};

/// Bodies that are solved together for a step, and what came of it.
struct Island {
    std::span<const SolidIndex> bodies{};
    std::span<Pair* const> pairs{};
    std::span<Assembly* const> assemblies{};

    struct Outcome {
        /// Work that contacts and links have taken; it is heat where it is not negative. J
        double work = 0;
        /// By drag and dampers, and by drives and motors, J.
        double dissipated = 0;
        double supplied = 0;
        std::uint64_t collisions = 0;

        /// Whether any contact pushes, and one on something that cannot move.
        bool isLoaded = false;
        bool isSupported = false;
        /// Left by the solver, m/s.
        double residual = 0;
        bool converged = true;
    } outcome{};
};

} // namespace joule::contact
