#include "editor/compare/scorecard_panel.h"

#include "core/lab/comparison/scorecard_text.h"
#include "editor/document/messages.h"
#include "editor/panels/labels.h"
#include "editor/playback/playback.h"
#include "editor/viewport/lane_colours.h"

#include <QEvent>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTimer>
#include <QVBoxLayout>

namespace joule::editor {

struct ScorecardPanel::State {
    const Document& document;
    Playback& playback;
    QTextBrowser* page = new QTextBrowser;
    QTimer timer{};

    void refresh() const {
        Scorecard card = scorecardOf(playback.records());
        for (ScoredLane& lane : card.lanes) {
            lane.score.message = withoutPaths(lane.score.message, document.scene().file);
        }
        std::vector<std::string> colours(card.lanes.size());
        for (std::size_t lane = 0; lane < colours.size(); ++lane) {
            colours[lane] = laneColour(lane).name().toStdString();
        }
        const QPalette& palette = page->palette();
        page->document()->setDefaultStyleSheet(
            QStringLiteral("p { margin: 3px 2px 0 2px } .best { font-weight: bold; background-color: %1 } "
                           ".quiet { color: %2 } .failed { font-weight: bold; color: %3 }")
                .arg(isDark(palette) ? "#1f4436" : "#e1f3ea", palette.color(QPalette::PlaceholderText).name(),
                     palette.color(QPalette::BrightText).name()));
        const int scrolled = page->verticalScrollBar()->value();
        page->setHtml(card.lanes.empty() ? QString() : QString::fromStdString(scorecardHtml(card, colours)));
        page->verticalScrollBar()->setValue(scrolled);
    }
};

ScorecardPanel::ScorecardPanel(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent), state_(new State{.document = document, .playback = playback}) {
    state_->page->setFrameShape(QFrame::NoFrame);
    state_->page->setFocusPolicy(Qt::ClickFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(state_->page);

    // Figures that change faster than this cannot be read.
    state_->timer.setInterval(250);
    state_->timer.setSingleShot(true);
    connect(&state_->timer, &QTimer::timeout, this, [this] { state_->refresh(); });
    const auto schedule = [this] {
        if (isVisible() && !state_->timer.isActive()) {
            state_->timer.start();
        }
    };
    connect(&playback, &Playback::restarted, this, schedule);
    connect(&playback, &Playback::recorded, this, schedule);
}

ScorecardPanel::~ScorecardPanel() = default;

bool ScorecardPanel::event(QEvent* event) {
    if (event->type() == QEvent::Show || (event->type() == QEvent::PaletteChange && isVisible())) {
        QTimer::singleShot(0, this, [this] { state_->refresh(); });
    }
    return QWidget::event(event);
}

} // namespace joule::editor
