#include "core/heat/heat_part.h"

#include "core/heat/assembly.h"

#include <algorithm>

namespace joule {
namespace {

using heat::Network;

bool isThermal(const Object& object) { return object.type->category == Category::Heat || object.is("fluid"); }

class NetworkPart final : public HeatPart {
public:
    NetworkPart(const Scene& scene, Inputs& inputs) : assembly_(scene, inputs) {
        addNodes(assembly_);
        for (const Object& object : scene.objects) {
            if (object.is("room") || object.is("fluid")) {
                addAbsorber(object);
            }
        }
        addBuilding(assembly_);
        addSources(assembly_);
        assembly_.start();
    }

    void settle(double time) override { assembly_.moveTo(time); }

    void advance(double time, double step) override {
        step_ = step;
        if (!assembly_.stepper().advance(time, step)) {
            const ObjectIndex owner = assembly_.network.nodes[assembly_.stepper().worstNode()].owner;
            throw Divergence(time, assembly_.scene.objects[owner].id,
                             "check the signals and the controllers that feed it heat");
        }
        for (auto& [object, joules] : absorbing_) {
            joules = 0;
        }
        assembly_.moveTo(time + step);
    }

    Probe probe(const Channel& channel) override {
        const Probe* found = channel.object ? assembly_.channel(*channel.object, channel.quantity) : nullptr;
        return found != nullptr ? *found : Probe();
    }

    void describe(Frame& frame) override {
        const std::vector<Object>& objects = assembly_.scene.objects;
        for (ObjectIndex object = 0; object < objects.size(); ++object) {
            const Probe* temperature = assembly_.channel(object, "temperature");
            const Probe* power = assembly_.channel(object, "power");
            if (temperature != nullptr || power != nullptr) {
                frame.heat.push_back({.object = object,
                                      .temperature = temperature != nullptr
                                                         ? (*temperature)()
                                                         : std::numeric_limits<double>::quiet_NaN(),
                                      .power = power != nullptr ? (*power)() : 0});
            }
        }
        for (const heat::Assembly::Arrow& arrow : assembly_.arrows) {
            frame.flows.push_back(
                {.position = arrow.position, .direction = arrow.direction, .power = arrow.power()});
        }
    }

    void saveState(Scene& scene) override { assembly_.save(scene); }

    HeatLedger ledger() const override {
        const heat::Stepper& stepper = assembly_.stepper();
        HeatLedger ledger{.stored = stepper.stored(), .lost = stepper.lost()};
        for (const Network::Gain& gain : assembly_.network.gains) {
            (gain.isSupplied ? ledger.supplied : ledger.absorbed) +=
                gain.scale * stepper.integral(gain.power);
        }
        for (const Network::Supply& supply : assembly_.network.supplies) {
            ledger.supplied += stepper.integral(supply.delivered);
        }
        for (const auto& [heat, share] : assembly_.flues) {
            ledger.supplied += share * stepper.integral(heat);
            ledger.lost += share * stepper.integral(heat);
        }
        return ledger;
    }

    void absorb(ObjectIndex roomOrFluid, double joules) override { absorbing_.at(roomOrFluid) += joules; }

private:
    void addAbsorber(const Object& box) {
        const auto power = [this, &joules = absorbing_[assembly_.indexOf(box)]](double) {
            return joules / step_;
        };
        assembly_.network.gains.push_back({.into = assembly_.nodeOf(box),
                                           .power = assembly_.network.add({.at = power}),
                                           .isSupplied = false});
    }

    heat::Assembly assembly_;
    /// What each room and fluid takes in over the coming step, J.
    std::unordered_map<ObjectIndex, double> absorbing_;
    double step_ = 1;
};

} // namespace

std::unique_ptr<HeatPart> makeHeatPart(const Scene& scene, Inputs& inputs) {
    if (std::ranges::none_of(scene.objects, isThermal)) {
        return nullptr;
    }
    return std::make_unique<NetworkPart>(scene, inputs);
}

} // namespace joule
