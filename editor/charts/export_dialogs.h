#pragma once

#include "core/lab/plots/chart.h"

#include <QSize>
#include <QString>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QPainter;
class QWidget;

// Each asks for a file, writes it, and tells the user if that fails.
namespace joule::editor {

/// `filters` is as for QFileDialog; a name without an extension gets that of the chosen filter.
void askAndSave(QWidget* parent, const QString& title, const std::string& stem, const QString& filters,
                const std::function<void(const std::filesystem::path&)>& save);
void askAndSaveCharts(QWidget* parent, const std::string& stem, const std::vector<Chart>& charts);
/// For a picture that is no chart. The painter has the font of exported charts.
void askAndSavePainting(QWidget* parent, const std::string& stem, QSize size,
                        const std::function<void(QPainter&)>& paint);
void askAndSaveCsv(QWidget* parent, const std::string& stem, const std::function<std::string()>& csv);

/// Shows a message as plain text.
void showFailure(QWidget* parent, const QString& title, const QString& message);

} // namespace joule::editor
