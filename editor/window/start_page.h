#pragma once

#include <QThreadPool>
#include <QWidget>

#include <filesystem>

class QScrollArea;
class QVBoxLayout;

namespace joule::editor {

/// What the window shows before a scene: ways to begin, recent files, and the examples as pictures.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// The actions become its buttons; the first is the main one, and one that gets disabled is hidden.
    explicit StartPage(const QList<QAction*>& ways, QWidget* parent = nullptr);
    ~StartPage() override;

    void setRecentFiles(const QStringList& files);

signals:
    void chosen(const std::filesystem::path& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSide(const QList<QAction*>& ways);
    void listExamples();

    QVBoxLayout* recent_;
    QScrollArea* scroller_;
    /// It waits for its thread before the cards go.
    QThreadPool painters_;
};

} // namespace joule::editor
