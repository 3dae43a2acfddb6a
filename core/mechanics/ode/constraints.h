#pragma once

#include "core/mechanics/ode/motor_speed.h"
#include "core/mechanics/ode/row_solver.h"
#include "core/mechanics/world.h"

namespace joule::ode {

/// How far a slack rope, a hinge within its limits or a slipping motor is from taking hold.
struct Margin {
    double value = 0;
    /// None for a motor.
    std::optional<double> rate{};
    /// Values this close count as equal.
    double skin = 0;
};

/// Holds bodies to their rods, ropes and joints: by multipliers within a step, and by projection after it.
class Constraints {
public:
    explicit Constraints(World& world);

    bool any() const { return !modes_.empty(); }
    /// Whether a row can let go or take hold.
    bool canSwitch() const { return canSwitch_; }
    const Linkage& linkage() const { return linkage_; }
    const RowSolver& solver() const { return solver_; }

    /// Reads the motors' signals for the coming step.
    void aimMotors(double time, double step);
    /// Decides from the world's states which ropes, limits and motors hold in the coming step.
    void engage(double time);
    /// Whether any of those is engaged.
    bool canLetGo() const;
    /// Disengages those that bore nothing in the last `addReactions`, so that their return is looked for.
    void letGo();
    /// One for each row that does not hold, with rates taken from `motion`.
    void listMargins(double time, std::span<const BodyState> states, std::span<const BodyState> motion,
                     std::vector<Margin>& margins);

    /// Adds the constraint forces that go with these loads and gravity.
    void addReactions(double time, std::span<const BodyState> states, std::span<Load> loads);
    /// Whether a row bore its load in the last `addReactions`, or else was engaged.
    bool bears(std::size_t row) const { return bears_[row]; }
    /// By how much the rate of a row of the last `addReactions` is off.
    double slip(std::size_t row, double time, std::span<const BodyState> states) const;

    /// Adds the impulses, along the rows of the last `addReactions`, that would move these states onto
    /// the constraints in unit time. Returns the largest error in skins, and adds nothing below 1.
    double addClosingImpulses(std::span<const BodyState> states, std::span<Load> impulses);
    /// Moves positions the shortest way onto the rows that bear. Returns an object that cannot be met.
    std::optional<ObjectIndex> projectPositions(std::span<BodyState> states);
    void projectVelocities(double time, std::span<BodyState> states);

    /// Engages every rope and limit that the world's states have reached, however they move.
    void holdWhatIsReached();
    /// Stops, without bounce, whatever in the world runs into a constraint, and books the loss.
    void arrest();
    /// Prepares `yield` for impacts that would change velocities roughly so: the stops that they load hold.
    void brace(std::span<const Twist> changes);
    /// Turns the changes of velocity that an impulse would cause in free bodies into those of held ones.
    void yield(std::span<Twist> changes);

private:
    enum class Mode : std::uint8_t { Held, Slack, Forward, Backward };

    double skin(std::size_t row, std::span<const BodyState> states) const;
    double stillness(std::size_t row, std::span<const BodyState> states) const;
    double worstError(std::span<const Row> rows, std::span<const BodyState> states, std::size_t& worst) const;
    Demand impactDemand(std::size_t row, double change) const;
    Demand closingDemand(std::size_t row, double error) const;
    void addMultipliers(std::span<Load> loads) const;
    void addResponses(std::span<BodyState> states) const;
    Linkage::Kind kindOf(std::size_t row) const { return linkage_.roles()[row].kind; }

    World& world_;
    double dt_;
    Linkage linkage_;
    RowSolver solver_;
    bool canSwitch_ = false;
    std::vector<Mode> modes_;
    std::vector<bool> bears_;
    std::vector<MotorSpeed> speeds_;
    std::vector<Row> scratchRows_;
};

} // namespace joule::ode
