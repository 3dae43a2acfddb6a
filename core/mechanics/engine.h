#pragma once

#include "core/mechanics/world.h"
#include "core/scene/frame.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace joule {

/// What only an engine can know. The index is into the model's array of that kind, or else unused.
enum class Measure : std::uint8_t {
    Dissipated,    ///< `Ledger::dissipated`, if it is kept whole
    Supplied,      ///< `Ledger::supplied`, likewise
    Collisions,    ///< `Ledger::collisions`, likewise
    Pressure,      ///< `Ledger::wallImpulse` or `Ledger::virial`, likewise
    Overlap,       ///< deepest now, m
    Contacts,      ///< points that touch
    Residual,      ///< the largest error in velocity that the last solve left, m/s
    MeanFreePath,  ///< distance flown by all balls over twice their collisions, m
    TetherTension, ///< of a rod or rope, N
    JointForce,    ///< magnitude, N
    MotorTorque,   ///< of a joint's motor, N·m
    ContactForceX, ///< the sum of contact forces on a body, N
    ContactForceY,
    ContactForceZ,
    ContactSupport, ///< the sum of the contact forces on a body that push it against gravity, N
    AccelerationX,  ///< of a body at this instant; without it, the mean over the last step is used
    AccelerationY,
    AccelerationZ
};

/// How an engine solves a scene, for people.
struct EngineReport {
    /// Such as "ode, adaptive", or "Bullet 3.24, elastic preset".
    std::string method{};
    /// Why it chose that.
    std::string reason{};
    /// Settings in force, by name. `substeps`, `iterations` and `sleep` are named so wherever they apply.
    std::vector<std::pair<std::string, std::string>> settings{};
    /// Settings that it ignores, and things that it leaves out or is known to do badly here.
    std::vector<std::string> warnings{};
};

/// Moves the bodies of a world.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Advances by `step`, which is the scene's `dt` or less, and books the ledger. Throws Divergence.
    virtual void advance(double time, double step) = 0;
    /// Brings `World::states` up to date, for an engine that keeps them elsewhere between readings.
    /// Calling it more or less often never changes the motion.
    virtual void publish() {}

    /// Nothing for what it cannot measure, from the first instant on; that is never shown as zero.
    /// `publish` is called first.
    virtual std::optional<double> measure(Measure what, std::size_t index) = 0;
    virtual bool isAsleep(BodyIndex /*body*/) const { return false; }
    virtual void listContacts(std::vector<ContactPoint>& /*points*/) const {}
    virtual EngineReport report() const = 0;
};

struct EngineKind {
    /// The value of `solver.engine`.
    std::string id{};
    std::string label{};
    /// The world outlives the engine. Throws InputError, naming what is in the way, if it cannot run it.
    std::function<std::unique_ptr<Engine>(World&)> create{};
};

/// The engines that a simulation can choose from: `core` and `exact`, and those that plugins add.
class Engines {
public:
    Engines();
    void add(EngineKind kind);
    const std::vector<EngineKind>& all() const { return kinds_; }
    const EngineKind* find(std::string_view id) const;

private:
    std::vector<EngineKind> kinds_;
};

} // namespace joule
