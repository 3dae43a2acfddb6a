#include "editor/window/start_page.h"

#include "core/scene/scene_file.h"
#include "editor/panels/labels.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/picture.h"
#include "editor/window/examples.h"

#include <QAction>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace joule::editor {
namespace {

constexpr QSize pictureSize{176, 110};
constexpr int gap = 12;
constexpr int sideWidth = 270;

/// An example's picture and title. The picture is drawn only once the card comes into view.
class Card : public QAbstractButton {
public:
    explicit Card(const Example& example) : file_(example.file) {
        setText(example.title);
        setObjectName("example:" + pathText(example.file.stem()));
        setFixedSize(pictureSize.width(), pictureSize.height() + 2 * fontMetrics().lineSpacing() + gap);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const bool dark = palette().window().color().lightness() < 128;
        if (drawnDark_ != dark) {
            drawnDark_ = dark;
            QTimer::singleShot(0, this, [this] { draw(); });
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
    void draw() {
        try {
            picture_ = thumbnail(loadScene(file_), pictureSize, *drawnDark_, devicePixelRatio());
        } catch (const InputError& error) {
            setToolTip(plainTip(toText(error.what())));
        }
        update();
    }

    std::filesystem::path file_;
    QImage picture_;
    std::optional<bool> drawnDark_;
};

/// Cards in as many columns as fit.
class Shelf : public QWidget {
public:
    Shelf() { setMinimumWidth(pictureSize.width()); }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const int columns = std::max(1, (width() + gap) / (pictureSize.width() + gap));
        int bottom = 0;
        for (int index = 0; QWidget* card : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            card->move(index % columns * (card->width() + gap), index / columns * (card->height() + gap));
            bottom = card->geometry().bottom();
            ++index;
        }
        setFixedHeight(bottom + 2 * gap);
    }
};

} // namespace

StartPage::StartPage(const QList<QAction*>& ways, QWidget* parent)
    : QWidget(parent), recent_(new QVBoxLayout), gallery_(new QVBoxLayout) {
    auto* shelves = new QWidget;
    shelves->setLayout(gallery_);
    shelves->setBackgroundRole(QPalette::Base);
    gallery_->setContentsMargins(28, 24, 16, 0);
    auto* scroller = new QScrollArea;
    scroller->setWidget(shelves);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(makeSide(ways));
    layout->addWidget(scroller, 1);
}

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
    if (gallery_->isEmpty()) {
        listExamples();
    }
}

void StartPage::listExamples() {
    for (const Chapter& chapter : exampleChapters()) {
        gallery_->addWidget(headingLabel(chapter.title, 1.3));
        auto* shelf = new Shelf;
        for (const Example& example : chapter.examples) {
            auto* card = new Card(example);
            card->setParent(shelf);
            connect(card, &Card::clicked, this, [this, file = example.file] { emit chosen(file); });
        }
        gallery_->addWidget(shelf);
    }
    gallery_->addStretch(1);
}

} // namespace joule::editor
