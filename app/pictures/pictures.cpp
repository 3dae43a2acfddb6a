#include "app/pictures/pictures.h"

#include "editor/charts/chart_view.h"
#include "editor/viewport/lane_colours.h"
#include "editor/viewport/picture.h"

#include <QApplication>
#include <QBuffer>

#include <array>
#include <iostream>

namespace joule {
namespace {

/// A server or a cron job has no XDG_RUNTIME_DIR, which Qt complains of and drawing does not need.
void reportMessage(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.contains("XDG_RUNTIME_DIR")) {
        std::cerr << message.toStdString() << '\n';
    }
}

class OffscreenPictures : public Pictures {
public:
    void saveCharts(const std::vector<Chart>& charts, const std::filesystem::path& file, QSize size,
                    bool dark) const override {
        editor::saveCharts(charts, file, {.size = size, .dark = dark});
    }

    std::string chartSvg(const Chart& chart, QSize size) const override {
        return editor::renderCharts({chart}, "svg", {.size = size});
    }

    std::string scenePng(std::shared_ptr<const Model> model, const Film& film, const Film& framing,
                         QSize size) const override {
        editor::Picture picture(std::move(model));
        for (const auto& frame : framing) {
            picture.include(*frame);
        }
        for (const auto& frame : film) {
            picture.trace(*frame);
        }
        QBuffer buffer;
        picture.image(*film.back(), size, 2).save(&buffer, "PNG");
        return buffer.data().toStdString();
    }

    std::string laneColour(std::size_t lane) const override {
        return editor::laneColour(lane).name().toStdString();
    }

private:
    std::string program_ = "joule-cli";
    int count_ = 1;
    std::array<char*, 2> arguments_{program_.data(), nullptr};
    QApplication application_{count_, arguments_.data()};
};

} // namespace

Pictures* joulePictures() {
    // A desktop's own platform, theme or scale would need its display, or change the picture.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR"}) {
        qunsetenv(name);
    }
    qInstallMessageHandler(reportMessage);
    QApplication::setDesktopSettingsAware(false);
    return new OffscreenPictures;
}

} // namespace joule
