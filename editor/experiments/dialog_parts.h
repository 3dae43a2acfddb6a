#pragma once

#include <QString>

#include <functional>

class QDialog;
class QLayout;
class QPushButton;
class QWidget;

// What the dialogs of experiments have in common.
namespace joule::editor {

/// A button with a menu for the picture and the data.
QPushButton* exportButton(const std::function<void()>& picture, const std::function<void()>& data);

/// Lays a dialog out: the body, then a row with the bar of its job, its main button, Export and Close.
void layOutDialog(QDialog& dialog, QLayout* body, QWidget* job, QPushButton* exporter, QPushButton* main);

} // namespace joule::editor
