#pragma once

#include "core/mechanics/contact/collision/contacts.h"
#include "core/mechanics/contact/links.h"

#include <algorithm>
#include <span>
#include <vector>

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
    bool sleep = true;
    bool warmStart = true;
    bool refreshBaumgarte = false;
};

/// Everything that the parts of the contact method work on together.
struct Stage {
    Stage(const Model& source, std::span<const BodyState> states);

    /// So short that the impulses of a slice say nothing about forces; the last ones are kept instead.
    bool isBrief(double time) const { return time < 1e-5 * settings.dt; }

    /// An iteration that has not converged leaves errors in velocity, and a short slice that mends them
    /// seems to need huge forces. This is how much to believe of a change in force, if `usual` is long
    /// enough.
    static double trustIn(double time, double usual) { return std::min(2 * time / usual, 1.0); }

    /// So few bodies that springs and links can be followed in finer slices.
    bool isSmall() const { return model.bodies.size() <= 32; }

    const Model& model;
    Settings settings;
    bool planar;
    /// Some surface resists rolling.
    bool anyRolling = false;
    std::vector<Solid> solids;
    /// The median of the bodies' sizes; it stands in for that of a particle.
    double typicalSize;
    Contacts contacts;
    std::vector<Link> links;
    /// The bodies that can move and are not asleep, in order.
    std::vector<SolidIndex> awake;
};

/// Bodies that can push on each other in this slice, and what connects them.
struct Island {
    std::span<const SolidIndex> bodies;
    std::span<const Touch> touches;
    std::span<Link* const> links;
    /// Too large and too interconnected for a direct solve.
    bool crowded = false;
    /// Left by the solver, m/s.
    double residual = 0;
    /// Inelastic impacts between bodies in this slice.
    std::uint32_t hits = 0;
};

} // namespace joule::contact
