#pragma once

#include "core/lab/simulation.h"

#include <filesystem>
#include <memory>
#include <vector>

namespace joule::fly {

/// How the ball is thrown, in whole steps of the sliders.
struct Aim {
    static constexpr int slowest = 10;
    static constexpr int fastest = 160;

    int degrees = 45;     ///< above the x axis, −180 to 180
    int speedTenths = 80; ///< of a metre a second

    Vec3 velocity() const;
    /// The aim that comes closest to a velocity.
    static Aim nearest(const Vec3& velocity);
};

/// The shipped levels, in order.
std::vector<std::filesystem::path> levelFiles();

/// A level being played: an ordinary scene with a body called `ball` and some targets.
class Level {
public:
    /// Throws InputError.
    explicit Level(const std::filesystem::path& file);

    const Scene& scene() const { return scene_; }
    /// The level with the ball given its velocity.
    Scene thrown(const Aim& aim) const;

    /// Puts everything back to the start. What was collected stays collected.
    void launch(const Aim& aim);
    /// Runs the throw on by one step. Throws Divergence.
    void step();
    bool isFlying() const;

    Simulation& simulation() { return *simulation_; }
    Vec3 ballStart() const;
    int throws() const { return throws_; }
    /// Where the collected targets are.
    std::vector<Vec3> collected() const;
    std::size_t targets() const { return targets_.size(); }
    bool isWon() const { return collected().size() == targets(); }

private:
    struct Goal {
        const Object* target = nullptr;
        bool isCollected = false;
    };

    Scene scene_;
    std::vector<Goal> targets_;
    std::unique_ptr<Simulation> simulation_;
    int throws_ = 0;
};

} // namespace joule::fly
