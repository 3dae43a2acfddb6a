#include "core/mechanics/forces/forces.h"

#if !__has_include("core/mechanics/forces/forces.cpp")
#define WEAK __attribute__((weak))
namespace joule {
struct Forces::State {
    std::optional<Pull> pull;
};
WEAK Forces::Forces(const Model&, Inputs&) : state_(std::make_unique<State>()) {}
WEAK Forces::~Forces() = default;
WEAK bool Forces::any() const { return false; }
WEAK void Forces::evaluate(double, std::span<const BodyState>, std::span<Load>, bool) {}
WEAK Potentials Forces::potentials(std::span<const BodyState>) { return {}; }
WEAK double Forces::tension(const Spring&, std::span<const BodyState>) { return 0; }
WEAK double Forces::motorSpeed(std::size_t, double) const { return 0; }
WEAK void Forces::setPull(const std::optional<Pull>&) {}
WEAK const std::optional<Pull>& Forces::pull() const { return state_->pull; }
} // namespace joule
#endif
