#include "editor/charts/export_dialogs.h"

#include "core/scene/text_file.h"
#include "editor/charts/chart_view.h"
#include "editor/charts/pages.h"
#include "editor/panels/labels.h"
#include "editor/panels/prompts.h"

namespace joule::editor {
namespace {

using Save = std::function<void(const std::filesystem::path&)>;

void askAndSave(QWidget* parent, const QString& title, const std::string& name, const QStringList& filters,
                const Save& save) {
    const QString file = askWhereToSave(parent, title, filters, stemOf(toText(name)));
    try {
        if (!file.isEmpty()) {
            save(toPath(file));
        }
    } catch (const std::runtime_error& error) {
        showFailure(parent, title, error.what());
    }
}

void askAndSavePicture(QWidget* parent, const std::string& stem, const Save& save) {
    askAndSave(parent, ChartView::tr("Export picture"), stem,
               {ChartView::tr("PNG image (*.png)"), ChartView::tr("SVG drawing (*.svg)"),
                ChartView::tr("PDF document (*.pdf)")},
               save);
}

} // namespace

void askAndSaveCharts(QWidget* parent, const std::string& stem, const std::vector<Chart>& charts) {
    askAndSavePicture(parent, stem, [&](const std::filesystem::path& file) { saveCharts(charts, file); });
}

void askAndSavePainting(QWidget* parent, const std::string& stem, QSize size,
                        const std::function<void(QPainter&)>& paint) {
    askAndSavePicture(parent, stem, [&](const std::filesystem::path& file) {
        writeAtomically(file, renderPages({paint}, size, formatOf(file)));
    });
}

void askAndSaveCsv(QWidget* parent, const std::string& stem, const std::function<std::string()>& csv) {
    askAndSave(parent, ChartView::tr("Export data"), stem, {ChartView::tr("CSV table (*.csv)")},
               [&](const std::filesystem::path& file) { writeAtomically(file, csv()); });
}

} // namespace joule::editor
