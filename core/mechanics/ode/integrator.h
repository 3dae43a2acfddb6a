#pragma once

#include "core/mechanics/ode/system.h"

#include <memory>
#include <string_view>

namespace joule::ode {

/// Takes a system one step on from the world's states, which it leaves alone.
class Integrator {
public:
    explicit Integrator(System& system) : system_(system) {}
    Integrator(const Integrator&) = delete;
    Integrator& operator=(const Integrator&) = delete;
    virtual ~Integrator() = default;

    /// Takes a step of at most `limit`, and returns its length. Throws Divergence.
    virtual double attempt(double time, double limit, Change& y) {
        step(time, limit, y);
        return limit;
    }
    /// Takes a step of just this length, no longer than the last attempt.
    virtual void step(double time, double h, Change& y) = 0;
    /// Whether the end of a step moves on a parabola as the step grows, and not with its own velocity.
    virtual bool isLowOrder() const { return true; }

protected:
    System& system() { return system_; }

private:
    System& system_;
};

/// `euler`, `symplectic_euler`, `verlet`, `rk4` or `yoshida4`.
std::unique_ptr<Integrator> makeExplicitIntegrator(System& system, std::string_view name);
std::unique_ptr<Integrator> makeImplicitIntegrator(System& system);
/// Where things can collide it keeps its steps short enough to be interpolated.
std::unique_ptr<Integrator> makeAdaptiveIntegrator(System& system, double tolerance, bool canCollide);

inline void clear(Change& y) { std::ranges::fill(y, Vec3(0)); }

/// sum = y + factor·rate, from one element on.
inline void addScaled(Change& sum, const Change& y, double factor, const Change& rate, std::size_t from = 0) {
    for (std::size_t i = from; i < sum.size(); ++i) {
        sum[i] = y[i] + factor * rate[i];
    }
}

} // namespace joule::ode
