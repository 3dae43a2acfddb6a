#pragma once

#include "core/mechanics/contact/solver/system.h"
#include "core/mechanics/forces/forces.h"

#include <array>
#include <span>
#include <vector>

namespace joule::contact {

/// A row of a link, and by how much its two ends are out of place along it, m.
struct LinkRow {
    enum class Role : std::uint8_t {
        Hold,   ///< keeps the error at zero
        Stop,   ///< keeps it from going negative
        Motor,  ///< aims for a speed with a limited torque
        Spring, ///< pulls by the error
    };

    Role role = Role::Hold;
    Row row{};
    double error = 0;
};

struct LinkRows {
    static constexpr std::size_t most = 8;

    std::array<LinkRow, most> items{};
    std::size_t count = 0;

    void add(LinkRow::Role role, const Row& row, double error) { items[count++] = {role, row, error}; }
    std::span<const LinkRow> all() const { return {items.data(), count}; }
};

/// A rod, rope, hinge or pivot, or a spring too stiff to follow. Exactly one of the pointers is set.
struct Link {
    /// The `to` end, and the `from` end.
    SolidIndex a = 0;
    SolidIndex b = 0;
    Vec3 anchorA{0};
    Vec3 anchorB{0};
    /// The length to which tolerances are relative, and which turns its angles into metres.
    double size = 1;
    const Tether* tether = nullptr;
    const Joint* joint = nullptr;
    const Spring* spring = nullptr;
    /// Of a hinge, unwrapped.
    double angle = 0;
    double motorSpeed = 0;
    /// Of each row, N. The next solve starts from them.
    std::array<double, LinkRows::most> forces{};
    /// What its motor has given in this slice, J.
    double supplied = 0;
    /// In a spring at the start of the slice, J.
    double stored = 0;

    LinkRows rowsAt(const Pose& poseA, const Pose& poseB) const;
    /// The angle of a hinge, in the turn nearest to the last one.
    double angleAt(const Pose& poseA, const Pose& poseB) const;
    /// Starts the link's group. Its impulses act for `time`, and a spring looks `ahead` in time.
    /// Only motors and springs get a bias.
    void addTo(System& system, const Solid& first, const Solid& second, const LinkRows& rows, double time,
               double ahead) const;
    void keepForces(const System& system, const Group& group, double time);
    /// The bias of a spring for each metre of stretch.
    double springGain(double ahead) const;

    double springEnergy(const Pose& poseA, const Pose& poseB) const;
    double tension() const;
    double jointForce() const;
    double motorTorque() const;
};

/// Tethers first, then joints, then the stiff springs, each in the model's order.
std::vector<Link> makeLinks(const Model& model, std::span<const Solid> solids,
                            std::span<const Spring* const> stiffSprings, double typicalSize);

} // namespace joule::contact
