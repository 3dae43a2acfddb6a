#include "core/scene/json.h"
#include "core/scene/table/epw.h"
#include "core/scene/table/series_file.h"
#include "core/scene/table/table.h"
#include "core/scene/text.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

using namespace joule;

namespace {

struct Sample {
    const char* name;
    std::string text;
    /// Members of the signal beside `file`.
    std::string options = R"("column": "temperature")";
};

/// Each holds 1.5, 2.5 and -0.5 °C, an hour apart.
const std::vector<Sample> sameReadings{
    {"plain", "time,temperature\n0,1.5\n3600,2.5\n7200,-0.5\n"},
    {"cut off in a time", "time,temperature\n0,1.5\n3600,2.5\n7200,-0.5\n108"},
    {"no header", "0,1.5\n3600,2.5\n7200,-0.5", ""},
    {"by number", "0,9,1.5\n3600,9,2.5\n7200,9,-0.5", R"("column": 3)"},
    {"spaces", "# time temperature\n   0    1.5\n3600    2.5\n7200   -0.5\n"},
    {"spaces and decimal commas", "time temperature\n0 1,5\n3600 2,5\n7200 -0,5\n"},
    {"spaces between date and time", "2026-12-24 00:00 1.5\n2026-12-24 01:00 2.5\n2026-12-24 02:00 -0.5\n",
     ""},
    {"bars", "| time | temperature |\n|---|---|\n| 0 | 1.5 |\n| 3600 | 2.5 |\n| 7200 | -0.5 |\n"},
    {"German Excel",
     "sep=;\r\nDatum;Uhrzeit;Temperature [\xb0"
     "C];\r\n24.12.26;23:00:00;1,500;\r\n25.12.26;00:00:00;2,500;\r\n25.12.26;01:00:00;-0,500;\r\n;;;\r\n"},
    {"quoted decimal commas",
     "\"time\",\"temperature\"\n\"0\",\"1,5\"\n\"3600\",\"2,5\"\n\"7200\",\"−0,5\"\n"},
    {"American Excel", "Date,Temp F\n1/2/2026 11:00 PM,34.7\n1/3/2026 12:00 AM,36.5\n1/3/2026 1:00 AM,31.1\n",
     ""},
    {"British Excel",
     "Date\tTemperature\n01/02/2026 23:00\t1.500\n02/02/2026 00:00\t2.500\n02/02/2026 01:00\t-0.500\n"},
    {"French month",
     "Date;Temperature\n3 févr. 2026 00h00;1,5\n3 févr. 2026 01h00;2,5\n3 févr. 2026 02h00;-0,5\n"},
    {"Finnish clock", "Aika;Temperature\n3.2.2026 0.00;1,5\n3.2.2026 1.00;2,5\n3.2.2026 2.00;-0,5\n"},
    {"Japanese date",
     "日時,temperature\n2026年2月3日 0:00,1.5\n2026年2月3日 1:00,2.5\n2026年2月3日 2:00,-0.5\n"},
    {"weekday", "when;temperature\nTue, Feb 3, 2026 1:00 am;1.5\nTue, Feb 3, 2026 2:00 am;2.5\nTue, Feb 3, "
                "2026 3:00 am;-0.5\n"},
    {"basic ISO", "time,temperature\n20261224T2300Z,1.5\n20261225T0000Z,2.5\n20261225T0100Z,-0.5\n"},
    {"compact dates as decimals",
     "date,temperature\n2026122423.0,1.5\n2026122500.0,2.5\n2.026122501E+09,-0.5\n"},
    {"serial dates", "Date,temperature\n46380,1.5\n46380.041667,2.5\n46380.083333,-0.5\n"},
    {"epoch milliseconds", "ts,temperature\n1798070400000,1.5\n1798074000000,2.5\n1798077600000,-0.5\n"},
    {"epoch seconds", "timestamp,temperature\n1798070400,1.5\n1798074000,2.5\n1798077600,-0.5\n"},
    {"clock past midnight", "time,temperature\n23:30,1.5\n00:30,2.5\n01:30,-0.5\n"},
    {"tenths of a degree", "time,temperature (0.1 °C)\n0,15\n3600,25\n7200,-5\n"},
    {"hundredths of a kelvin", "time,temperature [1/100 K]\n0,27465\n3600,27565\n7200,27265\n"},
    {"elapsed days", "time,temperature\n0 days 23:00:00,1.5\n1 days 00:00:00,2.5\n\"1 day, 1:00:00\",-0.5\n"},
    {"year last", "time,temperature\nThu Dec 31 23:00:00 2026,1.5\nFri Jan  1 00:00:00 2027,2.5\nFri Jan  1 "
                  "01:00:00 2027,-0.5\n"},
    {"column of hours", "hours,temperature\n0,1.5\n1,2.5\n2,-0.5\n"},
    {"units behind names", "time_min,temperature_K\n0,274.65\n60,275.65\n120,272.65\n"},
    {"t and T", "t / h,T / °C\n0,1.5\n1,2.5\n2,-0.5\n", R"("column": "T")"},
    {"row of units", "time,temperature\nh,degF\n0,34.7\n1,36.5\n2,31.1\n"},
    {"units in cells", "time,temperature\n0 h,34.7 °F\n1 h,2.5 °C\n120 min,-0.5°C\n"},
    {"unit overruled", "time (s),temperature (°C)\n0,274.65\n1,275.65\n2,272.65\n",
     R"("unit": "K", "time_unit": "h")"},
    {"newest first", "time,temperature\n2026-12-24 02:00,-0.5\n2026-12-24 01:00,2.5\n2026-12-24 00:00,1.5\n"},
    {"offsets", "time,temperature\n2026-10-25T02:00+02:00,1.5\n2026-10-25T02:00+01:00,2.5\n2026-10-25 "
                "02:00:00.000 UTC,-0.5\n"},
    {"clocks go back",
     "time,temperature\n25.10.2026 02:00,1.5\n25.10.2026 02:00,2.5\n25.10.2026 03:00,-0.5\n"},
    {"clocks go forward",
     "time,temperature\n2026-03-29 01:00,1.5\n2026-03-29 03:00,2.5\n2026-03-29 04:00,-0.5\n"},
    {"zone names",
     "time,temperature\n2026-10-25 02:00 MESZ,1.5\n2026-10-25 02:00 CET,2.5\n2026-10-24 22:00 EDT,-0.5\n"},
    {"a zone's own change",
     "time,temperature\n2005-04-03 01:00,1.5\n2005-04-03 03:00,2.5\n2005-04-03 04:00,-0.5\n",
     R"("time_zone": "America/New_York")"},
    {"a zone that goes back at midnight",
     "time,temperature\n2026-04-04 23:00,1.5\n2026-04-04 23:00,2.5\n2026-04-05 00:00,-0.5\n",
     R"("time_zone": "america/santiago")"},
    {"a zone far ahead",
     "time,temperature\n2050-03-27 01:00,1.5\n2050-03-27 03:00,2.5\n2050-03-27 04:00,-0.5\n",
     R"("time_zone": "Europe/Berlin")"},
    {"named encoding", "t;\xd2\xe5\xec\xef\n0;1,5\n3600;2,5\n7200;-0,5\n",
     R"("column": "Темп", "encoding": "windows-1251")"},
    {"PASCO, the shorter run",
     "Time (s) Run #1,Temperature (°C) Run #1,Time (h) Run #2,Temperature (°C) Run #2,Time (s) Run "
     "#3,Temperature (°F) Run #3\n0,9,0,9,0,34.7\n1,9,1,9,3600,36.5\n2,9,2,9,7200,31.1\n3,9,3,9,,\n",
     R"("column": "temperature run 3")"},
    {"Vernier, the longer run",
     "Run 1:Time(s),Run "
     "1:Temperature(°C),Latest:Time(min),Latest:Temperature(°C)\n0,9,0,1.5\n1,9,60,2.5\n,,120,-0.5\n",
     R"("column": "Latest:Temperature")"},
    {"a clock for each sensor", "time,humidity,time,temperature\n0,50,0,1.5\n1,50,3600,2.5\n,,7200,-0.5\n",
     ""},
    {"no runs", "time,uptime 1,load,uptime 2,temperature\n0,5,1,5,1.5\n3600,6,1,6,2.5\n7200,7,1,7,-0.5\n"},
    {"one run with its label", "Time (h) Run #1,Temperature (°F) Run #1\n0,34.7\n1,36.5\n2,31.1\n"},
    {"Vernier's text",
     "Vernier Format 2\nLatest\nTime\tTemperature\nt\tT\nh\t°F\n\n0\t34.7\n1\t36.5\n2\t31.1\n"},
    {"typical year", "time,temperature\n2008-02-28 23:00,1.5\n2015-03-01 00:00,2.5\n2015-03-01 01:00,-0.5\n"},
    {"new year", "time,temperature\n2025-12-31 23:00,1.5\n2025-12-31 24:00,2.5\n2026-01-01 01:00,-0.5\n"},
    {"date in parts", "YEAR,MO,DY,HR,T2M,WS\n2026,1,31,23,1.5,3\n2026,2,1,0,2.5,3\n2026,2,1,1,-0.5,3\n", ""},
    {"date and hour", "# STN,YYYYMMDD,HH,T\n260,20260131,23,1.5\n260,20260131,24,2.5\n260,20260201,1,-0.5\n",
     ""},
    {"weather service with codes",
     "STATIONS_ID;MESS_DATUM;QN_9;TT_TU;eor\n   7;202601312300;  3;  1.5;eor\n   7;202601312330;  "
     "3;-999;eor\n"
     "   7;202602010000;  3;  2.5;eor\n   7;202602010100;  3; -0.5;eor\n",
     ""},
    {"location block",
     "latitude,longitude,elevation,utc_offset_seconds,timezone\n52.5,13.4,38.0,0,GMT\n\ntime,temperature_2m "
     "(°C),rain (mm)\n"
     "2026-01-01T00:00,1.5,0\n2026-01-01T01:00,2.5,0\n2026-01-01T02:00,-0.5,0\n\ntime,temperature_2m_max "
     "(°C),rain_sum (mm)\n2026-01-01,2.5,0\n",
     R"("column": "temperature_2m")"},
    {"preamble and legend",
     "Latitude (decimal degrees): "
     "45.000\nmonth,year\n1,2018\n2,2007\n3,2009\n4,2013\ntime(UTC),T2m,G(h)\n20180131:2300,1.5,0\n"
     "20070201:0000,2.5,0\n20070201:0100,-0.5,0\n\nT2m: 2-m air temperature (degree Celsius)\nMade in 2025, "
     "for a test\n",
     R"("column": "t2m")"},
    {"one sensor of several",
     "entity_id,state,last_changed\nsensor.hall,20,2026-01-01T00:10:00.000Z\nsensor.garden,1.5,2026-01-01T00:"
     "00:00.000Z\n"
     "sensor.garden,unavailable,2026-01-01T00:20:00.000Z\nsensor.garden,2.5,2026-01-01T01:00:00.000Z\nsensor."
     "garden,-0.5,2026-01-01T02:00:00.000Z\n",
     R"("sensor": "sensor.garden")"},
    {"logger with four header rows",
     "\"TOA5\",\"Roof\",\"CR1000\",\"Table1\"\n\"TIMESTAMP\",\"RECORD\",\"Temperature\"\n\"TS\",\"RN\",\"Deg "
     "F\"\n\"\",\"\",\"Avg\"\n"
     "\"2026-01-01 00:00:00\",0,34.7\n\"2026-01-01 01:00:00\",1,36.5\n\"2026-01-01 02:00:00\",2,31.1\n"},
    {"logger with a serial number",
     "Plot Title: shed\n\"#\",\"Date Time, GMT+01:00\",\"Temp, °F (LGR S/N: 123)\"\n1,01/13/26 11:00:00 "
     "AM,34.7\n"
     "2,01/13/26 12:00:00 PM,36.5\n3,01/13/26 01:00:00 PM,31.1\n",
     R"("column": "Temp")"},
    {"settings above",
     "Device,Probe A\nSerial,12345\nInterval,3600\ntime,temperature\n0,1.5\n3600,2.5\n7200,-0.5\n"},
    {"restarted logger",
     "time,temperature\n0,1.5\nLogger "
     "restarted\ntime,temperature\n3600,2.5\n3600,2.5\n7200,-0.5\nAverage,1.17\nMax,2.5\n"},
    {"sensor as the column",
     "sensor;value;time\nhall;20;0\nshed;1,5;0\nshed;2,5;3600\nhall;21;3600\nshed;-0,5;7200\n",
     R"("column": "shed")"},
    {"index column", ",time,temperature\n0,0,1.5\n1,3600,2.5\n2,7200,-0.5\n"},
    {"remarks",
     "time,temperature,note\n0,1.5,\"cold; \"\"very\"\",\nand dark\"\n3600,2.5,5\" of snow\n7200,-0.5,\n"},
    {"own code for missing", "time,temperature\n0,1.5\n1800,85\n3600,2.5\n7200,-0.5\n", R"("missing": 85)"},
};

struct Mistake {
    Sample sample;
    std::vector<std::string> words;
};

const std::string hourlyWithGap = "time,temperature\n2026-01-01 00:00,1\n2026-01-01 01:00,1\n2026-01-01 "
                                  "02:00,1\n2026-01-01 03:00,1\n2026-01-04 03:00,4\n";
const std::string openDates = "date,temperature\n01/02/2026,1\n02/02/2026,2\n03/02/2026,3\n";
const std::string openNumbers = "time\tload\n0\t1,250\n1\t2,500\n";

const std::vector<Mistake> mistakes{
    {{"day or month", openDates}, {"line 2", "01/02/2026", "date_order"}},
    {{"thousands or decimals", openNumbers, ""}, {"line 2", "1,250", "decimal_mark"}},
    {{"long gap", hourlyWithGap}, {"line 6", "line 5", "3 d", "max_gap"}},
    {{"several sensors",
      "entity_id,state,last_changed\nsensor.a,1,2026-01-01T00:00Z\nsensor.b,2,2026-01-01T01:00Z\n", ""},
     {"line 3", "sensor.a", "sensor.b", "\"sensor\""}},
    {{"several rooms", "time,room,temperature\n0,hall,1\n0,attic,2\n60,hall,1\n60,attic,2\n"},
     {"hall", "attic", "\"sensor\""}},
    {{"several columns", "time,inside temp,outside temp\n0,1,2\n", ""},
     {"inside temp", "outside temp", "\"column\""}},
    {{"seconds or days", "time,temperature\n46380,1\n46380.5,2\n"}, {"line 2", "46380", "time_unit"}},
    {{"no time", "wind,temperature\n3,1\n4,2\n"}, {"time_column"}},
    {{"time goes back", "time,temperature\n0,1\n10,2\n5,3\n20,3\n"}, {"line 4", "goes back"}},
    {{"seconds were dropped", "time,temperature\n24.12.2026 10:00,1\n24.12.2026 10:00,2\n"},
     {"line 3", "seconds"}},
    {{"no such day", "time,temperature\n2026-02-28,1\n2026-02-30,2\n"}, {"line 3", "day 30"}},
    {{"bad time in the middle", "time,temperature\n2026-02-01,1\nyesterday,2\n2026-02-03,2\n"},
     {"line 3", "yesterday"}},
    {{"word for a number", "time,temperature\n0,1\n1,warm\n"}, {"line 3", "warm", "missing"}},
    {{"decimal commas between commas", "time,temperature\n0,1,5\n1,2,5\n"}, {"line 2", "3 cells"}},
    {{"ragged rows without a header", "0,1\n1,2,5\n2,3\n", ""}, {"line 2", "3 cells"}},
    {{"wrong dimension", "time,temperature (kW)\n0,1\n"}, {"kW", "\"unit\""}},
    {{"below absolute zero", "time,temperature\n0,1\n1,-327.68\n"}, {"line 3", "absolute zero"}},
    {{"two of a name", "time,Temperature (°C),Temperature (°F)\n0,0,32\n"}, {"column 2", "column 3"}},
    {{"workbook", "PK\x03\x04 and so on"}, {"CSV"}},
    {{"dates alone", "date;temperature\n01.01.2026 10:00;\n02.01.2026 10:00;\n"}, {"has no readings"}},
    {{"nothing but dates", "date\n2026-01-01 10:00\n2026-01-02 10:00\n"}, {"it has \"date\""}},
    {{"no such zone", "time,temperature\n2026-03-29 02:30,1\n", R"("time_zone": "Europe/Atlantis")"},
     {"no time zone"}},
    {{"skipped hour", "time,temperature\n2026-03-29 02:30,1\n", R"("time_zone": "Europe/Berlin")"},
     {"line 2", "skip"}},
    {{"no such encoding", "0,1\n", R"("encoding": "runes")"}, {"no known encoding"}},
    {{"another encoding", "t,\xff\n0,1\n", R"("encoding": "utf-8")"}, {"is not in the encoding"}},
    {{"empty", ""}, {"empty"}},
};

Series load(const Sample& sample, Dimension dimension = dim::temperature) {
    const test::Folder folder;
    folder.write("log.csv", sample.text);
    const Value given = parseJson("{" + sample.options + "}").with("file", "log.csv");
    return loadSeries(Record(signalProperties(dimension), given.map()), dimension,
                      Scene{.file = folder.path() / "a.joule"});
}

std::string epwOf(const std::vector<std::string>& rows) {
    std::string text = "LOCATION,Alder, upper town,,XX,made up,0,48.5,9.25,1.0,300\nDESIGN "
                       "CONDITIONS,0\nCOMMENTS 1,\"odd\nDATA PERIODS,1,1,Data,Sunday,1/1,12/31\n";
    for (const std::string& row : rows) {
        text += row + ",0,80,101000,0,0,300,120,9999,40\n";
    }
    return text;
}

/// Three days of 100 W/m² more each day, in the hour before noon. The second lacks all from 11:00 on.
std::string sunnyDays(const std::string& comment) {
    std::string text =
        fmt::format("LOCATION,A,,XX,made up,0,45,8,1,300\nCOMMENTS 2,{}\nDATA PERIODS,1\n", comment);
    for (int day = 1; day <= 3; ++day) {
        for (int hour = 1; hour <= 24; ++hour) {
            const int measured = hour == 12 ? 100 * day : 0;
            text += fmt::format("2026,6,{},{},0,?,20,0,80,101000,0,0,300,{},0,0\n", day, hour,
                                day == 2 && hour > 11 ? 9999 : measured);
        }
    }
    return text;
}

const std::string anyColumn;
const std::string dayFirst = R"("date_order": "day_first")";
const std::string monthFirst = R"("date_order": "month_first", "max_gap": 1e8)";
const std::string byComma = R"("decimal_mark": "comma")";
const std::string byPoint = R"("decimal_mark": "point")";
const std::string threeDays = R"("max_gap": 259200)";

using Numbers = std::vector<double>;

} // namespace

class SeriesFileTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormGivesTheCleanResult_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < sameReadings.size(); ++i) {
            QTest::newRow(sameReadings[i].name) << i;
        }
    }
    void everyFormGivesTheCleanResult() {
        QFETCH(std::size_t, index);
        Series series;
        QCOMPARE(QString::fromStdString(test::refusal([&] { series = load(sameReadings[index]); })),
                 QString());
        QCOMPARE(series.times, Numbers({0, 3600, 7200}));
        CHECK_NEAR(series.values[0], 1.5, 1e-12);
        CHECK_NEAR(series.values[1], 2.5, 1e-12);
        CHECK_NEAR(series.values[2], -0.5, 1e-12);
    }

    void doubtIsNamed_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < mistakes.size(); ++i) {
            QTest::newRow(mistakes[i].sample.name) << i;
        }
    }
    void doubtIsNamed() {
        QFETCH(std::size_t, index);
        const Sample& sample = mistakes[index].sample;
        const std::string message =
            test::refusal([&] { load(sample, sample.text == openNumbers ? dim::power : dim::temperature); });
        CHECK_CONTAINS(message, "log.csv");
        for (const std::string& word : mistakes[index].words) {
            CHECK_CONTAINS(message, word);
        }
    }

    void optionsSettleDoubt() {
        QCOMPARE(load({"", openDates, dayFirst}).times.back(), 2 * 86400.0);
        QCOMPARE(load({"", openDates, monthFirst}).times.back(), 59 * 86400.0);
        QCOMPARE(load({"", openNumbers, byComma}, dim::power).values, Numbers({1.25, 2.5}));
        QCOMPARE(load({"", openNumbers, byPoint}, dim::power).values, Numbers({1250, 2500}));
        QCOMPARE(load({"", hourlyWithGap, threeDays}).times.back(), 75 * 3600.0);
    }

    void sensorsOfOneExportShareItsClock() {
        // Each passes the night in which the clocks go forward.
        std::vector<std::string> rows;
        for (const char* hour : {"01", "03", "04"}) {
            rows.push_back(fmt::format("sensor.garden,{0},2026-03-29 {0}:10\n", hour));
        }
        for (const char* hour : {"00", "01", "03"}) {
            rows.push_back(fmt::format("sensor.hall,{0},2026-03-29 {0}:30\n", hour));
        }
        for (int order = 0; order < 2; ++order, std::ranges::reverse(rows)) {
            const std::string text = fmt::format("entity_id,state,last_changed\n{}", fmt::join(rows, ""));
            QCOMPARE(load({"", text, R"("sensor": "sensor.hall")"}).times, Numbers({0, 3600, 7200}));
            QCOMPARE(load({"", text, R"("sensor": "sensor.garden")"}).times, Numbers({2400, 6000, 9600}));
        }
        QCOMPARE(
            load({"", "sensor;value;time\nhall;20;5\nshed;1;35\nshed;2;95\n", R"("column": "shed")"}).times,
            Numbers({30, 90}));
    }

    void otherNumbersShowTheDecimalMark() {
        QCOMPARE(load({"", "time;load\n0;1.250\n1;12.000,5\n", anyColumn}, dim::power).values,
                 Numbers({1250, 12000.5}));
        QCOMPARE(load({"", "time;load\n0.5;1.250\n1;2.500\n", anyColumn}, dim::power).values,
                 Numbers({1.25, 2.5}));
    }

    void cornersOfAScheduleAreNoGap() {
        QCOMPARE(load({"", "time,level\n0,0\n1,1\n2,1\n90000,0\n", anyColumn}, dim::none).times.size(), 4U);
    }

    void aSwitchHoldsItsState() {
        const Series series = load({"", "time,state\n0,off\n60,on\n100,off\n", anyColumn}, dim::none);
        QCOMPARE(series.times, Numbers({0, 60, 60, 100, 100}));
        QCOMPARE(series.values, Numbers({0, 0, 1, 1, 0}));
    }

    void anEditedFileIsReadAnew() {
        const test::Folder folder;
        const Scene scene{.file = folder.path() / "a.joule"};
        const Record signal(signalProperties(dim::none), {{"file", "log.csv"}});
        for (const int value : {1, 2, 1}) {
            folder.write("log.csv", fmt::format("time,x\n0,{}\n", value));
            QCOMPARE(loadSeries(signal, dim::none, scene).values, Numbers({1.0 * value}));
        }
    }

    void aTableOfWordsKeepsItsRows() {
        const Table table("id,type,mass (g),from\nfloor,ground,,\nbob,ball,500,\nlink,rod,,bob\n",
                          "parts.csv");
        QCOMPARE(table.rowCount(), 3U);
        QCOMPARE(table.cell(0, 0), "floor");
        QCOMPARE(table.numbers(table.column("Mass"), dim::mass)[1], 0.5);
        QCOMPARE(table.line(2), 4);
    }

    void aUnitMayHoldBrackets() {
        const Column column = table::parseTitle("u_value (W/(m²·K))");
        QCOMPARE(column.name, "u_value");
        QCOMPARE(column.unit, "W/(m²·K)");
    }

    void weatherRunsFromMidnightInRowOrder() {
        const std::string text =
            epwOf({"2008,2,28,23,60,?,1.5", "2008,2,28,24,60,?,99.9", "1999,3,1,1,60,?,-0.5"});
        const Series series = load({"", text, anyColumn});
        QCOMPARE(series.times, Numbers({23 * 3600, 25 * 3600}));
        QCOMPARE(series.values, Numbers({1.5, -0.5}));

        const Weather weather = parseEpw(text, "a.epw");
        QCOMPARE(weather.latitude, 48.5);
        QCOMPARE(weather.timeZone, 1.0);
        QCOMPARE(weather.firstDayOfYear, 59);
        QCOMPARE(weather.series("Global Horizontal Radiation").values, Numbers(3, 120));
        QVERIFY(weather.series("direct_normal").values.empty());
    }

    void weatherHasLeapDaysAndPartsOfHours() {
        const std::string text =
            epwOf({"2024,2,29,24,30,?,1", "2024,2,29,24,60,?,2", "2024,3,1,1,30,?,3", "2024,3,1,1,0,?,4"});
        QCOMPARE(parseEpw(text, "a.epw").times, Numbers({84600, 86400, 88200, 90000}));
    }

    void aLocationMayHaveFurtherFields() {
        for (const char* further : {",BSk", ",5", ",Cfb,12,3"}) {
            const Weather weather = parseEpw(
                replaced(epwOf({"2024,1,1,1,0,?,1"}), "1.0,300", fmt::format("1.0,10{}", further)), "a.epw");
            QCOMPARE(Numbers({weather.latitude, weather.longitude, weather.timeZone}),
                     Numbers({48.5, 9.25, 1}));
        }
    }

    void sunlightKeepsItsHourAndTheNightStaysDark() {
        const test::Folder folder;
        Scene scene = test::sceneOf(
            R"({"id": "s", "type": "sensor", "measures": {"file": "w.epw", "column": "global_horizontal"}})",
            R"("dt": 600)");
        scene.file = folder.path() / "a.joule";
        const auto at = [&](double hours) {
            scene.settings.set("duration", hours * 3600);
            return test::endValue(scene, "s.reading");
        };
        folder.write("w.epw", sunnyDays(""));
        QCOMPARE(Numbers({at(10.9), at(11.1), at(11.9), at(12.1), at(35.5), at(47.9), at(59.5)}),
                 Numbers({0, 100, 100, 0, 100, 0, 300}));
        CHECK_CONTAINS(Simulation(scene).report().warnings.at(0),
                       "13 of 72 readings of global_horizontal are missing");

        // Hour 12 less 0.75 h is 11:15 UTC, which is 12:15 in the file's zone.
        folder.write("w.epw", sunnyDays("Irradiance Time Offset (h):-0.75"));
        QCOMPARE(Numbers({at(11.7), at(11.8), at(12.7), at(12.8)}), Numbers({0, 100, 100, 0}));
    }

    void aLongRowOfWiresIsReadInEitherOrder() {
        constexpr int count = 1200;
        for (const bool backwards : {false, true}) {
            std::string objects = R"({"id": "s0", "type": "sensor", "measures": 7})";
            for (int i = 1; i <= count; ++i) {
                const int number = backwards ? count + 1 - i : i;
                objects += fmt::format(
                    R"(, {{"id": "s{}", "type": "sensor", "measures": {{"channel": "s{}.reading", "offset": 1}}}})",
                    number, number - 1);
            }
            QCOMPARE(test::endValue(test::sceneOf(objects, R"("duration": 1, "dt": 1)"), "s1200.reading"),
                     1207.0);
        }
    }

    void brokenWeatherIsNamed() {
        CHECK_CONTAINS(test::refusal([] { load({"", epwOf({"2024,1,1,1,0,?,mild"}), anyColumn}); }),
                       "line 5");
        CHECK_CONTAINS(
            test::refusal([] {
                load({"", epwOf({"2024,1,1,1,0,?,1", "2024,3,1,1,0,?,1", "2024,3,1,2,0,?,1"}), anyColumn});
            }),
            "max_gap");
    }
};

QTEST_GUILESS_MAIN(SeriesFileTest)
#include "series_file_test.moc"
