#include "core/scene/types/heat_declare.h"

namespace joule::declare {
namespace {

std::vector<ChannelType> gainChannels() {
    return {{"power", dim::power, "Given off."}, {"energy", dim::energy, "Given off so far."}};
}

ObjectType heaterType() {
    return {.name = "heater",
            .help = "Puts a given power into a node or a room.",
            .properties = {warmed("into", "What it warms."),
                           signal("power", dim::power, "Negative cools.").required(), drawnAt(),
                           savedState()},
            .channels = gainChannels()};
}

ObjectType peopleType() {
    return {.name = "people",
            .help = "Those who are in a room, and warm it.",
            .properties = {inRoom(), signal("count", dim::none, "How many are there.").byDefault(1),
                           number("power", dim::power, "Sensible heat of each.").atLeast(0).byDefault(80),
                           drawnAt(), savedState()},
            .channels = gainChannels()};
}

ObjectType applianceType() {
    return {.name = "appliance",
            .help = "A lamp, a cooker or a computer: all that it draws warms the room.",
            .properties = {inRoom(),
                           number("power", dim::power, "Drawn at full level.").atLeast(0).byDefault(100),
                           signal("level", dim::none, "0 to 1.").byDefault(1), drawnAt(), savedState()},
            .channels = gainChannels()};
}

void checkRadiator(const Object& radiator, const Scene& /*scene*/, std::vector<Problem>& problems) {
    if (radiator.has("boiler") && radiator.text("kind") != "water") {
        problems.push_back(
            {.object = radiator.id, .property = "kind", .cause = "must be \"water\" to have a boiler"});
    }
}

ObjectType radiatorType() {
    return {
        .name = "radiator",
        .help = "Gives off power·(ΔT/50 K)^exponent, after EN 442.",
        .properties =
            {
                inRoom(),
                signal("level", dim::none, "0 to 1: the share of its power, or of its flow of water.")
                    .byDefault(1),
                number("power", dim::power, "Rated at 75/65/20 °C.").above(0).byDefault(1000),
                choice("kind", {"electric", "water"}, "It takes in level·power, or water through a valve."),
                number("capacity", dim::heatCapacity,
                       "0 is instant. Left out: 0 if electric, and 37 kJ/K a rated kW with water.")
                    .atLeast(0),
                number("exponent", dim::none, "Of the excess temperature.").within(1, 2).byDefault(1.3),
                reference("boiler", {"boiler"}, "Where its water comes from.")
                    .insteadOf("supply_temperature"),
                signal("supply_temperature", dim::temperature, "Of its water, without a boiler.")
                    .byDefault(75),
                number("temperature", dim::temperature, "At the start; left out, the room's."),
                drawnAt(),
                savedState(),
            },
        .channels = {{"temperature", dim::temperature, "Mean over its surface."},
                     {"power", dim::power, "Given off."},
                     {"intake", dim::power, "Taken from the mains or the water."},
                     {"energy", dim::energy, "Taken in so far."},
                     {"level", dim::none, "0 to 1."}},
        .check = checkRadiator};
}

Properties firing(double efficiency) {
    return {
        choiceFrom("fuel", fuels(), "What it burns.").byDefault("natural_gas"),
        number("efficiency", dim::none, "Useful heat over the fuel's lower heating value.")
            .within(0.01, 1)
            .byDefault(efficiency),
        number("tank", dim::mass, "Fuel in store at the start; left out, it never runs out.").atLeast(0),
        number("price", dim::none, "Of a kWh of fuel, in any currency.").atLeast(0).byDefault(0),
        drawnAt(),
        savedState(),
    };
}

std::vector<ChannelType> firingChannels() {
    constexpr Dimension litres{.name = "volume in litres", .unit = "L"};
    constexpr Dimension kilowattHours{.name = "energy in kilowatt-hours", .unit = "kWh"};
    std::vector<ChannelType> channels = gainChannels();
    channels.insert(channels.end(), {{"fuel_mass", dim::mass, "Burnt so far."},
                                     {"fuel_volume", dim::volume, "Burnt so far."},
                                     {"fuel_litres", litres, "Burnt so far."},
                                     {"fuel_energy", dim::energy, "Burnt so far, by lower heating value."},
                                     {"fuel_kwh", kilowattHours, "Burnt so far, by lower heating value."},
                                     {"cost", dim::none, "Of the fuel burnt so far."},
                                     {"tank", dim::mass, "Fuel left; 0 without a tank."}});
    return channels;
}

void checkFiring(const Object& burner, const Scene& /*scene*/, std::vector<Problem>& problems) {
    if (burner.has("tank") && burner.text("fuel") == "electricity") {
        problems.push_back({.object = burner.id, .property = "tank", .cause = "cannot hold electricity"});
    }
}

ObjectType stoveType() {
    const Properties own{
        warmed("into", "What it warms."),
        number("power", dim::power, "Useful heat at full level.").above(0).byDefault(2000),
        signal("level", dim::none, "0 to 1.").byDefault(1),
    };
    return {.name = "stove",
            .help = "Burns fuel to warm a room or a pot.",
            .properties = join({own, firing(0.75)}),
            .channels = firingChannels(),
            .check = checkFiring};
}

ObjectType boilerType() {
    const Properties curve{
        number("slope", dim::none, "Kelvins of supply for each kelvin that outdoors is below `base`.")
            .atLeast(0)
            .required(),
        number("base", dim::temperature, "The supply when outdoors is as warm.").byDefault(20),
    };
    const Properties own{
        number("power", dim::power, "The most useful heat that it gives.").above(0).byDefault(20000),
        signal("supply_temperature", dim::temperature, "What it aims for; with a curve, the most.")
            .byDefault(75),
        record("heating_curve", curve, "Lets the supply follow the outdoor temperature."),
    };
    std::vector<ChannelType> channels = firingChannels();
    channels.push_back({"supply_temperature", dim::temperature, "Of the water that leaves it."});
    return {.name = "boiler",
            .help = "Burns fuel to heat the water of radiators.",
            .properties = join({own, firing(0.9)}),
            .channels = channels,
            .check = checkFiring};
}

} // namespace

std::vector<ObjectType> heatSourceTypes() {
    return {radiatorType(), boilerType(), stoveType(), heaterType(), peopleType(), applianceType()};
}

} // namespace joule::declare
