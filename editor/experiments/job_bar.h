#pragma once

#include "core/lab/sweep/parallel.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <atomic>
#include <functional>
#include <thread>

class QLabel;
class QProgressBar;
class QPushButton;

namespace joule::editor {

/// Runs one job at a time off the interface thread, and shows its progress, the time left and a way to stop.
/// Between jobs it shows a line of status.
class JobBar : public QWidget {
    Q_OBJECT

public:
    using Report = std::function<void(double share)>;
    /// It has to own, or share, all that it touches.
    using Job = std::function<void(const Report&, const Cancelled&)>;

    explicit JobBar(QWidget* parent = nullptr);
    ~JobBar() override;

    /// In place of the one that is running, which then never reports.
    void start(Job job);
    void cancel();
    /// Cancels and waits, without a signal.
    void abandon();
    bool isRunning() const { return thread_.joinable(); }

    /// Plain text.
    void setStatus(const QString& text);
    void setProblem(const QString& text);
    QString status() const;

signals:
    /// A few times a second.
    void progressed();
    /// Done or cancelled, or with the message of the exception that ended it, which is then shown.
    void finished(const QString& problem);

private:
    void poll();
    void showRunning(bool running);

    QLabel* sign_;
    QLabel* status_;
    QProgressBar* bar_;
    QPushButton* stop_;
    QTimer timer_;
    QElapsedTimer clock_;
    std::atomic<double> share_ = 0;
    std::atomic<bool> isCancelled_ = false;
    std::atomic<bool> isDone_ = false;
    QString problem_;
    std::thread thread_;
};

} // namespace joule::editor
