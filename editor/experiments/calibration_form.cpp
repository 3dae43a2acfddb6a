#include "editor/experiments/calibration_form.h"

#include "core/lab/calibration/free_number.h"
#include "core/lab/calibration/match.h"
#include "core/lab/plots/plots.h"
#include "core/lab/usual_channels.h"
#include "editor/document/document.h"
#include "editor/experiments/log_options_form.h"
#include "editor/experiments/match_row.h"
#include "editor/panels/labels.h"
#include "editor/panels/prompts.h"
#include "editor/viewport/icons.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace joule::editor {
namespace {

/// What the next log probably shows: a temperature, something that is plotted, or where a body is.
std::string likelyChannel(const Scene& scene, std::size_t taken) {
    std::vector<std::string> channels = temperatureChannels(scene);
    std::ranges::copy(plotChannels(scene), std::back_inserter(channels));
    for (const Object& object : scene.objects) {
        if (object.declares("velocity") && object.type->category == Category::Body) {
            channels.push_back(object.id + ".position.x");
        }
    }
    return channels.empty() ? "energy.kinetic" : channels[taken % channels.size()];
}

} // namespace

CalibrationForm::CalibrationForm(const Document& document)
    : document_(document), search_(new QLineEdit), paths_(new QListWidget), matchLayout_(new QVBoxLayout),
      holdBack_(new QSpinBox), options_(new LogOptionsForm) {
    search_->setObjectName("search");
    search_->setPlaceholderText(tr("Search, or type a path"));
    search_->setClearButtonEnabled(true);
    paths_->setObjectName("paths");
    paths_->setAccessibleName(tr("Numbers to find"));
    paths_->setUniformItemSizes(true);
    paths_->setSelectionMode(QAbstractItemView::NoSelection);
    paths_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    paths_->setTextElideMode(Qt::ElideMiddle);
    auto* add = new QPushButton(icon("open"), tr("Add a &Log…"));
    add->setObjectName("add.log");
    add->setAutoDefault(false);
    holdBack_->setRange(0, 90);
    holdBack_->setSingleStep(5);
    holdBack_->setSuffix(" %");
    holdBack_->setToolTip(plainTip(tr("So much of the log's end is kept out of the fit, and tests it.")));
    auto* isAmbiguous = new QCheckBox(tr("The log is am&biguous"));
    options_->hide();

    auto* last = new QFormLayout;
    last->addRow(tr("&Hold back"), holdBack_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(headingLabel(tr("Find")));
    column->addWidget(search_);
    column->addWidget(paths_, 1);
    column->addWidget(headingLabel(tr("Match")));
    column->addLayout(matchLayout_);
    column->addWidget(add);
    column->addLayout(last);
    column->addWidget(isAmbiguous);
    column->addWidget(options_);

    connect(search_, &QLineEdit::textChanged, this, &CalibrationForm::showMatching);
    connect(search_, &QLineEdit::returnPressed, this, &CalibrationForm::freeTypedPath);
    connect(paths_, &QListWidget::itemChanged, this, &CalibrationForm::edited);
    connect(add, &QPushButton::clicked, this, &CalibrationForm::askForLog);
    connect(holdBack_, &QSpinBox::valueChanged, this, &CalibrationForm::edited);
    connect(isAmbiguous, &QCheckBox::toggled, options_, &QWidget::setVisible);
}

void CalibrationForm::setRequest(const CalibrationRequest& request) {
    constexpr int mostListed = 5000;
    const QSignalBlocker quiet(this);
    paths_->clear();
    for (const std::string& path : request.free) {
        addPath(toText(path), true);
    }
    for (const std::string& path : freeablePaths(document_.scene())) {
        if (paths_->count() < mostListed && std::ranges::count(request.free, path) == 0) {
            addPath(toText(path), false);
        }
    }
    showMatching();
    qDeleteAll(std::exchange(matches_, {}));
    for (const CalibrationRequest::Match& match : request.matches) {
        addMatch(match);
    }
    holdBack_->setValue(qRound(100 * request.holdBack));
}

CalibrationRequest CalibrationForm::request() const {
    CalibrationRequest request{.holdBack = holdBack_->value() / 100.0};
    for (int row = 0; row < paths_->count(); ++row) {
        if (paths_->item(row)->checkState() == Qt::Checked) {
            request.free.push_back(paths_->item(row)->text().toStdString());
        }
    }
    for (const MatchRow* row : matches_) {
        Value& signal = request.matches.emplace_back(row->match()).signal;
        for (const auto& [name, value] : options_->typed()) {
            signal = signal.with(name, value);
        }
    }
    return request;
}

void CalibrationForm::addPath(const QString& path, bool isFree) {
    auto* item = new QListWidgetItem(path);
    item->setCheckState(isFree ? Qt::Checked : Qt::Unchecked);
    paths_->addItem(item);
}

void CalibrationForm::addMatch(const CalibrationRequest::Match& match) {
    auto* row = new MatchRow(document_, match);
    matches_ << row;
    matchLayout_->addWidget(row);
    connect(row, &MatchRow::edited, this, &CalibrationForm::edited);
    connect(row, &MatchRow::dismissed, this, [this, row] {
        matches_.removeOne(row);
        row->deleteLater();
        emit edited();
    });
}

void CalibrationForm::askForLog() {
    const Scene& scene = document_.scene();
    const QString file = QFileDialog::getOpenFileName(
        this, tr("Open a log"), lastLog_.isEmpty() ? pathText(scene.file.parent_path()) : lastLog_,
        tableFilters());
    if (file.isEmpty()) {
        return;
    }
    lastLog_ = file;
    addMatch({.channel = likelyChannel(scene, static_cast<std::size_t>(matches_.size())),
              .signal = Value::Map{{"file", fileFromScene(scene, toPath(file))}}});
    emit edited();
}

/// What is ticked stays in sight.
void CalibrationForm::showMatching() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    for (int row = 0; row < paths_->count(); ++row) {
        QListWidgetItem* item = paths_->item(row);
        const auto isIn = [&](const QString& word) {
            return item->text().contains(word, Qt::CaseInsensitive);
        };
        item->setHidden(item->checkState() != Qt::Checked && !std::ranges::all_of(words, isIn));
    }
}

/// Ticks the first that the search finds, or else adds what was typed.
void CalibrationForm::freeTypedPath() {
    const QString typed = search_->text().trimmed();
    if (typed.isEmpty()) {
        return;
    }
    QList<QListWidgetItem*> found = paths_->findItems(typed, Qt::MatchExactly);
    for (int row = 0; row < paths_->count(); ++row) {
        if (!paths_->item(row)->isHidden() && paths_->item(row)->checkState() != Qt::Checked) {
            found << paths_->item(row);
        }
    }
    if (found.isEmpty()) {
        addPath(typed, true);
        emit edited();
    } else {
        found.front()->setCheckState(Qt::Checked);
    }
    search_->selectAll();
}

} // namespace joule::editor
