#pragma once

#include "editor/experiments/run_table.h"
#include "editor/playback/playback.h"

#include <QDeadlineTimer>
#include <QDialog>

#include <memory>

class QPushButton;

namespace joule::editor {

class JobBar;
class PlanForm;
class SweepResults;

/// Plans a sweep of the document's first lane, runs it on all cores, and shows its runs as they finish.
/// Closing it stops the sweep, which can be resumed for as long as the scene and the plan stay the same.
class SweepDialog : public QDialog {
    Q_OBJECT

public:
    SweepDialog(Document& document, Playback& playback, QWidget* parent = nullptr);

    const RunTable& runs() const { return runs_; }

protected:
    void showEvent(QShowEvent* event) override;
    void reject() override;

private:
    struct Inbox;

    void follow(const Changes& changes);
    void loadPlan();
    void save(const QString& label, const std::function<void(Scene&)>& change);
    void run();
    void collect();
    void conclude(const QString& problem);
    void outdate();
    bool canResume() const;
    void updateButtons();
    void addLane(std::size_t run);

    Document& document_;
    const Engines& engines_;
    RunTable runs_;
    PlanForm* form_;
    SweepResults* results_;
    JobBar* job_;
    QPushButton* run_;
    QPushButton* export_;
    std::shared_ptr<Inbox> inbox_;
    QDeadlineTimer nextRefresh_;
    bool isOutdated_ = false;
    bool isSaving_ = false;
};

} // namespace joule::editor
