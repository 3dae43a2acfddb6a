#include "core/scene/json.h"
#include "tests/support/allocation_counter.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

#include <cmath>
#include <complex>

using namespace joule;

namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;
constexpr double degree = pi / 180;

/// 50 m³ and 85 m², so 42.5 W/K to an outdoors at 0 °C; then more objects, and changes by path.
Scene roomWith(const std::string& objects,
               const std::vector<std::pair<const char*, const char*>>& changes = {}) {
    Scene scene = test::sceneOf(R"({"id": "out", "type": "outdoors"},
        {"id": "room", "type": "room", "size": [4, 2.5, 5], "position": [0, 1.25, 0],
         "construction": {"u_value": 0.5}})" +
                                    (objects.empty() ? "" : "," + objects),
                                R"("duration": "3 d", "dt": "1 h")");
    for (const auto& [path, value] : changes) {
        setPath(scene, path, parseTypedValue(value));
    }
    return scene;
}

std::string refusalOf(const Scene& scene) {
    return test::refusal([&] { Simulation run(scene); });
}

/// A year's first days at 33.9° south and 151.2° east, with sun in the hour before noon only.
std::string weatherFile() {
    std::string text =
        "LOCATION,Harbour,,,made,0,-33.9,151.2,10,0\nDESIGN CONDITIONS,0\nTYPICAL/EXTREME PERIODS,0\n"
        "GROUND TEMPERATURES,0\nHOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0\nCOMMENTS 1,\nCOMMENTS 2,\n"
        "DATA PERIODS,1,1,Data,Sunday,6/21,6/21\n";
    for (int h = 1; h <= 24; ++h) {
        text += fmt::format(
            "2001,6,21,{},0,?,10,5,50,101300,0,0,300,{},{},{},0,0,0,0,0,0,0,0,0,0,9,0,0,0,0,0,0,0,0\n", h,
            h == 12 ? 500 : 0, h == 12 ? 700 : 0, h == 12 ? 120 : 0);
    }
    return text;
}

const std::string heater = R"({"id": "heater", "type": "heater", "into": "room", "power": 1000})";
const std::string upstairs =
    R"({"id": "loft", "type": "room", "size": [4, 2.5, 5], "position": [1, 3.75, 0], "construction": {"u_value": 0.5}})";
const std::string window = R"({"id": "window", "type": "window", "room": "room", "width": 2, "height": 1})";
const std::string sun = R"({"id": "sun", "type": "sun", "latitude": "52 deg", "day": 172})";
const std::string waterRadiator =
    R"({"id": "radiator", "type": "radiator", "room": "room", "kind": "water", "power": 850})";
const std::string boiler = R"({"id": "boiler", "type": "boiler"})";
const std::string twoMasslessRadiators = R"(
    {"id": "big", "type": "radiator", "room": "room", "kind": "water", "boiler": "boiler", "capacity": 0,
     "power": 9000},
    {"id": "small", "type": "radiator", "room": "room", "kind": "water", "boiler": "boiler", "capacity": 0,
     "level": 0.01})";
const std::string door = R"({"id": "door", "type": "door", "room": "next", "wall": "west", "width": 1},
    {"id": "next", "type": "room", "size": [4, 2.5, 5], "position": [4, 1.25, 0], "temperature": 11})";
const std::string household = R"({"id": "people", "type": "people", "room": "room", "count": 3},
    {"id": "lamp", "type": "appliance", "room": "room", "power": 370, "level": 0.5})";

} // namespace

class BuildingTest : public QObject {
    Q_OBJECT

private slots:
    void airChangesTakeAnyRate() {
        for (const char* rate : {"2", "2 1/h", "48 /d"}) {
            const Scene scene = roomWith(heater, {{"room.air_changes", rate}});
            CHECK_NEAR(test::endValue(scene, "room.temperature"), 1000 / (42.5 + 2 * 50 * 1206 / hour), 1e-6);
        }
    }

    void storeysShareTheirFloor() {
        const Scene scene = roomWith(heater + "," + upstairs);
        const double between = 0.5 * 3 * 5;
        const double below = 1000 / (42.5 - between * between / 42.5);
        CHECK_NEAR(test::endValue(scene, "room.temperature"), below, 1e-6);
        CHECK_NEAR(test::endValue(scene, "loft.temperature"), below * between / 42.5, 1e-6);
        CHECK_NEAR(test::endValue(scene, "room.heat_loss"), 1000, 1e-5);
    }

    void refusesWhatDoesNotFit() {
        CHECK_CONTAINS(refusalOf(roomWith(upstairs, {{"loft.position.y", "3.5"}})),
                       "loft.position: overlaps the room \"room\" by 0.25 m");
        CHECK_CONTAINS(refusalOf(roomWith(window, {{"window.offset", "1.5"}})), "window.offset");
        CHECK_CONTAINS(refusalOf(roomWith(window, {{"window.sill", "2"}})), "2.5 m high");
        Scene indoorsOnly = roomWith("");
        indoorsOnly.objects.erase(indoorsOnly.objects.begin());
        CHECK_CONTAINS(refusalOf(indoorsOnly), "outdoors");
    }

