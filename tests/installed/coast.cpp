#include "coast.h"

namespace {

/// An engine in which nothing is ever accelerated.
class Coast : public joule::Engine {
public:
    explicit Coast(joule::World& world) : world_(world) {}

    void advance(double /*time*/, double step) override {
        for (joule::BodyState& state : world_.states) {
            state.position += step * state.velocity;
        }
    }
    std::optional<double> measure(joule::Measure /*what*/, std::size_t /*index*/) override { return {}; }
    joule::EngineReport report() const override {
        return {.method = "coasting", .warnings = {"it ignores all forces"}};
    }

private:
    joule::World& world_;
};

} // namespace

joule::EngineKind CoastPlugin::engine() const {
    return {.id = "coast", .label = "Coast", .create = [](joule::World& world) {
                return std::make_unique<Coast>(world);
            }};
}
