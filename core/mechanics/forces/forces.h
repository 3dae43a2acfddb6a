#pragma once

#include "core/mechanics/model.h"
#include "core/scene/signal.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace joule {

/// What the forces do to one body at one moment.
struct Load {
    Vec3 force{0};
    /// About the centre, in the world's frame.
    Vec3 torque{0};
    /// Power that drives, wind, currents, fields and the user's hand put into the ledger here, W.
    double supplied = 0;
    /// Power that dampers and drag turn into heat here, W.
    double dissipated = 0;
};

/// Potential energy by kind, J.
struct Potentials {
    double gravity = 0; ///< −m·g·x: zero at the origin
    double springs = 0;
    double gravitation = 0;
    double electric = 0; ///< between charges, and −q·E·x in a steady field that fills the world
    double buoyancy = 0;

    double total() const { return gravity + springs + gravitation + electric + buoyancy; }
};

/// The user's hand: draws a point of a body towards a target.
struct Pull {
    Anchor at{};
    Vec3 target{0};
};

enum class ForceKind : std::uint8_t {
    Weight,
    Spring,
    Drag,
    Buoyancy,
    Electric,
    Magnetic,
    Gravitation,
    Applied
};

/// One arrow of a body's free-body diagram.
struct BodyForce {
    ForceKind kind = ForceKind::Applied;
    /// Nothing for gravity, the air, the user's hand, and the sum over all other masses or charges.
    std::optional<ObjectIndex> source{};
    /// Where it acts, in the world.
    Vec3 point{0};
    Vec3 force{0};
    /// A torque that acts besides the moment of `force`.
    Vec3 couple{0};
};

/// One kind of force, with its potential and its power: core/mechanics/forces/term.h.
class ForceTerm;

/// Every force but uniform gravity and those of contacts and constraints, for all engines alike.
/// Along any motion, d(kinetic + potential)/dt = Σ (supplied − dissipated).
class Forces {
public:
    /// Both outlive this.
    Forces(const Model& model, Inputs& inputs);
    Forces(const Forces&) = delete;
    Forces& operator=(const Forces&) = delete;
    ~Forces();

    /// False when `evaluate` would give only zeros, so that an engine can skip it.
    bool any() const;
    bool anyButSprings() const;
    /// Overwrites one load a body. In a planar world the loads lie in the plane. An engine that treats
    /// springs in a way of its own leaves them out.
    void evaluate(double time, std::span<const BodyState> states, std::span<Load> loads,
                  bool withSprings = true);
    Potentials potentials(std::span<const BodyState> states);

    /// Tension positive, damping included.
    static double tension(const Spring& spring, std::span<const BodyState> states);
    /// The speed that the motor of `Model::joints[joint]` aims for, rad/s.
    double motorSpeed(std::size_t joint, double time) const;

    void setPull(const std::optional<Pull>& pull);
    const std::optional<Pull>& pull() const;

    /// The forces on one body apart, its weight among them.
    std::vector<BodyForce> on(BodyIndex body, double time, std::span<const BodyState> states);
    /// The longest step within which no force jumps, as one does where a charge enters a field's region.
    /// It shrinks towards the edge, and the step across it is too short to matter.
    double timeToEdge(std::span<const BodyState> states) const;
    /// The signal in a property of an object, such as a link's `motor_speed`.
    const Signal& signal(ObjectIndex object, std::string_view property) const;
    /// A further term, such as one that reads the state of links.
    void add(std::unique_ptr<ForceTerm> term);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace joule
