#include "editor/window/notice_bar.h"

#include "editor/panels/labels.h"
#include "editor/viewport/icons.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace joule::editor {
namespace {

constexpr qsizetype mostLines = 4;
constexpr qsizetype mostCharacters = 700;

class Strip : public QWidget {
public:
    explicit Strip(bool isError) : isError_(isError) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QColor colour = palette().color(isError_ ? QPalette::BrightText : QPalette::Highlight);
        painter.fillRect(0, 0, 4, height(), colour);
        colour.setAlphaF(0.14F);
        painter.fillRect(rect(), colour);
    }

private:
    bool isError_;
};

void showWhole(QWidget* parent, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(NoticeBar::tr("Details"));
    auto* page = new QPlainTextEdit(text);
    page->setReadOnly(true);
    (new QVBoxLayout(dialog))->addWidget(page);
    dialog->resize(720, 360);
    dialog->show();
}

} // namespace

NoticeBar::NoticeBar(QWidget* parent) : QWidget(parent), layout_(new QVBoxLayout(this)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    layout_->setSpacing(1);
}

void NoticeBar::post(const Notice& notice) {
    withdraw(notice.topic);
    auto* strip = new Strip(notice.isError);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(12, 5, 6, 5);
    auto* picture = new QLabel;
    picture->setPixmap(icon(notice.isError ? "warning" : "info").pixmap({20, 20}, devicePixelRatio()));
    row->addWidget(picture);

    const QString shown = notice.text.section('\n', 0, mostLines - 1).left(mostCharacters);
    QLabel* label = plainLabel(shown);
    label->setObjectName(notice.topic);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row->addWidget(label, 1);

    const auto addButton = [&](QAbstractButton* button, const std::function<void()>& act) {
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QAbstractButton::clicked, this, act);
        row->addWidget(button);
    };
    if (shown != notice.text) {
        addButton(new QPushButton(tr("Show All…")), [this, text = notice.text] { showWhole(this, text); });
    }
    for (const Notice::Choice& choice : notice.choices) {
        addButton(new QPushButton(choice.text), [this, topic = notice.topic, act = choice.act] {
            withdraw(topic);
            act();
        });
    }
    addButton(iconButton("close", tr("Dismiss")), [this, topic = notice.topic] { withdraw(topic); });
    layout_->addWidget(strip);
    strip->show(); // at once, so that the window is not laid out between one notice and the next
}

void NoticeBar::withdraw(const QString& topic) {
    if (auto* label = findChild<QLabel*>(topic)) {
        label->setObjectName({});
        label->parentWidget()->hide();
        label->parentWidget()->deleteLater();
    }
}

} // namespace joule::editor
