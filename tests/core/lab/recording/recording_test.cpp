#include "core/lab/recording/recording.h"
#include "core/lab/statistics/statistics.h"
#include "tests/support/testing.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <random>
#include <thread>

using namespace joule;

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void keepsEverySampleWhileThereIsRoom() {
        Recording recording;
        recording.addChannel("square");
        for (int step = 0; step <= 100; ++step) {
            recording.append(step, std::array{square(step)});
        }
        const Series some = recording.samples("square", {.low = 9.5, .high = 12});
        QCOMPARE(some.times, (std::vector<double>{10, 11, 12}));
        QCOMPARE(some.values, (std::vector<double>{100, 121, 144}));
        QCOMPARE(recording.outline("square", {.low = 9.5, .high = 12}).times,
                 (std::vector<double>{9, 10, 11, 12, 13}));
        QVERIFY(recording.samples("cube").times.empty());
    }

    void neverLosesASpike() {
        for (unsigned seed = 1; seed <= 20; ++seed) {
            std::mt19937 random(seed);
            const auto count = 1000 + random() % 30'000;
            const auto up = random() % count;
            const auto down = (up + 1 + random() % (count - 1)) % count;
            Recording recording(seed * 700);
            recording.addChannel("x");
            for (unsigned step = 0; step < count; ++step) {
                recording.append(step, std::array{step == up ? 50.0 : step == down ? -70.0 : std::sin(step)});
            }
            QVERIFY(recording.samples("x").times.size() <= seed * 700 / 32 + 1);
            const Series outline = recording.outline("x", allTime, 40);
            QVERIFY(outline.times.size() <= 90);
            QVERIFY(std::ranges::is_sorted(outline.times));
            QCOMPARE(std::ranges::min(outline.values), -70.0);
            const auto peak =
                static_cast<std::size_t>(std::ranges::max_element(outline.values) - outline.values.begin());
            QCOMPARE(outline.values[peak], 50.0);
            CHECK_NEAR(outline.times[peak], static_cast<double>(up), static_cast<double>(recording.stride()));
            QCOMPARE(outline.times.back(), static_cast<double>(count - 1));
        }
    }

    void thinnedSamplesAreTrueOnes() {
        Recording recording(4000);
        recording.addChannel("early");
        for (int step = 0; step < 5001; ++step) {
            if (step == 3003) {
                recording.addChannel("late");
            }
            recording.append(step, std::array{2.0 * step, 3.0 * step});
        }
        const Series late = recording.samples("late");
        QVERIFY(late.times.front() >= 3003);
        QCOMPARE(late.times.back(), 5000.0);
        for (std::size_t row = 0; row < late.times.size(); ++row) {
            QCOMPARE(late.values[row], 3 * late.times[row]);
        }
        QCOMPARE(std::ranges::min(recording.outline("late").values), 3.0 * 3003);
    }

    void canBeReadWhileItGrows() {
        Recording recording(10'000);
        recording.addChannel("time");
        std::atomic<bool> done = false;
        const std::jthread writer([&] {
            for (int step = 0; step < 200'000; ++step) {
                recording.append(step, std::array{static_cast<double>(step)});
            }
            done = true;
        });
        while (!done) {
            const Series series = recording.samples("time");
            QCOMPARE(series.times, series.values);
        }
    }

    void summarizesFarFromZero() {
        const std::vector<double> values{1e9 + 4, 1e9 + 7, std::nan(""), 1e9 + 13, 1e9 + 16};
        QCOMPARE(summarize(values).count, 4U);
        CHECK_NEAR(summarize(values).mean, 1e9 + 10, 0);
        CHECK_NEAR(summarize(values).deviation, std::sqrt(30.0), 1e-12);
        QCOMPARE(percentiles(values, {0, 0.5, 0.75, 1}),
                 (std::vector{1e9 + 4, 1e9 + 10, 1e9 + 13.75, 1e9 + 16}));
        QVERIFY(std::isnan(summarize({}).mean));
    }

    void binsHoldEveryValue() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test has to repeat
        for (const double spread : {0.0, 1e-9, 0.3, 8.0}) {
            std::vector<double> values(500);
            std::ranges::generate(values,
                                  [&] { return 21 * std::exp(spread * std::normal_distribution()(random)); });
            for (const Binning binning : {Binning{}, Binning{.bins = 7}, Binning{.logarithmic = true}}) {
                const std::vector<double> counts = binCounts(values, binEdges(values, binning));
                QCOMPARE(std::reduce(counts.begin(), counts.end()), 500.0);
                QVERIFY(binning.bins == 0 ? counts.size() <= 62 : counts.size() == 7);
            }
        }
    }

    void fitsRecoverWhatMadeTheData() {
        std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed): a test has to repeat
        std::vector<double> values(20'000);
        std::ranges::generate(values,
                              [&] { return std::lognormal_distribution(std::log(5.0), 0.4)(random); });
        const Distribution fitted = *fitDistribution(values, Fit::LogNormal);
        CHECK_NEAR(fitted.centre, 5, 0.05);
        CHECK_NEAR(fitted.spread, 0.4, 0.01);
        CHECK_NEAR(fitted.density(fitted.centre), 1 / (5 * 0.4 * std::sqrt(2 * pi)), 0.005);
        QVERIFY(!fitDistribution(std::array{-1.0, 2.0}, Fit::LogNormal));

        const Line line = *fitLine(std::array{1.0, 2.0, 4.0}, std::array{1.0, 4.0, 10.0});
        CHECK_NEAR(line.slope, 3, 1e-14);
        CHECK_NEAR(line.intercept, -2, 1e-14);
    }

    void maxwellSharesEnergyEqually() {
        for (const int dimensions : {2, 3}) {
            double total = 0;
            double meanSquare = 0;
            for (int step = 0; step < 20'000; ++step) {
                const double speed = (step + 0.5) * 1e-3;
                total += maxwellDensity(speed, 2.5, dimensions) * 1e-3;
                meanSquare += square(speed) * maxwellDensity(speed, 2.5, dimensions) * 1e-3;
            }
            CHECK_NEAR(total, 1, 1e-6);
            CHECK_NEAR(meanSquare, dimensions * 2.5, 1e-6);
        }
    }
};

QTEST_GUILESS_MAIN(RecordingTest)
#include "recording_test.moc"
