#include "core/mechanics/ode/integrator.h"

#include <cmath>

namespace joule::ode {
namespace {

/// First order: everything moves on at the rate it has at the start. Oscillations gain energy.
class Euler final : public Integrator {
public:
    using Integrator::Integrator;

    void step(double time, double h, Change& y) override {
        clear(y);
        system().derive(time, y, rate_);
        addScaled(y, y, h, rate_);
    }

private:
    Change rate_ = system().zero();
};

/// First order: velocities first, then positions with the new velocities. Orbits keep their energy.
class SymplecticEuler final : public Integrator {
public:
    using Integrator::Integrator;

    void step(double time, double h, Change& y) override {
        clear(y);
        system().derive(time, y, rate_);
        addScaled(y, y, h, rate_, system().layout().coordinates());
        system().drift(h, y);
    }

private:
    Change rate_ = system().zero();
};

/// Second order, symplectic and the same backwards: half a kick, a drift, half a kick.
class Verlet : public Integrator {
public:
    using Integrator::Integrator;

    void step(double time, double h, Change& y) override {
        clear(y);
        leap(time, h, y);
    }

protected:
    void leap(double time, double h, Change& y) {
        system().derive(time, y, rate_);
        addScaled(y, y, h / 2, rate_, system().layout().coordinates());
        system().drift(h, y);
        kickImplicitly(time + h, h / 2, y);
    }

private:
    /// Mirrors the first kick by using the force at the velocity that it ends with. Without that,
    /// damping and drag would be of first order only.
    void kickImplicitly(double time, double h, Change& y) {
        const Layout& layout = system().layout();
        before_ = y;
        double lastChange = infinity;
        for (int round = 0; round < 30; ++round) {
            system().derive(time, y, rate_);
            double change = 0;
            for (std::size_t i = layout.coordinates(); i < layout.work(0); ++i) {
                change += lengthSquared(before_[i] + h * rate_[i] - y[i]);
            }
            addScaled(y, before_, h, rate_, layout.coordinates());
            if (!(change > 0 && change < lastChange)) {
                return;
            }
            lastChange = change;
        }
    }

    Change rate_ = system().zero();
    Change before_;
};

/// Fourth order and symplectic: three Verlet steps, the middle one backwards, whose errors cancel.
class Yoshida4 final : public Verlet {
public:
    using Verlet::Verlet;

    void step(double time, double h, Change& y) override {
        const double outer = h / (2 - std::cbrt(2.0));
        clear(y);
        leap(time, outer, y);
        leap(time + outer, h - 2 * outer, y);
        leap(time + h - outer, outer, y);
    }
    bool isLowOrder() const override { return false; }
};

/// Fourth order: a weighted mean of the rates at the start, twice at the middle, and at the end.
class Rk4 final : public Integrator {
public:
    using Integrator::Integrator;

    void step(double time, double h, Change& y) override {
        system().derive(time, start_, k1_);
        addScaled(y, start_, h / 2, k1_);
        system().derive(time + h / 2, y, k2_);
        addScaled(y, start_, h / 2, k2_);
        system().derive(time + h / 2, y, k3_);
        addScaled(y, start_, h, k3_);
        system().derive(time + h, y, k4_);
        for (std::size_t i = 0; i < y.size(); ++i) {
            y[i] = h * (k1_[i] + 2.0 * (k2_[i] + k3_[i]) + k4_[i]) / 6.0;
        }
    }
    bool isLowOrder() const override { return false; }

private:
    const Change start_ = system().zero();
    Change k1_ = start_;
    Change k2_ = start_;
    Change k3_ = start_;
    Change k4_ = start_;
};

} // namespace

std::unique_ptr<Integrator> makeExplicitIntegrator(System& system, std::string_view name) {
    if (name == "euler") {
        return std::make_unique<Euler>(system);
    }
    if (name == "symplectic_euler") {
        return std::make_unique<SymplecticEuler>(system);
    }
    if (name == "verlet") {
        return std::make_unique<Verlet>(system);
    }
    if (name == "yoshida4") {
        return std::make_unique<Yoshida4>(system);
    }
    return std::make_unique<Rk4>(system);
}

} // namespace joule::ode
