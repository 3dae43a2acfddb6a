#include "tests/core/heat/one_room.h"

#include <cmath>

using namespace joule;
using namespace joule::test::one_room;

/// Boilers, heat pumps, valves and heated floors.
class HousePlantTest : public QObject {
    Q_OBJECT

private slots:
    void waterGivesNoMoreThanItsFlowCarries() {
        Simulation run(roomWith(boiler, {{"radiator.power", "850"}}));
        CHECK_NEAR(run.read("radiator.intake"), 85 * 55, 1e-6);
        CHECK_NEAR(run.read("radiator.return_temperature"), 20, 1e-9);
        run.advanceTo(3 * day);
        CHECK_NEAR(run.read("source.return_temperature"), 65, 1e-5);
    }

    void aCondensingBoilerGainsFromCoolWater() {
        const auto efficiency = [](const char* supply) {
            Simulation run(
                roomWith(boiler, {{"source.condensing", "true"}, {"source.supply_temperature", supply}}));
            run.advanceTo(2 * day);
            const double heat = run.read("source.energy");
            const double fuel = run.read("source.fuel_energy");
            run.advanceTo(3 * day);
            return (run.read("source.energy") - heat) / (run.read("source.fuel_energy") - fuel);
        };
        CHECK_NEAR(efficiency("34.5"), 1.06, 0.003);
        CHECK_NEAR(efficiency("75"), 0.954, 0.003);
        CHECK_CONTAINS(refusalOf(roomWith(boiler, {{"source.fuel", "oil"}, {"source.efficiency", "1.1"}})),
                       "cannot be above 1.06");
    }

    void pricesAreSignalsByEitherHeatingValue() {
        Simulation run(roomWith(boiler, {{"source.price", R"({"steps": [[0, 0], ["1 d", 0.1]]})"},
                                         {"source.priced_by", "higher"}}));
        run.advanceTo(day);
        const double unpaid = run.read("source.fuel_kwh");
        run.advanceTo(2 * day);
        CHECK_NEAR(run.read("source.cost"), 0.111 * (run.read("source.fuel_kwh") - unpaid), 1e-9);
    }

    void aHeatPumpsBackupMakesUpTheRest() {
        Simulation run(roomWith(pump, {{"source.power", "200"}, {"source.backup_power", "2000"}}));
        run.advanceTo(day);
        const double backup = run.read("source.energy") - 200 * day;
        CHECK_NEAR(run.read("source.backup_energy"), backup, 1e-6 * backup);
        CHECK_NEAR(run.read("source.electricity"), backup + 200 * day / (0.45 * 318.15 / 45), 1e-4 * backup);
        CHECK_NEAR(run.read("source.cost"), 0.3 * run.read("source.electricity_kwh"), 1e-9);
        CHECK_NEAR(run.read("energy.supplied"), run.read("source.electricity"), 1e-3);
        CHECK_NEAR(test::endValue(roomWith(pump, {{"source.power", "200"}}), "room.temperature"), 200 / 42.5,
                   1e-5);
    }

    void aThermostaticValveSettlesWithinItsBand() {
        Simulation run(roomWith(boiler, {{"radiator.power", "1200"},
                                         {"radiator.valve_setpoint", "20"},
                                         {"room.construction.preset", "solid_brick"},
                                         {"out.temperature", "14"}}));
        run.advanceTo(10 * day);
        const double air = run.read("room.temperature");
        QVERIFY(air > 19 && air < 21);
        CHECK_NEAR(run.read("radiator.level"), (21 - air) / 2, 0.01);
    }

    void aHeatedFloorGivesItsDesignOutput() {
        const char* slab = R"({"layers": [{"material": "concrete", "thickness": 0.1},
            {"thickness": 1, "conductivity": 1e-6, "density": 0, "specific_heat": 0}]})";
        Simulation run(
            roomWith(floorPipes + "," + ideal, {{"room.faces.floor", slab}, {"plant.cool_above", "20"}}));
        run.advanceTo(3 * day);
        const double intake = run.read("pipes.intake");
        CHECK_NEAR(intake, run.read("room.design_output"), 0.1);
        CHECK_NEAR(run.read("pipes.return_temperature"), 35 - intake / (200 * 4182 / hour), 1e-9);
        QVERIFY(intake > 50 * 20 && intake < 80 * 20);
        CHECK_CONTAINS(refusalOf(roomWith(floorPipes)), "needs a floor with layers");
        CHECK_CONTAINS(refusalOf(roomWith(floorPipes, {{"room.faces.floor", slab}, {"pipes.depth", "2"}})),
                       "1.1 m thick");
    }
};

QTEST_MAIN(HousePlantTest)
#include "house_plant_test.moc"
