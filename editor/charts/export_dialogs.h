#pragma once

#include "core/lab/plots/chart.h"

#include <QString>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QWidget;

// Each asks for a file, writes it, and tells the user if that fails.
namespace joule::editor {

/// `filters` is as for QFileDialog; a name without an extension gets that of the chosen filter.
void askAndSave(QWidget* parent, const QString& title, const std::string& stem, const QString& filters,
                const std::function<void(const std::filesystem::path&)>& save);
void askAndSaveCharts(QWidget* parent, const std::string& stem, const std::vector<Chart>& charts);
void askAndSaveCsv(QWidget* parent, const std::string& stem, const std::function<std::string()>& csv);

/// Shows a message as plain text.
void showFailure(QWidget* parent, const QString& title, const QString& message);

} // namespace joule::editor
