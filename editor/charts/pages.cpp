#include "editor/charts/pages.h"

#include "core/scene/error.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace joule::editor {
namespace {

void paintPages(QPaintDevice& device, const std::vector<Page>& pages,
                const std::function<void(QPainter&)>& turn) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferNoHinting); // so that text is as wide on any device as it measures
    QPainter painter(&device);
    for (const Page& page : pages) {
        if (&page != pages.data()) {
            turn(painter);
        }
        painter.setFont(font);
        page(painter);
    }
}

} // namespace

std::string renderPages(const std::vector<Page>& pages, QSize size, const std::string& format) {
    const QSize whole(size.width(), size.height() * static_cast<int>(pages.size()));
    const auto moveDown = [&](QPainter& painter) { painter.translate(0, size.height()); };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == "png") {
        constexpr int tallest = 16'000; // a raster painter's coordinates end at 32767 pixels
        if (whole.height() > tallest) {
            throw InputError("too many charts for one PNG; a PDF has a page for each");
        }
        QImage image(2 * whole, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        image.fill(Qt::white);
        paintPages(image, pages, moveDown);
        image.save(&buffer, "PNG");
    } else if (format == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(whole);
        svg.setViewBox(QRect({}, whole));
        svg.setTitle("Chart");
        svg.setDescription("Drawn by Joule");
        paintPages(svg, pages, moveDown);
    } else if (format == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Joule");
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, QString(), QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintPages(pdf, pages, [&](QPainter& /*painter*/) { pdf.newPage(); });
    } else {
        throw InputError("a picture's name must end in .png, .svg or .pdf");
    }
    return buffer.data().toStdString();
}

std::string formatOf(const std::filesystem::path& file) {
    return QString::fromStdString(file.extension().string()).mid(1).toLower().toStdString();
}

} // namespace joule::editor
