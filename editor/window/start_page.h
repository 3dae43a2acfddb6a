#pragma once

#include <QWidget>

#include <filesystem>

class QVBoxLayout;

namespace joule::editor {

/// What the window shows before a scene: ways to begin, recent files, and the examples as pictures.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// The actions become its buttons; the first is the main one.
    explicit StartPage(const QList<QAction*>& ways, QWidget* parent = nullptr);

    void setRecentFiles(const QStringList& files);

signals:
    void chosen(const std::filesystem::path& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSide(const QList<QAction*>& ways);
    void listExamples();

    QVBoxLayout* recent_;
    QVBoxLayout* gallery_;
};

} // namespace joule::editor
