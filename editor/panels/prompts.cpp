#include "editor/panels/prompts.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QRegularExpression>

namespace joule::editor {

QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& question,
                                QMessageBox::StandardButtons answers, QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::Warning, title, {}, answers, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    box.setDefaultButton(usual);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void showFailure(QWidget* parent, const QString& title, const QString& message) {
    ask(parent, title, message, QMessageBox::Ok, QMessageBox::Ok);
}

QString askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters, const QString& stem,
                       const QString& folder) {
    QFileDialog dialog(parent, title, folder);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useExtensionOf = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(QRegularExpression("[ )]"), 0, 0));
    };
    useExtensionOf(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useExtensionOf);
    dialog.selectFile(stem + '.' + dialog.defaultSuffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QString stemOf(QString title) {
    static const QRegularExpression unfit(R"([^\w ()-]+)", QRegularExpression::UseUnicodePropertiesOption);
    return title.replace(unfit, " ").simplified().left(80);
}

QString tableFilters() {
    return QCoreApplication::translate("Prompts",
                                       "Tables (*.csv *.tsv *.txt *.dat *.log *.epw);;All files (*)");
}

} // namespace joule::editor
