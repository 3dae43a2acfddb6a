#include "core/scene/error.h"
#include "core/scene/text_file.h"
#include "editor/charts/chart_painter.h"
#include "editor/charts/chart_view.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace joule::editor {
namespace {

void paintOne(QPainter& painter, const Chart& chart, const PictureOptions& options) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferNoHinting); // so that text is as wide on any device as it measures
    paintChart(painter, chart, layOut(chart, {}, options.size, font),
               options.dark ? ChartTheme::dark() : ChartTheme{});
}

void paintColumn(QPaintDevice& device, const std::vector<Chart>& charts, const PictureOptions& options) {
    QPainter painter(&device);
    for (const Chart& chart : charts) {
        paintOne(painter, chart, options);
        painter.translate(0, options.size.height());
    }
}

void writePdf(QBuffer& buffer, const std::vector<Chart>& charts, const PictureOptions& options) {
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Joule");
    pdf.setResolution(72);
    pdf.setPageSize(QPageSize(options.size, QString(), QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    for (const Chart& chart : charts) {
        if (&chart != charts.data()) {
            pdf.newPage();
        }
        paintOne(painter, chart, options);
    }
}

} // namespace

std::string renderCharts(const std::vector<Chart>& charts, const std::string& format,
                         const PictureOptions& options) {
    if (charts.empty()) {
        throw InputError("there is no chart to draw");
    }
    const QSize whole(options.size.width(), options.size.height() * static_cast<int>(charts.size()));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == "png") {
        QImage image(2 * whole, QImage::Format_RGB32);
        if (image.isNull()) {
            throw InputError("too many charts for one PNG; a PDF has a page for each");
        }
        image.setDevicePixelRatio(2);
        paintColumn(image, charts, options);
        image.save(&buffer, "PNG");
    } else if (format == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(whole);
        svg.setViewBox(QRect({}, whole));
        svg.setTitle(QString::fromStdString(charts.front().title).toHtmlEscaped());
        svg.setDescription("Drawn by Joule");
        paintColumn(svg, charts, options);
    } else if (format == "pdf") {
        writePdf(buffer, charts, options);
    } else {
        throw InputError("a picture's name must end in .png, .svg or .pdf");
    }
    return buffer.data().toStdString();
}

void saveCharts(const std::vector<Chart>& charts, const std::filesystem::path& file,
                const PictureOptions& options) {
    const QString format = QString::fromStdString(file.extension().string()).mid(1).toLower();
    try {
        writeAtomically(file, renderCharts(charts, format.toStdString(), options));
    } catch (const InputError& error) {
        throw error.inFile(file.string());
    }
}

} // namespace joule::editor
