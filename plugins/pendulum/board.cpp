#include "plugins/pendulum/board.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace joule::pendulum {
namespace {

constexpr QColor ownColour(0, 114, 178);
constexpr QColor friendColour(213, 94, 0);
constexpr QColor targetColour(0, 158, 115);

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace

Board::Board(QWidget* parent) : QWidget(parent) {
    setMinimumSize(420, 420);
    setCursor(Qt::OpenHandCursor);
    setAccessibleName(tr("Pendulum"));
}

void Board::present(const Puzzle& puzzle, const Shown& own, const Shown& friends) {
    puzzle_ = &puzzle;
    own_ = own;
    friends_ = friends;
    update();
}

double Board::scale() const { return std::min(width(), height()) / (4.5 * rodLength); }

QPointF Board::toScreen(const Vec3& point) const {
    return QRectF(rect()).center() + scale() * QPointF(point.x, -point.y);
}

void Board::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QPen(faded(palette().text().color(), 0.15), 1, Qt::DashLine));
    painter.drawEllipse(toScreen(Vec3(0)), 2 * rodLength * scale(), 2 * rodLength * scale());
    if (own_.moments.size() == 1) { // where the second bob can start
        painter.setPen(QPen(faded(ownColour, 0.4), 1, Qt::DashLine));
        painter.drawEllipse(toScreen(own_.moments.front().upper), rodLength * scale(), rodLength * scale());
    }
    paintTarget(painter);
    painter.setOpacity(0.7);
    paintSwing(painter, friends_, friendColour);
    painter.setOpacity(1);
    paintSwing(painter, own_, ownColour);
    paintScores(painter);
}

void Board::paintTarget(QPainter& painter) const {
    const bool isHit = glm::distance(own_.moments.back().lower, puzzle_->target()) < targetRadius;
    painter.setPen(QPen(targetColour, 2));
    painter.setBrush(faded(targetColour, isHit ? 0.6 : 0.15));
    for (const double share : {1.0, 0.5}) {
        painter.drawEllipse(toScreen(puzzle_->target()), share * targetRadius * scale(),
                            share * targetRadius * scale());
    }
}

void Board::paintSwing(QPainter& painter, const Shown& swing, const QColor& colour) const {
    if (swing.moments.empty()) {
        return;
    }
    QPolygonF trail;
    for (const Moment& moment : swing.moments) {
        trail << toScreen(moment.lower);
    }
    constexpr qsizetype recentSteps = 40;
    painter.setPen(QPen(faded(colour, 0.35), 1));
    painter.drawPolyline(trail);
    painter.setPen(QPen(faded(colour, 0.7), 2.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawPolyline(trail.last(std::min(recentSteps, trail.size())));

    const Moment& now = swing.moments.back();
    const QColor ink = palette().text().color();
    painter.setPen(QPen(faded(ink, 0.75), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({toScreen(Vec3(0)), toScreen(now.upper), toScreen(now.lower)}));
    painter.setPen(QPen(palette().base(), 1.5));
    const auto paintBob = [&](const Vec3& centre, double mass, const QColor& fill) {
        const double radius = bobRadius * std::cbrt(mass) * scale();
        painter.setBrush(fill);
        painter.drawEllipse(toScreen(centre), radius, radius);
    };
    paintBob(Vec3(0), 0.1, ink);
    paintBob(now.upper, puzzle_->upperMass(), Qt::gray);
    paintBob(now.lower, swing.lowerMass, colour);
}

void Board::paintScores(QPainter& painter) const {
    const QRectF inside = QRectF(rect()).adjusted(16, 10, -16, -14);
    const double progress = static_cast<double>(own_.moments.size() - 1) * swingStep / swingTime;
    painter.fillRect(QRectF(0, height() - 5, width() * progress, 5), ownColour);

    const auto paintScore = [&](const Moment& moment, const QString& whose, const QColor& colour,
                                Qt::Alignment side) {
        QFont large = font();
        large.setPointSizeF(2.6 * large.pointSizeF());
        large.setBold(true);
        painter.setPen(colour);
        painter.setFont(large);
        painter.drawText(inside, QString::number(moment.points), side | Qt::AlignTop);
        painter.setFont(font());
        painter.drawText(inside.adjusted(0, QFontMetricsF(large).height(), 0, 0), whose.arg(moment.visits),
                         side | Qt::AlignTop);
    };
    paintScore(own_.moments.back(), tr("Your visits: %1"), ownColour, Qt::AlignLeft);
    if (!friends_.moments.empty()) {
        paintScore(friends_.moments.back(), tr("Friend's visits: %1"), friendColour, Qt::AlignRight);
    }
}

void Board::mousePressEvent(QMouseEvent* event) {
    // During a swing a stray click should not end it.
    const QPointF fromBob = event->position() - toScreen(own_.moments.back().lower);
    dragging_ = event->button() == Qt::LeftButton &&
                (own_.moments.size() == 1 || std::hypot(fromBob.x(), fromBob.y()) < 4 * bobRadius * scale());
    mouseMoveEvent(event);
}

void Board::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_) {
        const QPointF arm = event->position() - toScreen(own_.moments.front().upper);
        emit dragged(static_cast<int>(std::lround(std::atan2(arm.x(), arm.y()) * 180 / pi)));
    }
}

void Board::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(dragging_, false)) {
        emit released();
    }
}

} // namespace joule::pendulum