    void onlyTheLowestFloorFacesTheGround() {
        const Scene scene = roomWith(upstairs, {{"out.ground_temperature", "10"}, {"loft.position.x", "20"}});
        CHECK_NEAR(test::endValue(scene, "room.temperature"), 10 * 10 / 42.5, 1e-6);
        CHECK_NEAR(test::endValue(scene, "loft.temperature"), 0, 1e-6);
    }

    void peopleAndAppliancesWarmIt() {
        CHECK_NEAR(test::endValue(roomWith(household), "room.temperature"), (3 * 80 + 185) / 42.5, 1e-6);
    }

    /// Against the heat equation's transfer matrix for a slab.
    void aWallDampsAndDelaysTheDailySwing() {
        using Complex = std::complex<double>;
        const Complex rate(0, 2 * pi / day);
        for (const double thickness : {0.02, 0.1, 0.2, 0.4}) {
            Scene scene =
                roomWith("", {{"out.temperature", R"({"sine": {"amplitude": 10, "period": "1 d"}})"},
                              {"room.temperature", "0"}});
            const Value layer = Value::Map{{"thickness", thickness}, {"material", "concrete"}};
            setPath(scene, "room.construction.layers", Value::List{layer});
            const Complex depth = std::sqrt(rate * 2240.0 * 840.0 / 1.4);
            const Complex flow = rate * 60300.0 / 85.0;
            const Complex surface = 1.0 + flow / 7.7;
            const Complex outer =
                std::cosh(depth * thickness) * surface + std::sinh(depth * thickness) / (1.4 * depth) * flow;
            const Complex outerFlow =
                1.4 * depth * std::sinh(depth * thickness) * surface + std::cosh(depth * thickness) * flow;
            const Complex swing = 10.0 / (outer + outerFlow / 25.0);
            Simulation run(scene);
            for (double time = 30 * day; run.time() < 31 * day; time += hour) {
                run.advanceTo(time);
                CHECK_NEAR(run.read("room.temperature"), (swing * std::exp(rate * time)).imag(), 0.025);
            }
        }
    }

    void aWindowReplacesItsPartOfTheWall() {
        CHECK_NEAR(test::endValue(roomWith(heater + "," + window), "room.temperature"), 1000 / (41.5 + 2.8),
                   1e-6);
    }

    void anOpenDoorCarriesTheStackFlow() {
        Simulation run(roomWith(door, {{"door.open", "0.5"}}));
        const double airflow = 0.5 * 0.2 * 2 * std::sqrt(9.81 * 2 * 9 / 288);
        CHECK_NEAR(run.read("door.power"), -9 * (2 * 2 + 1206 * airflow), 1e-9);
        run.advanceTo(hour);
        CHECK_NEAR(run.read("energy.error"), 0, 1e-6);
    }

    void waterRadiatorsGiveTheirRating_data() {
        QTest::addColumn<QByteArray>("capacity");
        QTest::newRow("usual") << QByteArray("null");
        QTest::newRow("massless") << QByteArray("0");
    }

    void waterRadiatorsGiveTheirRating() {
        QFETCH(QByteArray, capacity);
        Scene scene = roomWith(waterRadiator + "," + boiler,
                               {{"radiator.capacity", capacity.constData()}, {"radiator.boiler", "boiler"}});
        CHECK_NEAR(test::endValue(scene, "room.temperature"), 20, 1e-6);
        CHECK_NEAR(test::endValue(scene, "radiator.temperature"), 70, 1e-6);
        CHECK_NEAR(test::endValue(scene, "boiler.power"), 850, 1e-4);

        setPath(scene, "radiator.level", 0.2);
        const double throttled = test::endValue(scene, "radiator.power");
        QVERIFY(throttled > 0.5 * 850 && throttled < 0.8 * 850);
        CHECK_NEAR(test::endValue(scene, "radiator.intake"), throttled, 1e-4);

        setPath(scene, "radiator.level", 1);
        setPath(scene, "boiler.power", 425);
        CHECK_NEAR(test::endValue(scene, "room.temperature"), 10, 1e-6);
        CHECK_NEAR(test::endValue(scene, "boiler.supply_temperature"), 10 + 50 * std::pow(0.5, 1 / 1.3) + 2.5,
                   1e-5);

        setPath(scene, "boiler.tank", 0.5);
        CHECK_NEAR(test::endValue(scene, "radiator.energy"), 0.5 * 50e6 * 0.9, 1e-2);
        CHECK_NEAR(test::endValue(scene, "room.temperature"), 0, 1e-4);
        CHECK_NEAR(test::endValue(scene, "energy.error"), 0, 1e-3);
    }

