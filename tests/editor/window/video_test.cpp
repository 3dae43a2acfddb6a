#include "core/scene/text_file.h"
#include "editor/video/encoder.h"
#include "tests/editor/window/user.h"

using namespace joule;
using namespace joule::editor;
using test::User;

namespace {

constexpr auto stone =
    R"({"id": "stone", "type": "ball", "radius": 0.3, "position": [0, 5], "color": "#ff0000"})";

void openExport(const User& user) { user.window->findChild<QAction*>("export.video")->trigger(); }

/// What ffprobe reads back: width, height, frames and seconds.
QList<double> probe(const std::filesystem::path& video) {
    QProcess ffprobe;
    ffprobe.start("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                              "stream=width,height,nb_read_frames:format=duration", "-of",
                              "default=noprint_wrappers=1:nokey=1", pathText(video)});
    ffprobe.waitForFinished(-1);
    QList<double> figures;
    for (const QByteArray& line : ffprobe.readAllStandardOutput().trimmed().split('\n')) {
        figures << line.toDouble();
    }
    return figures;
}

bool isRed(QRgb pixel) { return qRed(pixel) > qGreen(pixel) + 25 && qRed(pixel) > qBlue(pixel) + 25; }

/// The middles of the red stretches down the middle of a picture, as shares of its height.
std::vector<double> redSpots(const std::filesystem::path& file) {
    const QImage image(pathText(file));
    std::vector<double> spots;
    for (int y = 0, top = 0; y < image.height(); ++y) {
        if (!isRed(image.pixel(image.width() / 2 + 2, y))) {
            if (y > top + 3) {
                spots.push_back((top + y) / 2.0 / image.height());
            }
            top = y + 1;
        }
    }
    return spots;
}

class WithoutFfmpeg {
public:
    WithoutFfmpeg() { qputenv("PATH", empty_.path().c_str()); }
    ~WithoutFfmpeg() { qputenv("PATH", usual_); }

private:
    QByteArray usual_ = qgetenv("PATH");
    test::Folder empty_;
};

} // namespace

class VideoTest : public QObject {
    Q_OBJECT

private slots:
    void aVideoHasTheChosenSizeAndLength_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("frames");
        QTest::newRow("mp4") << "MP4 video" << "-i a: 100%.mp4" << 24.0;
        QTest::newRow("webm") << "WebM video" << "fall.webm" << 24.0;
        QTest::newRow("gif") << "GIF animation" << "fall.gif" << 20.0;
    }

    void aVideoHasTheChosenSizeAndLength() {
        if (!hasFfmpeg()) {
            QSKIP("ffmpeg is not installed");
        }
        QFETCH(QString, format);
        QFETCH(QString, name);
        QFETCH(double, frames);
        const test::Folder folder;
        User user(test::sceneOf(stone));
        openExport(user);
        user.choose("film:format", format);
        for (const auto& [field, text] : {std::pair("film:size", "322x200"),
                                          {"film:from", "200 ms"},
                                          {"film:to", "0.6"},
                                          {"film:pace", "1/2"}}) {
            user.find<QLineEdit>(field)->setText(text);
        }
        user.find<QCheckBox>("film:charts")->click();
        user.willAnswer(folder.path() / toPath(name));
        user.click("film:export");
        QTRY_VERIFY_WITH_TIMEOUT(!user.text("notice:file").empty(), 120'000);
        QCOMPARE(probe(folder.path() / toPath(name)), (QList<double>{322, 200, frames, 0.8}));
    }

    void cancellingLeavesTheOldVideo() {
        if (!hasFfmpeg()) {
            QSKIP("ffmpeg is not installed");
        }
        const test::Folder folder;
        const auto file = folder.write("fall.mp4", "an earlier film");
        User user(test::sceneOf(stone, R"("duration": 100)"));
        openExport(user);
        user.willAnswer(file);
        user.willAnswer(QMessageBox::Yes);
        user.click("film:export");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QProgressBar>({})->value() > 150, 120'000);
        user.clickButton("Cancel");
        QTRY_VERIFY(user.window->findChild<QWidget*>("film:export") == nullptr);
        QCOMPARE(readBytes(file), "an earlier film");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void withoutFfmpegFramesAreOffered() {
        const test::Folder folder;
        const auto first = folder.write("film-0000.png", "an earlier film");
        const WithoutFfmpeg bare;
        User user(test::sceneOf(stone, R"("duration": 0.1)"));
        openExport(user);
        CHECK_CONTAINS(user.text("film:lack"), "apt install ffmpeg");
        for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
            QCOMPARE(readBytes(first), "an earlier film");
            user.willAnswer(folder.path() / "film");
            user.willAnswer(answer);
            user.click("film:export");
        }
        QTRY_VERIFY_WITH_TIMEOUT(!user.text("notice:file").empty(), 120'000);
        QCOMPARE(QDir(folder.path()).entryList({"film-*.png"}).size(), 3);
        QCOMPARE(QImage(pathText(first)).size(), QSize(1280, 720));

        folder.write("fall.joule", writeScene(user.scene()));
        const test::CliResult result = test::runCli(folder, {"video", "fall.joule", "--out", "cat.gif"});
        QCOMPARE(result.status, 1);
        CHECK_CONTAINS(result.err, "apt install ffmpeg");
    }

    void framesAndFlashesShowAFallAtTheRightTimes() {
        const test::Folder folder;
        folder.write("fall.joule", writeScene(test::sceneOf(stone, R"("duration": 1.5, "dt": 0.003,
            "view": {"camera": "front", "centre": [0, 0], "width": 1, "height": 16, "grid": false})")));
        const auto shareAt = [](double time) { return 0.5 - (5 - 9.81 / 2 * time * time) / 16; };
        const auto run = [&](const char* arguments) {
            return test::runCli(folder, QString(arguments).split(' '));
        };
        QCOMPARE(run("strobe fall.joule --out all.png --interval 0.5 --size 200x400").out,
                 "4 flashes, 500 ms apart\n");
        QCOMPARE(run("video fall.joule --out each.png --speed 2 --fps 4 --size 200x400").status, 0);
        const std::vector<double> flashes = redSpots(folder.path() / "all.png");
        QCOMPARE(flashes.size(), 4U);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::vector<double> frame =
                redSpots(folder.path() / ("each-000" + std::to_string(i) + ".png"));
            CHECK_NEAR(frame.at(0), shareAt(0.5 * static_cast<double>(i)), 0.004);
            CHECK_NEAR(flashes[i + 1], shareAt(0.5 * static_cast<double>(i + 1)), 0.004);
        }
        CHECK_CONTAINS(run("video fall.joule --out a.avi").err, ".mp4, .webm, .gif");
        CHECK_CONTAINS(run("video fall.joule --out a.mp4 --to 9").err, "to: must lie within the run");
        CHECK_CONTAINS(run("video fall.joule --out a.mp4 --size 301x200").err, "even");
        CHECK_CONTAINS(run("video fall.joule --out a.mp4 --speed 1e-9").err, "speed: ");
    }
};

QTEST_MAIN(VideoTest)
#include "video_test.moc"
