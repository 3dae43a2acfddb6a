#include "core/heat/heat_part.h"

#include "core/heat/assembly.h"
#include "core/scene/types/heat_library.h"

#include <algorithm>

namespace joule {
namespace {

using heat::Network;

bool isThermal(const Object& object) { return object.type->category == Category::Heat || object.is("fluid"); }

double volumeOf(const Object& box) {
    const Vec3 size = box.vector("size");
    return size.x * size.y * size.z;
}

double capacityByMass(const Object& object) {
    return object.number("mass") * (object.has("specific_heat")
                                        ? object.number("specific_heat")
                                        : named(materials(), object.text("material")).specificHeat);
}

class NetworkPart final : public HeatPart {
public:
    NetworkPart(const Scene& scene, Inputs& inputs) : assembly_(scene, inputs) {
        for (const Object& object : scene.objects) {
            addNode(object);
        }
        for (const Object& object : scene.objects) {
            addLink(object);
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
    void addNode(const Object& object) {
        if (object.is("outdoors")) {
            assembly_.addBoundary(object, "temperature");
        } else if (object.is("heat_node")) {
            assembly_.addMass(object, object.has("mass") ? capacityByMass(object) : object.number("capacity"),
                              object.number("temperature"));
        } else if (object.is("furniture")) {
            const Object& start = object.has("temperature") ? object : assembly_.referredBy(object, "room");
            assembly_.addMass(object, capacityByMass(object), start.number("temperature"));
        } else if (object.is("room")) {
            addAbsorber(object, object.number("air_capacity"));
        } else if (object.is("fluid")) {
            addAbsorber(object, object.number("density") * object.number("specific_heat"));
        }
    }

    void addAbsorber(const Object& box, double capacityPerVolume) {
        const heat::Node node =
            assembly_.addMass(box, capacityPerVolume * volumeOf(box), box.number("temperature"));
        const auto power = [this, &joules = absorbing_[assembly_.indexOf(box)]](double) {
            return joules / step_;
        };
        assembly_.network.gains.push_back(
            {.into = node, .power = assembly_.network.add({.at = power}), .isSupplied = false});
    }

    void addLink(const Object& object) {
        const auto nodeAt = [&](std::string_view end) {
            return assembly_.nodeOf(assembly_.referredBy(object, end));
        };
        Network::Link link;
        if (object.is("heat_link")) {
            link = {.from = nodeAt("from"), .to = nodeAt("to"), .conductance = object.number("conductance")};
        } else if (object.is("furniture")) {
            link = {.from = assembly_.nodeOf(object),
                    .to = nodeAt("room"),
                    .conductance = object.number("h") * object.number("area")};
        } else {
            return;
        }
        assembly_.link(link.from, link.to, link.conductance);
        assembly_.addChannel(object, "power", [this, link] { return assembly_.flow(link); });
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
