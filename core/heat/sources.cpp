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
Slot addMetered(Assembly& now, const Object& object, Quantity power) {
    power.integralAtStart = object.value("state")["energy"].number();
    const Slot slot = now.network.add(std::move(power));
    now.addChannel(object, "energy", [&now, slot] { return now.total(slot); });
    now.onSave(object,
               [&now, slot](Object& copy) { copy.set("state", Value::Map{{"energy", now.total(slot)}}); });
    return slot;
}

Slot addGain(Assembly& now, const Object& object, std::string_view target, Quantity power) {
    const Slot slot = addMetered(now, object, std::move(power));
    now.network.gains.push_back({.into = now.nodeOf(now.referredBy(object, target)), .power = slot});
    now.addChannel(object, "power", [&now, slot] { return now.value(slot); });
    return slot;
}

void addPeople(Assembly& now, const Object& people) {
    Quantity power = now.signal(people, "count");
    power.at = [count = power.at, each = people.number("power")](double time) {
        return each * std::max(count(time), 0.0);
    };
    addGain(now, people, "room", std::move(power));
}

/// Keeps a burner's power within what its tank still holds. `addFuel` says what draws on that tank.
Network::Tank* limitByTank(Assembly& now, const Object& burner, Quantity& power) {
    if (!burner.has("tank")) {
        return nullptr;
    }
    Network::Tank* tank = &now.network.tanks.emplace_back();
    power = {.at = [wanted = power.at, tank](double time) { return std::min(wanted(time), tank->mostPower); },
             .varies = true};
    return tank;
}

void addFuel(Assembly& now, const Object& burner, Slot heat, Network::Tank* tank) {
    constexpr double kilowattHour = 3.6e6;
    const Fuel& fuel = named(fuels(), burner.text("fuel"));
    const double efficiency = burner.number("efficiency");
    const double heatPerMass = efficiency * fuel.heatingValue;
    now.flues.emplace_back(heat, 1 / efficiency - 1);
    const auto count = [&](std::string_view channel, double perJoule) {
        now.addChannel(burner, channel, [&now, heat, perJoule] { return perJoule * now.total(heat); });
    };
    count("fuel_mass", 1 / heatPerMass);
    count("fuel_volume", 1 / heatPerMass / fuel.density);
    count("fuel_litres", 1000 / heatPerMass / fuel.density);
    count("fuel_energy", 1 / efficiency);
    count("fuel_kwh", 1 / efficiency / kilowattHour);
    count("cost", burner.number("price") / efficiency / kilowattHour);
    if (tank == nullptr) {
        now.addChannel(burner, "tank", [] { return 0.0; });
        return;
    }
    tank->drawn = heat;
    tank->emptyAt = burner.number("tank") * heatPerMass;
    const Probe left = [&now, tank, heatPerMass] {
        return tank->mostPower > 0 ? (tank->emptyAt - now.stepper().integral(tank->drawn)) / heatPerMass : 0;
    };
    now.addChannel(burner, "tank", left);
    now.onSave(burner, [left](Object& copy) { copy.set("tank", left()); });
}

void addStove(Assembly& now, const Object& stove) {
    Quantity power = now.share(stove, "level", stove.number("power"));
    Network::Tank* tank = limitByTank(now, stove, power);
    addFuel(now, stove, addGain(now, stove, "into", std::move(power)), tank);
}

std::size_t addSupply(Assembly& now, const Object& owner, Quantity setpoint, Quantity mostPower,
                      Slot delivered) {
    now.network.supplies.push_back({.node = now.network.add(Network::Mass{.owner = now.indexOf(owner)}),
                                    .setpoint = now.network.add(std::move(setpoint)),
                                    .mostPower = now.network.add(std::move(mostPower)),
                                    .delivered = delivered});
    return now.network.supplies.size() - 1;
}

double flowOf(Assembly& now, Node supply, const Network::Feed& feed) {
    return now.value(feed.conductance) * std::max(now.temperature(supply) - now.temperature(feed.into), 0.0);
}

