#include "core/heat/detailed/exposure.h"
#include "core/heat/detailed/glazing.h"
#include "core/heat/film.h"
#include "core/lab/comparison/lane_run.h"
#include "core/lab/comparison/report.h"
#include "core/lab/heat/heat_picture.h"
#include "core/lab/heat/heat_text.h"
#include "core/math/random.h"
#include "core/scene/dates.h"
#include "tests/core/heat/one_room.h"

#include <cmath>

using namespace joule;
using namespace joule::test::one_room;

namespace {

const std::string window = R"({"id": "window", "type": "window", "room": "room", "width": 2, "height": 1})";
const std::string sun = R"({"id": "sun", "type": "sun", "latitude": "50 deg", "day": 172})";
const std::string wing = R"({"id": "wing", "type": "room", "size": [2, 2.5, 2], "position": [3, 1.25, 1.5],
    "construction": {"u_value": 0.5}, "part_of": "room"})";
const std::string neighbour =
    R"({"id": "next", "type": "neighbour", "size": [4, 2.5, 9], "position": [4, 1.25, 0], "temperature": 15})";
const std::string overhang =
    R"({"id": "eaves", "type": "shade", "size": [40, 0.1, 2], "position": [0, 2, 3.5]})";

/// One of everything: two storeys, an L, a neighbour, sun, shade, and every kind of plant.
Scene wholeHouse(const char* balance) {
    return roomWith(wing + "," + window + "," + sun + "," + overhang + "," + pump + R"(,
        {"id": "loft", "type": "room", "size": [4, 2.5, 4], "position": [0, 3.75, 0], "air_changes": {"points": [[0, 0], ["1 d", 2]]}},
        {"id": "next", "type": "neighbour", "size": [4, 5, 3], "position": [-4, 2.5, 0]},
        {"id": "gable", "type": "window", "room": "loft", "wall": "east", "open": 0.05},
        {"id": "door", "type": "door", "room": "room", "wall": "north"},
        {"id": "gas", "type": "boiler", "condensing": true, "price": {"steps": [[0, 0.1], ["1 d", 0.2]]}},
        {"id": "pipes", "type": "underfloor_heating", "room": "loft", "boiler": "gas", "valve_setpoint": 21},
        {"id": "cooler", "type": "ideal_load", "room": "loft", "cool_above": 22},
        {"id": "people", "type": "people", "room": "wing", "count": 2})",
                    {{"solver.heat", balance},
                     {"dt", "600"},
                     {"sun.day", "60"},
                     {"room.storey_floor.preset", "concrete_floor"},
                     {"out.ground_temperature", "8"}});
}

HeatSummary summaryOf(std::string_view example, std::string_view lane) {
    return summariseHeat(test::inLane(test::example(example), lane), {}).value();
}

} // namespace

/// The detailed balance, and where the heat goes.
class HouseTest : public QObject {
    Q_OBJECT

private slots:
    void glazingKeepsItsRatings() {
        for (const double u : {0.0, 0.7, 1.4, 2.72, 5.8, 9.0}) {
            for (const double g : {0.0, 0.1, 0.5, 0.769, 1.0}) {
                const heat::Glazing glazing(u, g);
                CHECK_NEAR(glazing.at(1).transmitted + glazing.inwardShare() * glazing.at(1).absorbed, g,
                           1e-12);
                for (int i = 0; i < 20; ++i) {
                    const auto [transmitted, absorbed] = glazing.at(i / 20.0);
                    QVERIFY(absorbed >= 0 && transmitted + absorbed <= 1 + 1e-12);
                    QVERIFY(transmitted <= glazing.at((i + 1) / 20.0).transmitted + 1e-3);
                }
            }
        }
        CHECK_NEAR(1 / (1 / heat::Glazing(1.4, 0.6).conductance() + 1 / 7.7 + 1 / 25.0), 1.4, 1e-12);
    }

