#pragma once

#include "core/lab/sweep/plan.h"

#include <QStringListModel>
#include <QWidget>

#include <vector>

class QComboBox;
class QLineEdit;
class QSpinBox;
class QVBoxLayout;

namespace joule::editor {

/// The fields of a sweep's plan: what varies, how many seeds, and what is measured.
class PlanForm : public QWidget {
    Q_OBJECT

public:
    explicit PlanForm(QWidget* parent = nullptr);

    /// Offers this scene's paths and channels. The scene outlives the form.
    void offer(const Scene& scene);
    void setPlan(const SweepPlan& plan);
    /// Without the rows that are left blank. Throws InputError.
    SweepPlan plan() const;

signals:
    /// By the user.
    void edited();

private:
    QComboBox* newNameBox(QStringListModel& names, const std::string& name, const QString& hint);
    void addRow(QVBoxLayout* rows, QComboBox* name, QWidget* detail);
    void addVariation(const Variation& variation);
    void addProbe(const SweepProbe& probe);
    QString suggestedValues(const std::string& path) const;

    const Scene* scene_ = nullptr;
    QStringListModel paths_;
    QStringListModel channels_;
    QVBoxLayout* variations_;
    QVBoxLayout* probes_;
    QSpinBox* runs_;
    QLineEdit* skip_;
};

} // namespace joule::editor
