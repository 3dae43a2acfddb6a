#include "core/heat/assembly.h"
#include "core/scene/limits.h"
#include "core/scene/types/heat_library.h"

#include <algorithm>
#include <cmath>

namespace joule::heat {
namespace {

// EN 442 rates a radiator with water that enters at 75 °C and leaves at 65 °C, in air at 20 °C.
constexpr double ratedExcess = 50;
constexpr double ratedCooling = 10;
/// Of water and metal, J/K for each rated watt.
constexpr double waterRadiatorCapacity = 37;

using Quantity = Network::Quantity;

Quantity constant(double value) {
    return {.at = [value](double) { return value; }};
}

/// Adds a power whose integral is the object's `energy`, in a continued run too.
Slot addMetered(Assembly& assembly, const Object& object, Quantity power) {
    power.integralAtStart = object.value("state")["energy"].number();
    const Slot slot = assembly.network.add(std::move(power));
    assembly.addChannel(object, "energy", [&assembly, slot] { return assembly.total(slot); });
    assembly.onSave(object, [&assembly, slot](Object& copy) {
        copy.set("state", Value::Map{{"energy", assembly.total(slot)}});
    });
    return slot;
}

Slot addGain(Assembly& assembly, const Object& object, std::string_view target, Quantity power) {
    const Slot slot = addMetered(assembly, object, std::move(power));
    assembly.network.gains.push_back(
        {.into = assembly.nodeOf(assembly.referredBy(object, target)), .power = slot});
    assembly.addChannel(object, "power", [&assembly, slot] { return assembly.value(slot); });
    return slot;
}

void addPeople(Assembly& assembly, const Object& people) {
    Quantity power = assembly.signal(people, "count");
    power.at = [count = power.at, each = people.number("power")](double time) {
        return each * std::max(count(time), 0.0);
    };
    addGain(assembly, people, "room", std::move(power));
}

/// Keeps a burner's power within what its tank still holds. `addFuel` says what draws on that tank.
Network::Tank* limitByTank(Assembly& assembly, const Object& burner, Quantity& power) {
    if (!burner.has("tank")) {
        return nullptr;
    }
    Network::Tank* tank = &assembly.network.tanks.emplace_back();
    power = {.at = [wanted = power.at, tank](double time) { return std::min(wanted(time), tank->mostPower); },
             .varies = true};
    return tank;
}

void addFuel(Assembly& assembly, const Object& burner, Slot heat, Network::Tank* tank) {
    constexpr double kilowattHour = 3.6e6;
    const Fuel& fuel = named(fuels(), burner.text("fuel"));
    const double efficiency = burner.number("efficiency");
    const double heatPerMass = efficiency * fuel.heatingValue;
    assembly.flues.emplace_back(heat, 1 / efficiency - 1);
    const auto count = [&](std::string_view channel, double perJoule) {
        assembly.addChannel(burner, channel,
                            [&assembly, heat, perJoule] { return perJoule * assembly.total(heat); });
    };
    count("fuel_mass", 1 / heatPerMass);
    count("fuel_volume", 1 / heatPerMass / fuel.density);
    count("fuel_litres", 1000 / heatPerMass / fuel.density);
    count("fuel_energy", 1 / efficiency);
    count("fuel_kwh", 1 / efficiency / kilowattHour);
    count("cost", burner.number("price") / efficiency / kilowattHour);
    if (tank == nullptr) {
        assembly.addChannel(burner, "tank", [] { return 0.0; });
        return;
    }
    tank->drawn = heat;
    tank->emptyAt = burner.number("tank") * heatPerMass;
    const Probe left = [&assembly, tank, heatPerMass] {
        return tank->mostPower > 0 ? (tank->emptyAt - assembly.stepper().integral(tank->drawn)) / heatPerMass
                                   : 0;
    };
    assembly.addChannel(burner, "tank", left);
    assembly.onSave(burner, [left](Object& copy) { copy.set("tank", left()); });
}

void addStove(Assembly& assembly, const Object& stove) {
    Quantity power = assembly.share(stove, "level", stove.number("power"));
    Network::Tank* tank = limitByTank(assembly, stove, power);
    addFuel(assembly, stove, addGain(assembly, stove, "into", std::move(power)), tank);
}

std::size_t addSupply(Assembly& assembly, const Object& owner, Quantity setpoint, Quantity mostPower,
                      Slot delivered) {
    assembly.network.supplies.push_back(
        {.node = assembly.network.add(Network::Mass{.owner = assembly.indexOf(owner)}),
         .setpoint = assembly.network.add(std::move(setpoint)),
         .mostPower = assembly.network.add(std::move(mostPower)),
         .delivered = delivered});
    return assembly.network.supplies.size() - 1;
}

double flowOf(Assembly& assembly, Node supply, const Network::Feed& feed) {
    return assembly.value(feed.conductance) *
           std::max(assembly.temperature(supply) - assembly.temperature(feed.into), 0.0);
}

Quantity supplySetpoint(Assembly& assembly, const Object& boiler) {
    Quantity most = assembly.signal(boiler, "supply_temperature");
    if (!boiler.has("heating_curve")) {
        return most;
    }
    const Record curve = boiler.record("heating_curve");
    const Node outdoors = assembly.outdoorAir(boiler, "heating_curve");
    const Quantity& air = assembly.network.quantities[*assembly.network.nodes[outdoors].boundary];
    return {.at =
                [most = most.at, air = air.at, base = curve.number("base"),
                 slope = curve.number("slope")](double time) {
                    return std::min(most(time), base + slope * std::max(base - air(time), 0.0));
                },
            .varies = most.varies || air.varies};
}

std::size_t addBoiler(Assembly& assembly, const Object& boiler) {
    Quantity mostPower = constant(boiler.number("power"));
    Network::Tank* tank = limitByTank(assembly, boiler, mostPower);
    const Slot delivered = addMetered(assembly, boiler, {});
    const std::size_t index =
        addSupply(assembly, boiler, supplySetpoint(assembly, boiler), std::move(mostPower), delivered);
    const Node node = assembly.network.supplies[index].node;
    addFuel(assembly, boiler, delivered, tank);
    assembly.addChannel(boiler, "supply_temperature",
                        [&assembly, node] { return assembly.temperature(node); });
    assembly.addChannel(boiler, "power", [&assembly, index, node] {
        double sum = 0;
        for (const Network::Feed& feed : assembly.network.supplies[index].feeds) {
            sum += flowOf(assembly, node, feed);
        }
        return sum;
    });
    return index;
}

/// How much further than to the radiator's mean temperature its water cools, as a factor. Along a radiator
/// water cools exponentially: a trickle to the mean and no further, the rated flow twice as far.
double coolingFactor(double flowShare) {
    const auto exponential = [](double share) {
        const double transferUnits = ratedCooling / ratedExcess / share;
        return 1 / (-1 / std::expm1(-transferUnits) - 1 / transferUnits);
    };
    static const double rated = exponential(1);
    return flowShare > 0 ? 1 + (exponential(flowShare) - 1) / (rated - 1) : 1;
}

void feedWithWater(Assembly& assembly, const Object& radiator, Node node, std::optional<std::size_t> boiler) {
    const std::size_t index =
        boiler ? *boiler
               : addSupply(assembly, radiator, assembly.signal(radiator, "supply_temperature"),
                           constant(limits::magnitude), assembly.network.add(Quantity{}));
    Quantity valve = assembly.share(radiator, "level");
    valve.at = [level = valve.at, ratedFlow = radiator.number("power") / ratedCooling](double time) {
        const double share = level(time);
        return share * ratedFlow * coolingFactor(share);
    };
    const Network::Feed feed{.into = node,
                             .conductance = assembly.network.add(std::move(valve)),
                             .delivered = addMetered(assembly, radiator, {})};
    Network::Supply& supply = assembly.network.supplies[index];
    supply.feeds.push_back(feed);
    assembly.addChannel(radiator, "intake",
                        [&assembly, from = supply.node, feed] { return flowOf(assembly, from, feed); });
}

/// Without a capacity, all that an electric radiator takes in is in the room at once.
void addInstantRadiator(Assembly& assembly, const Object& radiator, Node air) {
    const double rated = radiator.number("power");
    const Slot power = addGain(assembly, radiator, "room", assembly.share(radiator, "level", rated));
    assembly.addChannel(radiator, "intake", [&assembly, power] { return assembly.value(power); });
    assembly.addChannel(radiator, "temperature",
                        [&assembly, air, power, rated, exponent = radiator.number("exponent")] {
                            return assembly.temperature(air) +
                                   ratedExcess * std::pow(assembly.value(power) / rated, 1 / exponent);
                        });
}

void addRadiator(Assembly& assembly, const Object& radiator, std::optional<std::size_t> boiler) {
    const Object& room = assembly.referredBy(radiator, "room");
    const bool isWater = radiator.text("kind") == "water";
    const double rated = radiator.number("power");
    const double usualCapacity = isWater ? waterRadiatorCapacity * rated : 0;
    const double capacity = radiator.has("capacity") ? radiator.number("capacity") : usualCapacity;
    assembly.addChannel(radiator, "level", [&assembly, level = assembly.share(radiator, "level").at] {
        return level(assembly.time());
    });
    if (!isWater && capacity == 0) {
        addInstantRadiator(assembly, radiator, assembly.nodeOf(room));
        return;
    }
    const Node node = assembly.addMass(radiator, capacity,
                                       (radiator.has("temperature") ? radiator : room).number("temperature"));
    const double exponent = radiator.number("exponent");
    const Network::PowerLaw surface{.from = node,
                                    .to = assembly.nodeOf(room),
                                    .coefficient = rated / std::pow(ratedExcess, exponent),
                                    .exponent = exponent};
    assembly.network.powerLaws.push_back(surface);
    assembly.addChannel(radiator, "power", [&assembly, surface] { return assembly.flow(surface); });
    if (isWater) {
        feedWithWater(assembly, radiator, node, boiler);
    } else {
        const Slot intake = addMetered(assembly, radiator, assembly.share(radiator, "level", rated));
        assembly.network.gains.push_back({.into = node, .power = intake});
        assembly.addChannel(radiator, "intake", [&assembly, intake] { return assembly.value(intake); });
    }
}

} // namespace

void addSources(Assembly& assembly) {
    std::unordered_map<const Object*, std::size_t> boilers;
    for (const Object& object : assembly.scene.objects) {
        if (object.is("heater")) {
            addGain(assembly, object, "into", assembly.signal(object, "power"));
        } else if (object.is("appliance")) {
            addGain(assembly, object, "room", assembly.share(object, "level", object.number("power")));
        } else if (object.is("people")) {
            addPeople(assembly, object);
        } else if (object.is("stove")) {
            addStove(assembly, object);
        } else if (object.is("boiler")) {
            boilers.emplace(&object, addBoiler(assembly, object));
        }
    }
    for (const Object& object : assembly.scene.objects) {
        if (object.is("radiator")) {
            addRadiator(assembly, object,
                        object.has("boiler")
                            ? std::optional(boilers.at(&assembly.referredBy(object, "boiler")))
                            : std::nullopt);
        }
    }
}

} // namespace joule::heat
