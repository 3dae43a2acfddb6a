#pragma once

#include "editor/document/document.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QTextBrowser;

namespace joule::editor {

/// The scene's title and notes. Markdown is shown without HTML and without images, so nothing is loaded.
class NotesPanel : public QWidget {
    Q_OBJECT

public:
    explicit NotesPanel(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void setEditing(bool editing);

    Document& document_;
    QTextBrowser* page_;
    QPlainTextEdit* source_;
    QPushButton* edit_;
};

} // namespace joule::editor
