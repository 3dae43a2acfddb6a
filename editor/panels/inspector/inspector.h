#pragma once

#include "editor/playback/playback.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTabBar;
class QToolButton;

namespace joule::editor {

class PropertyForm;
class ValuesPage;

/// Shows and edits the selection, or with none the scene's settings, as the schema declares them.
class Inspector : public QWidget {
    Q_OBJECT

public:
    enum class Page : std::uint8_t { Properties, World, Solver, Values };

    Inspector(Document& document, Playback& playback, QWidget* parent = nullptr);

    /// `World` and `Solver` clear the selection.
    void showPage(Page page);
    /// Lets the user type a new id for the selected object.
    void startRenaming();
    QSize sizeHint() const override;

signals:
    void plotWanted(const std::string& channel);

private:
    QWidget* makeHeader();
    void describeSelection();
    void describeMethod();
    void turnPage();
    void rename();

    Document& document_;
    Playback& playback_;
    QToolButton* picture_ = nullptr;
    QLineEdit* name_ = nullptr;
    QWidget* header_;
    QLabel* about_;
    QTabBar* pages_;
    QLabel* method_;
    QWidget* editing_;
    PropertyForm* form_;
    ValuesPage* values_;
};

} // namespace joule::editor
