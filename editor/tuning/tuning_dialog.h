#pragma once

#include "core/lab/tuning/tuning.h"

#include <QDialog>

#include <atomic>
#include <future>
#include <optional>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QTableWidget;
class QTimer;

namespace joule::editor {

class ChartView;
class Document;
class Playback;

/// Tests a PID's plant on a worker thread, shows how each rule does, and adds them as lanes or adopts one.
/// It starts with the selected controller.
class TuningDialog : public QDialog {
    Q_OBJECT

public:
    TuningDialog(Document& document, Playback& playback, QWidget* parent = nullptr);
    ~TuningDialog() override;

    /// Also cancels a test that is running.
    void done(int result) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeChoices();
    QLayout* makeButtons();
    void listControllers();
    void startOrCancel();
    void poll();
    void stop();
    void forget();
    void showResult();
    void updateButtons();
    void apply(const QString& label, const std::function<void(Scene&)>& change);

    Document& document_;
    const Engines& engines_;
    QComboBox* controller_;
    QComboBox* test_;
    QComboBox* terms_;
    QPushButton* run_;
    QProgressBar* progress_;
    QLabel* message_;
    ChartView* chart_;
    QTableWidget* table_;
    QPushButton* offer_;
    QPushButton* adopt_;
    QTimer* timer_;

    std::optional<TuningResult> result_;
    std::atomic<double> share_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<std::optional<TuningResult>> work_;
};

} // namespace joule::editor