    /// Its limit is a kink, across which whole Newton steps would jump for ever.
    void aSmallBoilerFeedsMasslessRadiators() {
        const std::string objects = twoMasslessRadiators + "," + boiler;
        for (const char* exponent : {"1", "1.3", "2"}) {
            for (const char* power : {"30", "300", "2000"}) {
                Simulation run(roomWith(objects, {{"big.exponent", exponent}, {"boiler.power", power}}));
                for (const double time : {0.0, hour, day}) {
                    run.advanceTo(time);
                    CHECK_NEAR(run.read("big.power") + run.read("small.power"), run.read("boiler.power"),
                               1e-4);
                }
                CHECK_NEAR(run.read("boiler.power"), parseJson(power).number(), 1e-4);
            }
        }
    }

    void theSupplyFollowsItsCurve() {
        Scene scene = roomWith(boiler, {{"boiler.heating_curve.slope", "1.5"}, {"out.temperature", "-4"}});
        CHECK_NEAR(test::endValue(scene, "boiler.supply_temperature"), 56, 1e-12);
        setPath(scene, "out.temperature", -30);
        CHECK_NEAR(test::endValue(scene, "boiler.supply_temperature"), 75, 1e-12);
    }

    void theSunKeepsItsCalendar() {
        Simulation summer(roomWith(sun));
        summer.advanceTo(6 * hour);
        QVERIFY(summer.read("sun.azimuth") < pi / 2);
        summer.advanceTo(12 * hour + 105);
        CHECK_NEAR(summer.read("sun.elevation") / degree, 90 - 52 + 23.44, 0.02);
        CHECK_NEAR(summer.read("sun.azimuth") / degree, 180, 0.1);

        // On 3 November a sundial is 16.4 minutes ahead.
        Simulation autumn(roomWith(sun, {{"sun.day", "307"}}));
        autumn.advanceTo(12 * hour - 16.4 * 60);
        CHECK_NEAR(autumn.read("sun.azimuth") / degree, 180, 0.1);
    }

    void sunlightLandsOnSurfacesAndIsBooked() {
        Scene scene =
            roomWith(sun + "," + window, {{"sun.day", "1"}, {"room.construction.preset", "solid_brick"}});
        Simulation run(scene);
        double entered = 0;
        for (int minute = 0; minute < 12 * 60; ++minute) {
            run.advanceTo(60 * minute + 30);
            entered += 60 * run.read("room.solar_gain");
        }
        run.advanceTo(12 * hour);
        CHECK_NEAR(run.read("energy.supplied"), entered, 1e-3 * entered);
        CHECK_NEAR(run.read("energy.error"), 0, 1e-8 * entered);
        QVERIFY(run.read("room.surface_temperature") > run.read("room.temperature"));

        const double south = run.read("room.solar_gain");
        setPath(scene, "duration", 12 * hour);
        setPath(scene, "window.wall", "east");
        QVERIFY(test::endValue(scene, "room.solar_gain") < south / 5);
        setPath(scene, "sun.bearing", pi / 2);
        CHECK_NEAR(test::endValue(scene, "room.solar_gain"), south, 1e-9);
    }

    void aWeatherFileGivesPlaceDateAndIrradiance() {
        const test::Folder folder;
        Scene scene = roomWith(sun, {{"sun.latitude", "null"}, {"sun.day", "null"}});
        setPath(scene, "out.temperature",
                Value::Map{{"file", folder.write("w.epw", weatherFile()).string()}});
        Simulation run(scene);
        run.advanceTo(10.9 * hour);
        QCOMPARE(run.read("sun.direct"), 0.0);
        run.advanceTo(11.95 * hour);
        QCOMPARE(run.read("sun.direct"), 700.0);
        QCOMPARE(run.read("sun.diffuse"), 120.0);
        CHECK_NEAR(run.read("sun.elevation") / degree, 90 - 33.9 - 23.44, 0.05);
    }

    void aSavedHouseCarriesOn() {
        Simulation whole(test::example("house-in-winter"));
        whole.advanceTo(31 * hour);
        Simulation continued(parseScene(writeScene(whole.saveState())));
        whole.advanceTo(2 * day);
        continued.advanceTo(2 * day);
        for (const char* channel :
             {"living.temperature", "bath.surface_temperature", "boiler.fuel_kwh", "bath_pid.i"}) {
            CHECK_NEAR(continued.read(channel), whole.read(channel), 1e-7);
        }
    }

    void aSteadyStepAllocatesNothing() {
        for (const char* name : {"house-in-winter", "room-with-a-radiator"}) {
            Simulation run(test::example(name));
            run.advanceTo(2 * day);
            const std::size_t before = test::allocations.load();
            run.advanceTo(3 * day);
            QCOMPARE(test::allocations.load() - before, 0U);
        }
    }
};

QTEST_MAIN(BuildingTest)
#include "building_test.moc"
