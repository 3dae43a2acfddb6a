#include "editor/panels/timeline.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace joule::editor {
namespace {

constexpr double margin = 9;
constexpr double hour = 3600;
constexpr double day = 24 * hour;
constexpr double year = 365.25 * day;

QString twoDigits(qint64 number) { return QStringLiteral("%1").arg(number, 2, 10, QChar('0')); }

} // namespace

QString clockText(double time, double length) {
    const double scale = std::max(length, std::abs(time));
    if (scale >= 3 * year) {
        return Timeline::tr("%1 years").arg(time / year, 0, scale < 1e4 * year ? 'f' : 'g', 2);
    }
    if (scale >= hour && time >= 0) {
        const qint64 seconds = std::llround(time);
        const QString minutes = twoDigits(seconds / 60 % 60);
        return scale > 3 * day
                   ? Timeline::tr("%1 d %2:%3")
                         .arg(seconds / 86400)
                         .arg(twoDigits(seconds / 3600 % 24), minutes)
                   : QStringLiteral("%1:%2:%3").arg(seconds / 3600).arg(minutes, twoDigits(seconds % 60));
    }
    return (scale < 0.01 ? QString::number(time, 'g', 3) : QString::number(time, 'f', scale < 1 ? 4 : 2)) +
           " s";
}

Timeline::Timeline(Playback& playback) : playback_(playback) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::stateChanged, this, qOverload<>(&QWidget::update));
}

double Timeline::xOf(double time) const {
    const double share = length() > 0 ? std::clamp((time - playback_.startTime()) / length(), 0.0, 1.0) : 0;
    return margin + share * (width() - 2 * margin);
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double middle = height() / 2.0;
    const auto drawTo = [&](double x, const QColor& colour) {
        painter.setPen(QPen(colour, 5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(margin, middle), QPointF(x, middle));
    };
    const QColor accent = palette().color(QPalette::Highlight);
    QColor computed = accent;
    computed.setAlphaF(0.35F);
    drawTo(width() - margin, palette().color(QPalette::Mid));
    drawTo(xOf(playback_.reachedTime()), computed);
    drawTo(xOf(playback_.time()), accent);
    painter.setPen(QPen(accent, 2));
    painter.setBrush(hasFocus() ? accent : palette().color(QPalette::Base));
    painter.drawEllipse(QPointF(xOf(playback_.time()), middle), 6.5, 6.5);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        playback_.pause();
        mouseMoveEvent(event);
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        const double share = std::clamp((event->position().x() - margin) / (width() - 2 * margin), 0.0, 1.0);
        playback_.seek(playback_.startTime() + share * length());
    }
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        playback_.seek(playback_.time() + (event->key() == Qt::Key_Left ? -0.02 : 0.02) * length());
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace joule::editor
