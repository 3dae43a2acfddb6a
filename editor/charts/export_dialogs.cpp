#include "editor/charts/export_dialogs.h"

#include "core/scene/text_file.h"
#include "editor/charts/chart_view.h"
#include "editor/charts/pages.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

namespace joule::editor {
namespace {

void askAndSavePicture(QWidget* parent, const std::string& stem,
                       const std::function<void(const std::filesystem::path&)>& save) {
    askAndSave(parent, ChartView::tr("Export picture"), stem,
               ChartView::tr("PNG image (*.png);;SVG drawing (*.svg);;PDF document (*.pdf)"), save);
}

} // namespace

void showFailure(QWidget* parent, const QString& title, const QString& message) {
    QMessageBox box(QMessageBox::Warning, title, message, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

void askAndSave(QWidget* parent, const QString& title, const std::string& stem, const QString& filters,
                const std::function<void(const std::filesystem::path&)>& save) {
    QFileDialog dialog(parent, title, {}, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto useExtensionOf = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    };
    useExtensionOf(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, useExtensionOf);
    const QRegularExpression unfit("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    dialog.selectFile(QString::fromStdString(stem).left(60).replace(unfit, "-").toLower());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    try {
        save(dialog.selectedFiles().front().toStdString());
    } catch (const std::runtime_error& error) {
        showFailure(parent, title, error.what());
    }
}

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
    askAndSave(parent, ChartView::tr("Export data"), stem, ChartView::tr("CSV table (*.csv)"),
               [&](const std::filesystem::path& file) { writeAtomically(file, csv()); });
}

} // namespace joule::editor