    /// A wall 2 m high under an endless overhang 1 m deep. Its view of the sky follows from crossed strings.
    void anOverhangShadesByGeometry() {
        const std::array boxes{Region{.min = {-1e4, 2, 0}, .max = {1e4, 2.001, 1}}};
        const heat::Exposure wall(heat::sides[5], {{.min = {-1, 0, 0}, .max = {1, 2, 0}}}, boxes);
        CHECK_NEAR(wall.sunlit(glm::normalize(Vec3(0.7, 1, 1))), 0.5, 1e-12);
        CHECK_NEAR(wall.sunlit(glm::normalize(Vec3(0, 3, 1))), 0, 1e-12);
        CHECK_NEAR(wall.view().dome, 0.5 - (1 + 2 - std::sqrt(5)) / 4, 0.003);
        CHECK_NEAR(wall.view().ground, 0.5, 1e-12);
    }

    void shadowsAgreeWithRays() {
        Random random(5);
        const auto point = [&](double low, double high) {
            return Vec3{random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
        };
        for (int trial = 0; trial < 40; ++trial) {
            std::array<Region, 4> boxes;
            for (Region& box : boxes) {
                box = Region::around(point(0, 4), point(0.5, 2));
            }
            const Vec3 towards = glm::normalize(point(0.1, 1) - Vec3(0, 0.4, 0.4));
            const auto isHit = [&](const Vec3& from, const Region& box) {
                const Vec3 near = glm::min((box.min - from) / towards, (box.max - from) / towards);
                const Vec3 far = glm::max((box.min - from) / towards, (box.max - from) / towards);
                return std::max({near.x, near.y, near.z, 0.0}) < std::min({far.x, far.y, far.z});
            };
            int lit = 0;
            for (int ray = 0; ray < 10000; ++ray) {
                const Vec3 from = point(0, 4) * Vec3(0, 1, 1);
                lit +=
                    std::ranges::none_of(boxes, [&](const Region& box) { return isHit(from, box); }) ? 1 : 0;
            }
            const heat::Exposure wall(heat::sides[1], {{.min = {0, 0, 0}, .max = {0, 4, 4}}}, boxes);
            CHECK_NEAR(wall.sunlit(towards), lit / 1e4, 0.03);
        }
    }

    /// A roof that is cut off from its room balances still air against the sky: h·ΔT = εσ(T⁴ − sky⁴).
    void aRoofCoolsBelowTheAirAtNight() {
        const Scene scene =
            roomWith(ideal, {{"solver.heat", "detailed"},
                             {"out.temperature", "20"},
                             {"out.wind_speed", "0"},
                             {"out.sky_temperature", "0"},
                             {"room.construction.u_value", "0"},
                             {"room.faces.ceiling", R"({"u_value": 0.001, "h_inside": 7.7})"}});
        const double drop = test::endValue(scene, "room.heat_loss") / (20 * 0.001);
        const double radiated =
            0.9 * heat::stefanBoltzmann * (std::pow(293.15 - drop, 4) - std::pow(273.15, 4));
        CHECK_NEAR(1.81 / 2.382 * std::pow(drop, 4.0 / 3), radiated, 0.003 * radiated);
    }

    void windAndGivenCoefficients() {
        const auto loss = [](const Changes& changes) {
            return test::endValue(
                changed(roomWith(ideal, {{"solver.heat", "detailed"}, {"out.sky_temperature", "0"}}),
                        changes),
                "room.heat_loss");
        };
        CHECK_NEAR(loss({{"room.construction.h_inside", "7.7"}, {"room.construction.h_outside", "25"}}), 850,
                   1e-3);
        // Where all surfaces are equally cold, they gain nothing by radiation, and free convection alone is
        // slower.
        QVERIFY(loss({}) > 0.75 * 850 && loss({}) < 0.9 * 850);
        QVERIFY(loss({{"out.wind_speed", "0"}}) < 0.97 * loss({}));
        QVERIFY(loss({{"out.terrain", "town"}}) < loss({}));
    }

    void radiantHeatFeelsWarmerAtTheSameAir() {
        const auto felt = [](const char* share) {
            return test::endValue(
                roomWith(ideal + R"(, {"id": "lamp", "type": "appliance", "room": "room", "power": 600})",
                         {{"solver.heat", "detailed"}, {"lamp.radiant_fraction", share}}),
                "room.operative_temperature");
        };
        QVERIFY(felt("1") > felt("0") + 0.5 && felt("1") < 20);
    }

    void shadesAndOtherRoomsTakeTheNoonSun() {
        const auto gain = [](const std::string& more) {
            return test::endValue(
                roomWith(window + "," + sun + more, {{"solver.heat", "detailed"}, {"duration", "12 h"}}),
                "room.solar_gain");
        };
        QVERIFY(gain("," + overhang) < 0.4 * gain(""));
        QVERIFY(gain(R"(, {"id": "tower", "type": "room", "size": [9, 20, 2], "position": [0, 10, 6]})") <
                0.2 * gain(""));
    }

    void everyRoomsAccountsClose_data() {
        QTest::addColumn<QByteArray>("balance");
        QTest::newRow("simple") << QByteArray("simple");
        QTest::newRow("detailed") << QByteArray("detailed");
    }

    void everyRoomsAccountsClose() {
        QFETCH(QByteArray, balance);
        Simulation run(wholeHouse(balance.constData()));
        run.advanceTo(37 * hour);
        const double supplied = run.read("energy.supplied");
        CHECK_NEAR(run.read("energy.error"), 0, 1e-9 * supplied);
        for (const auto& [room, volume] : {std::pair<std::string, double>("room", 60), {"loft", 40}}) {
            double sum = 0;
            for (const char* way : {"sun", "gains", "heating"}) {
                sum += run.read(room + ".energy_" + way);
            }
            for (const char* way : {"walls", "windows", "air", "cooling"}) {
                sum -= run.read(room + ".energy_" + way);
            }
            CHECK_NEAR(sum, 1206 * volume * (run.read(room + ".temperature") - 20), 1e-7 * supplied);
        }

        Simulation continued(parseScene(writeScene(run.saveState())));
        run.advanceTo(2 * day);
        continued.advanceTo(2 * day);
        for (const char* channel :
             {"wing.operative_temperature", "loft.energy_neighbours", "room.energy_windows", "gas.cost",
              "source.electricity", "pipes.energy", "cooler.cooling_energy", "room.time_too_cold"}) {
            CHECK_NEAR(continued.read(channel), run.read(channel), 1e-4 * std::abs(run.read(channel)));
        }
    }

    void theDetailedBalanceHardlyDependsOnTheStep() {
        const Scene scene = wholeHouse("detailed");
        Simulation coarse(changed(scene, {{"dt", "1 h"}}));
        Simulation fine(changed(scene, {{"dt", "20"}}));
        for (const double time : {13 * hour, 30 * hour}) {
            coarse.advanceTo(time);
            fine.advanceTo(time);
            CHECK_NEAR(coarse.read("room.temperature"), fine.read("room.temperature"), 0.02);
        }
    }

    void anIdealLoadFollowsJumps() {
        Simulation run(
            roomWith(ideal, {{"plant.heat_below", R"({"steps": [[0, 20], ["1 d", 25], ["2 d", 10]]})"}}));
        run.advanceTo(2 * day);
        CHECK_NEAR(run.read("plant.heating_energy"), 42.5 * 45 * day + 60300 * 5, 10);
        CHECK_NEAR(run.read("plant.power"), 42.5 * 25, 1e-3);
        run.advanceTo(2 * day + 600);
        CHECK_NEAR(run.read("room.temperature"), 25 * std::exp(-600 * 42.5 / 60300), 1e-3);
        QCOMPARE(run.read("plant.cooling_energy"), 0.0);

        const Scene summer = roomWith(
            ideal, {{"out.temperature", "30"}, {"plant.cool_above", "20"}, {"room.air_capacity", "0"}});
        CHECK_NEAR(test::endValue(summer, "plant.cooling_energy"), 425 * 3 * day, 10);
        CHECK_NEAR(test::endValue(summer, "room.temperature"), 20, 1e-6);
    }

    void airChangesFollowASignal() {
        const Scene scene = roomWith(ideal, {{"room.air_changes", R"({"points": [[0, 0], ["3 d", 2]]})"}});
        CHECK_NEAR(test::endValue(scene, "room.energy_air"), 20 * 60300.0 * 72, 10);
    }

    void anLIsOneRoom() {
        // The wing adds 28 m², less twice the 5 m² that are open.
        const Scene scene = roomWith(wing + "," + ideal);
        CHECK_NEAR(test::endValue(scene, "wing.heat_loss"), 0.5 * 103 * 20, 1e-3);
        CHECK_NEAR(test::endValue(scene, "room.design_load"), 0.5 * 103 * 20, 1e-9);
        CHECK_CONTAINS(refusalOf(changed(scene, {{"room.part_of", "wing"}})), "not itself part of one");
    }

    void aNeighbourSharesAWall() {
        const Scene scene = roomWith(neighbour + "," + ideal);
        CHECK_NEAR(test::endValue(scene, "room.energy_neighbours"), 0.5 * 12.5 * 5 * 3 * day, 1);
        CHECK_NEAR(test::endValue(scene, "room.design_load"), 0.5 * (72.5 * 20 + 12.5 * 5), 1e-9);
    }

    void hoursOutsideTheComfortBand() {
        // Adiabatic walls are as warm as the air, which rises by 1 K an hour from 20 °C.
        const Scene scene = roomWith(
            R"({"id": "heater", "type": "heater", "into": "room", "power": 16.75})",
            {{"room.construction.u_value", "0"}, {"duration", "10 h"}, {"room.comfort", "[21.5, 27.25]"}});
        CHECK_NEAR(test::endValue(scene, "room.time_too_cold"), 1.5 * hour, 1e-3);
        CHECK_NEAR(test::endValue(scene, "room.time_too_warm"), 2.75 * hour, 1e-3);
        CHECK_NEAR(test::endValue(changed(scene, {{"room.occupied", R"({"steps": [[0, 1], ["9 h", 0]]})"}}),
                                  "room.time_too_warm"),
                   1.75 * hour, 1e-3);
    }

    void aRunStartsOnADate() {
        QCOMPARE(parseQuantity("15 Oct", dim::time), 287 * day);
        QCOMPARE(parseQuantity("March 1", dim::time), 59 * day);
        CHECK_CONTAINS(test::refusal([] { parseQuantity("31 Apr", dim::time); }),
                       "April has the days 1 to 30");
        QCOMPARE(dateText(365 + 58), "28 Feb");
        const Scene scene = roomWith(ideal, {{"start_time", "20 Nov"}, {"duration", "75 d"}});
        const HeatSummary summary = summariseHeat(scene, {}).value();
        QCOMPARE(summary.periods, (std::vector<std::string>{"Nov", "Dec", "Jan", "Feb"}));
        CHECK_NEAR(summary.house.byPeriod[0].front(), 0.85 * 24 * 11, 1e-3);
        CHECK_CONTAINS(refusalOf(roomWith(sun, {{"start_time", "20 Nov"}})), "21 Jun");
    }

    void theSummaryTellsFloorFromRoof() {
        const HeatSummary summary =
            summariseHeat(roomWith(ideal + "," + window, {{"room.faces.ceiling.u_value", "0.2"}}), {})
                .value();
        const Value kwh = heatJson(summary)["house"]["kwh"];
        for (const auto& [path, conductance] :
             {std::pair("walls", 21.5), {"windows", 2.8}, {"floor", 10}, {"roof", 4}, {"stored", 0}}) {
            CHECK_NEAR(kwh[path].number(), conductance * 20 * 72 / 1000, 1e-5);
        }
        CHECK_CONTAINS(heatTables(summary), "766");
        CHECK_CONTAINS(heatSvg(summary.house, summary.periods), "Floor 14.4");
    }

    void aHouseIsScoredInKilowattHours() {
        const Scene scene = roomWith(ideal);
        const Engines engines;
        LaneRun run(scene, lanesOf(scene).front(), engines, {});
        while (!run.done()) {
            run.step();
        }
        const Scorecard card = scorecardOf({run.record()});
        QCOMPARE(card.rows.front().key, "heating");
        CHECK_NEAR(card.rows.front().cells.front().value.value(), 0.85 * 72, 1e-4);
        const std::string report = reportHtml(scene, card, {.colours = {"#000"}});
        CHECK_CONTAINS(report, "Design load");
        QVERIFY(report.find("Time a step") == std::string::npos &&
                report.find("Method") == std::string::npos);
    }

    void erbsKnowsTheEarthsDistance() {
        // At a clearness of 0.5 the diffuse share is 0.659. On 3 January the sun is 3.4 % brighter than on
        // average.
        Scene scene = roomWith(sun, {{"sun.day", "3"}, {"duration", "12 h"}});
        const double global = 0.5 * 1361 * 1.0343 * std::sin(test::endValue(scene, "sun.elevation"));
        setPath(scene, "sun.global", global);
        CHECK_NEAR(test::endValue(scene, "sun.diffuse") / global, 0.659, 0.001);
    }

    void windowsAndWeatherWithoutASunAreAnnounced() {
        const test::Folder folder;
        Scene scene = roomWith(window, {{"duration", "60"}});
        setPath(scene, "out.temperature",
                Value::Map{{"file", folder.write("air.csv", "time,temperature\n0,1\n3600,2\n").string()}});
        CHECK_CONTAINS(Simulation(scene).report().warnings.at(0), "there is no sun");
        scene.objects.emplace_back("sun", "sun");
        QVERIFY(Simulation(scene).report().warnings.empty());
    }

    // What the examples' notes claim.

    void aTestCellFloatingFree() {
        const auto excess = [](const char* start) {
            Simulation run(changed(test::example("a-test-cell-floating-free"),
                                   {{"start_time", start}, {"duration", "30 d"}}));
            double sum = 0;
            for (int hours = 10 * 24; hours < 30 * 24; ++hours) {
                run.advanceTo(run.startTime() + hours * hour);
                sum += run.read("cell.temperature") - run.read("outside.temperature");
            }
            return sum / (20 * 24);
        };
        CHECK_NEAR(excess("1 Jan"), 20, 3);
        CHECK_NEAR(excess("1 Jun"), 10, 2);
    }

    void boilerAgainstHeatPump() {
        const auto bought = [](const char* lane) {
            const HeatSummary summary = summaryOf("boiler-against-heat-pump", lane);
            return *summary.plant[0].bought + *summary.plant[1].bought;
        };
        const double withRadiators = bought("Heat pump, radiators");
        CHECK_NEAR(withRadiators / bought("Gas boiler"), 1.0 / 3, 0.05);
        QVERIFY(bought("Heat pump, floor") < 0.85 * withRadiators);
    }

    void insulatingAnOldHouse() {
        std::vector<RoomSummary> houses;
        for (const char* lane : {"As built", "Roof", "And windows", "And walls"}) {
            houses.push_back(summaryOf("insulating-an-old-house", lane).house);
        }
        const auto saving = [&](std::size_t step) {
            return houses[step - 1].total.front() - houses[step].total.front();
        };
        QVERIFY(saving(1) > saving(3) && saving(3) > saving(2) && saving(2) > 0);
        QVERIFY(houses.back().hoursTooCold < houses.front().hoursTooCold / 2);
    }

    void summerOverheating() {
        const auto felt = [](const char* lane) {
            return test::endValue(test::inLane(test::example("summer-overheating"), lane),
                                  "room.operative_temperature");
        };
        QVERIFY(felt("Overhang") < felt("Bare") - 3);
        QCOMPARE(summaryOf("summer-overheating", "Overhang, aired at night").house.hoursTooWarm, 0.0);
    }
};

QTEST_GUILESS_MAIN(HouseTest)
#include "house_test.moc"
