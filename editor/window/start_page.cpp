#include "editor/window/start_page.h"

#include "core/scene/scene_file.h"
#include "editor/panels/labels.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/picture.h"
#include "editor/window/examples.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace joule::editor {
namespace {

constexpr QSize pictureSize{176, 110};
constexpr int gap = 12;
constexpr int margin = 24;
constexpr int sideWidth = 270;

/// An example's picture and title. The picture is drawn only once the card comes into view.
class Card : public QAbstractButton {
public:
    Card(const Example& example, QThreadPool& pool) : pool_(pool), file_(example.file) {
        setText(example.title);
        setObjectName("example:" + pathText(example.file.stem()));
        setFixedSize(pictureSize.width(), pictureSize.height() + 2 * fontMetrics().lineSpacing() + gap);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const bool dark = isDark(palette());
        if (drawnDark_ != dark) {
            drawnDark_ = dark;
            draw(dark);
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath outline;
        outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        painter.fillPath(outline, palette().window());
        painter.setClipPath(outline);
        painter.drawImage(0, 0, picture_);
        painter.setClipping(false);
        const bool lit = underMouse() || hasFocus();
        painter.strokePath(outline, QPen(lit ? palette().highlight() : palette().mid(), 1));
        painter.setPen(palette().color(lit ? QPalette::Link : QPalette::WindowText));
        painter.drawText(rect().adjusted(9, pictureSize.height() + 2, -6, -2),
                         Qt::AlignVCenter | Qt::TextWordWrap, text());
    }

private:
    void draw(bool dark) {
        pool_.start([this, dark, file = file_, ratio = devicePixelRatio()] {
            QImage picture;
            try {
                picture = thumbnail(loadScene(file), pictureSize, dark, ratio);
            } catch (const std::runtime_error&) {
                return; // opening it will say what is wrong
            }
            QMetaObject::invokeMethod(
                this,
                [this, picture] {
                    picture_ = picture;
                    update();
                },
                Qt::QueuedConnection);
        });
    }

    QThreadPool& pool_;
    std::filesystem::path file_;
    QImage picture_;
    std::optional<bool> drawnDark_;
};

/// Cards in as many columns as fit, under their chapters' headings. Short chapters share a row.
class Gallery : public QWidget {
public:
    Gallery() {
        setMinimumWidth(pictureSize.width() + 2 * margin);
        setBackgroundRole(QPalette::Base);
    }

    void add(QWidget* heading, const QList<QWidget*>& cards) {
        shelves_.emplace_back(heading, cards);
        for (QWidget* widget : cards + QList{heading}) {
            widget->setParent(this);
        }
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        constexpr int pitch = pictureSize.width() + gap;
        const int columns = std::max(1, (width() - 2 * margin + gap) / pitch);
        int column = 0;
        int top = margin;
        int bottom = 0;
        for (const auto& [heading, cards] : shelves_) {
            const int count = static_cast<int>(cards.size());
            if (column > 0 && column + count > columns) {
                column = 0;
                top = bottom + margin;
            }
            heading->setGeometry(margin + column * pitch, top, std::min(count, columns) * pitch,
                                 heading->sizeHint().height());
            for (int i = 0; i < count; ++i) {
                cards[i]->move(heading->x() + i % columns * pitch,
                               heading->geometry().bottom() + gap / 2 +
                                   i / columns * (cards[i]->height() + gap));
            }
            bottom = cards.back()->geometry().bottom();
            column += count;
        }
        setMinimumHeight(bottom + margin);
    }

private:
    std::vector<std::pair<QWidget*, QList<QWidget*>>> shelves_;
};

} // namespace

StartPage::StartPage(const QList<QAction*>& ways, QWidget* parent)
    : QWidget(parent), recent_(new QVBoxLayout), scroller_(new QScrollArea) {
    painters_.setMaxThreadCount(1);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(makeSide(ways));
    layout->addWidget(scroller_, 1);
}

StartPage::~StartPage() { painters_.clear(); }

QWidget* StartPage::makeSide(const QList<QAction*>& ways) {
    auto* logo = new QLabel;
    logo->setPixmap(icon("joule").pixmap({52, 52}, devicePixelRatio()));
    auto* name = new QHBoxLayout;
    name->addWidget(logo);
    name->addWidget(headingLabel(QStringLiteral("Joule"), 2.6), 1);
    QLabel* motto = mutedLabel(tr("Build a scene, press play, and see where every joule goes."));
    motto->setWordWrap(true);

    auto* side = new QWidget;
    side->setFixedWidth(sideWidth);
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins(24, 24, 24, 12);
    layout->addLayout(name);
    layout->addWidget(motto);
    layout->addSpacing(gap);
    for (QAction* way : ways) {
        auto* button = new QPushButton(way->iconText());
        button->setObjectName("start:" + way->objectName());
        button->setProperty("primary", way == ways.front());
        button->setMinimumHeight(2 * fontMetrics().height() + 2);
        connect(button, &QPushButton::clicked, way, &QAction::trigger);
        connect(way, &QAction::enabledChanged, button, &QWidget::setVisible);
        layout->addWidget(button);
    }
    layout->addSpacing(gap);
    recent_->setSpacing(0);
    layout->addLayout(recent_);
    layout->addStretch(1);
    return side;
}

void StartPage::setRecentFiles(const QStringList& files) {
    while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    if (!files.isEmpty()) {
        recent_->addWidget(headingLabel(tr("Recent")));
    }
    for (const QString& file : files) {
        QToolButton* button = iconButton("open", plainTip(file));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setText(
            literal(fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle, sideWidth - 90)));
        button->setAccessibleName(file);
        connect(button, &QToolButton::clicked, this, [this, file] { emit chosen(toPath(file)); });
        recent_->addWidget(button);
    }
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    if (scroller_->widget() == nullptr) {
        listExamples();
    }
}

void StartPage::listExamples() {
    auto* gallery = new Gallery;
    for (const Chapter& chapter : exampleChapters()) {
        QList<QWidget*> cards;
        for (const Example& example : chapter.examples) {
            auto* card = new Card(example, painters_);
            connect(card, &Card::clicked, this, [this, file = example.file] { emit chosen(file); });
            cards << card;
        }
        gallery->add(headingLabel(chapter.title, 1.15), cards);
    }
    scroller_->setWidget(gallery);
}

} // namespace joule::editor
