#pragma once

#include "core/lab/tuning/tuning.h"

#include <QDialog>

#include <memory>
#include <optional>

class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace joule::editor {

class ChartView;
class Document;
class JobBar;
class Playback;

/// Tests a PID's plant on a worker thread, shows how each rule does, and adds them as lanes or adopts one.
/// It starts with the selected controller.
class TuningDialog : public QDialog {
    Q_OBJECT

public:
    TuningDialog(Document& document, Playback& playback, QWidget* parent = nullptr);

    /// Also cancels a test that is running.
    void done(int result) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeChoices();
    QLayout* makeButtons();
    void listControllers();
    void start();
    void conclude(const QString& problem);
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
    JobBar* job_;
    QLabel* message_;
    ChartView* chart_;
    QTableWidget* table_;
    QPushButton* offer_;
    QPushButton* adopt_;

    std::optional<TuningResult> result_;
    /// Filled by the job, and read once that has ended.
    std::shared_ptr<std::optional<TuningResult>> pending_;
};

} // namespace joule::editor
