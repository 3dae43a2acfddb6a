#pragma once

#include <QMessageBox>

// Modal questions. Their text may hold a user's, so it is never read as markup.
namespace joule::editor {

QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& question,
                                QMessageBox::StandardButtons answers, QMessageBox::StandardButton usual);
void showFailure(QWidget* parent, const QString& title, const QString& message);

/// A file to write, suggested as `stem` in `folder`; empty if the user backs out. A name without an extension
/// gets that of the chosen filter.
QString askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters, const QString& stem,
                       const QString& folder = {});

/// A title without what cannot stand in a file's name.
QString stemOf(QString title);

/// For a dialog that opens a table of measurements or of weather.
QString tableFilters();

} // namespace joule::editor
