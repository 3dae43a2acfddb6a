#pragma once

#include "core/scene/schema.h"

#include <QKeySequence>
#include <QString>

#include <filesystem>
#include <functional>
#include <string_view>

class QAction;
class QLabel;
class QPalette;
class QToolButton;
class QWidget;

namespace joule::editor {

QString toText(std::string_view text);
QString pathText(const std::filesystem::path& file);
std::filesystem::path toPath(const QString& file);

/// `rest_length` as "Rest length".
QString titleOf(std::string_view name);
QString titleOf(Category category);

bool isDark(const QPalette& palette);
/// A tooltip that shows the text as it is, whatever markup it holds, and wraps it.
QString plainTip(const QString& text);
/// For a menu or a button, where `&` would mark a shortcut.
QString literal(QString text);

/// A label that never reads markup, in the colour of ordinary or of secondary text.
QLabel* plainLabel(const QString& text = {});
QLabel* mutedLabel(const QString& text = {});
/// The heading of a part of a panel.
QLabel* headingLabel(const QString& text, double scale = 1);
QToolButton* iconButton(const QString& iconName, const QString& tip);

/// An action with a name by which tests find it, and its shortcut in its tooltip.
QAction* makeAction(QObject* owner, const QString& name, const QString& text, const QString& iconName = {},
                    const QKeySequence& key = {}, const std::function<void()>& act = {});

} // namespace joule::editor