Quantity supplySetpoint(Assembly& now, const Object& boiler) {
    Quantity most = now.signal(boiler, "supply_temperature");
    if (!boiler.has("heating_curve")) {
        return most;
    }
    const Record curve = boiler.record("heating_curve");
    const Node outdoors = now.outdoorAir(boiler, "heating_curve");
    const Quantity& air = now.network.quantities[*now.network.nodes[outdoors].boundary];
    return {.at =
                [most = most.at, air = air.at, base = curve.number("base"),
                 slope = curve.number("slope")](double time) {
                    return std::min(most(time), base + slope * std::max(base - air(time), 0.0));
                },
            .varies = most.varies || air.varies};
}

std::size_t addBoiler(Assembly& now, const Object& boiler) {
    Quantity mostPower = constant(boiler.number("power"));
    Network::Tank* tank = limitByTank(now, boiler, mostPower);
    const Slot delivered = addMetered(now, boiler, {});
    const std::size_t index =
        addSupply(now, boiler, supplySetpoint(now, boiler), std::move(mostPower), delivered);
    const Node node = now.network.supplies[index].node;
    addFuel(now, boiler, delivered, tank);
    now.addChannel(boiler, "supply_temperature", [&now, node] { return now.temperature(node); });
    now.addChannel(boiler, "power", [&now, index, node] {
        double sum = 0;
        for (const Network::Feed& feed : now.network.supplies[index].feeds) {
            sum += flowOf(now, node, feed);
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

void feedWithWater(Assembly& now, const Object& radiator, Node node, std::optional<std::size_t> boiler) {
    const std::size_t index = boiler ? *boiler
                                     : addSupply(now, radiator, now.signal(radiator, "supply_temperature"),
                                                 constant(limits::magnitude), now.network.add(Quantity{}));
    Quantity valve = now.share(radiator, "level");
    valve.at = [level = valve.at, ratedFlow = radiator.number("power") / ratedCooling](double time) {
        const double share = level(time);
        return share * ratedFlow * coolingFactor(share);
    };
    const Network::Feed feed{.into = node,
                             .conductance = now.network.add(std::move(valve)),
                             .delivered = addMetered(now, radiator, {})};
    Network::Supply& supply = now.network.supplies[index];
    supply.feeds.push_back(feed);
    now.addChannel(radiator, "intake", [&now, from = supply.node, feed] { return flowOf(now, from, feed); });
}

/// Without a capacity, all that an electric radiator takes in is in the room at once.
void addInstantRadiator(Assembly& now, const Object& radiator, Node air) {
    const double rated = radiator.number("power");
    const Slot power = addGain(now, radiator, "room", now.share(radiator, "level", rated));
    now.addChannel(radiator, "intake", [&now, power] { return now.value(power); });
    now.addChannel(
        radiator, "temperature", [&now, air, power, rated, exponent = radiator.number("exponent")] {
            return now.temperature(air) + ratedExcess * std::pow(now.value(power) / rated, 1 / exponent);
        });
}

void addRadiator(Assembly& now, const Object& radiator, std::optional<std::size_t> boiler) {
    const Object& room = now.referredBy(radiator, "room");
    const bool isWater = radiator.text("kind") == "water";
    const double rated = radiator.number("power");
    const double usualCapacity = isWater ? waterRadiatorCapacity * rated : 0;
    const double capacity = radiator.has("capacity") ? radiator.number("capacity") : usualCapacity;
    now.addChannel(radiator, "level",
                   [&now, level = now.share(radiator, "level").at] { return level(now.time()); });
    if (!isWater && capacity == 0) {
        addInstantRadiator(now, radiator, now.nodeOf(room));
        return;
    }
    const Node node = now.addMass(radiator, capacity,
                                  (radiator.has("temperature") ? radiator : room).number("temperature"));
    const double exponent = radiator.number("exponent");
    const Network::PowerLaw surface{.from = node,
                                    .to = now.nodeOf(room),
                                    .coefficient = rated / std::pow(ratedExcess, exponent),
                                    .exponent = exponent};
    now.network.powerLaws.push_back(surface);
    now.addChannel(radiator, "power", [&now, surface] { return now.flow(surface); });
    if (isWater) {
        feedWithWater(now, radiator, node, boiler);
    } else {
        const Slot intake = addMetered(now, radiator, now.share(radiator, "level", rated));
        now.network.gains.push_back({.into = node, .power = intake});
        now.addChannel(radiator, "intake", [&now, intake] { return now.value(intake); });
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
