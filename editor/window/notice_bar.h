#pragma once

#include <QWidget>

#include <functional>
#include <vector>

class QVBoxLayout;

namespace joule::editor {

struct Notice {
    struct Choice {
        QString text{};
        std::function<void()> act{};
    };

    /// A new notice replaces the one on the same topic. It is also the object name of its label.
    QString topic{};
    /// Plain text. Lines beyond the first few wait behind a button.
    QString text{};
    bool isError = false;
    /// Buttons, each of which also dismisses it.
    std::vector<Choice> choices{};
};

/// Messages across the top of the window, which stay until they are dismissed and never block it.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent = nullptr);

    void post(const Notice& notice);
    void withdraw(const QString& topic);

private:
    QVBoxLayout* layout_;
};

} // namespace joule::editor
