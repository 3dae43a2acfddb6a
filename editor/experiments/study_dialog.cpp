#include "editor/experiments/study_dialog.h"

#include "editor/charts/chart_view.h"
#include "editor/charts/export_dialogs.h"
#include "editor/experiments/dialog_parts.h"
#include "editor/experiments/job_bar.h"
#include "editor/panels/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace joule::editor {

StudyDialog::StudyDialog(Document& document, Playback& playback, QWidget* parent)
    : QDialog(parent), document_(document), engines_(playback.engines()), subjects_(new QComboBox),
      chart_(new ChartView), job_(new JobBar),
      export_(exportButton([this] { askAndSaveCharts(this, "study", {chart_->chart()}); },
                           [this] { askAndSaveCsv(this, "study", [this] { return studyCsv(*study_); }); })) {
    setWindowTitle(tr("Integrator study"));
    subjects_->addItems({tr("Compare the integrators"), tr("Compare the scene's lanes")});
    auto* head = new QHBoxLayout;
    head->addWidget(subjects_);
    head->addWidget(mutedLabel(tr("Half the step leaves a half of the error at order 1, a quarter at order "
                                  "2, a sixteenth at order 4.")),
                    1);
    auto* body = new QVBoxLayout;
    body->addLayout(head);
    body->addWidget(chart_, 1);
    auto* again = new QPushButton(tr("&Run again"));
    layOutDialog(*this, body, job_, export_, again);

    connect(again, &QPushButton::clicked, this, &StudyDialog::run);
    connect(subjects_, &QComboBox::activated, this, &StudyDialog::run);
    connect(job_, &JobBar::finished, this, &StudyDialog::conclude);
    connect(&document_, &Document::changed, this, [this](const Changes& changes) {
        isOutdated_ = isOutdated_ || changes.run;
        if (changes.run && !job_->isRunning()) {
            job_->setStatus(tr("The scene has changed since this study."));
        }
    });
}

void StudyDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (isOutdated_) {
        run();
    }
}

void StudyDialog::reject() {
    job_->cancel();
    QDialog::reject();
}

void StudyDialog::run() {
    isOutdated_ = false;
    study_.reset();
    chart_->setChart({});
    export_->setEnabled(false);
    pending_ = std::make_shared<std::optional<Study>>();
    const StudyOptions options{.ofLanes = subjects_->currentIndex() == 1};
    job_->start([result = pending_, scene = document_.scene(), options,
                 engines = engines_](const JobBar::Report& report, const Cancelled& cancelled) {
        *result = studySteps(scene, options, engines, report, cancelled);
    });
}

void StudyDialog::conclude(const QString& problem) {
    study_ = *pending_;
    if (study_) {
        chart_->setZoom({});
        chart_->setChart(studyChart(*study_));
        export_->setEnabled(true);
    } else if (problem.isEmpty()) {
        isOutdated_ = true;
        job_->setStatus(tr("Stopped."));
    }
}

} // namespace joule::editor
