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

void askAndSaveCharts(QWidget* parent, const std::string& stem, const std::vector<Chart>& charts);
/// For a picture that is no chart. The painter has the font of exported charts.
void askAndSavePainting(QWidget* parent, const std::string& stem, QSize size,
                        const std::function<void(QPainter&)>& paint);
void askAndSaveCsv(QWidget* parent, const std::string& stem, const std::function<std::string()>& csv);

} // namespace joule::editor
