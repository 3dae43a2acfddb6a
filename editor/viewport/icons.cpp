#include "editor/viewport/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace joule::editor {
namespace {

class InkedIcon : public QIconEngine {
public:
    explicit InkedIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new InkedIcon(name_); }
    QString iconName() override { return name_; }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const auto role = mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText;
        const QColor ink = QGuiApplication::palette().color(QPalette::Active, role);
        const int side = std::min(size.width(), size.height());
        const QString key = QStringLiteral("joule/%1/%2/%3/%4").arg(name_, ink.name()).arg(side).arg(mode);
        QPixmap result;
        if (side > 0 && !QPixmapCache::find(key, &result)) {
            result = render(side, ink, mode == QIcon::Disabled ? 0.35 : 1);
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    QPixmap render(int side, const QColor& ink, double opacity) const {
        QPixmap result(side, side);
        result.fill(Qt::transparent);
        QPixmap solid = result;
        QPainter drawing(&solid);
        QSvgRenderer(iconSvg(name_, ink)).render(&drawing);
        drawing.end();
        QPainter fading(&result);
        fading.setOpacity(opacity);
        fading.drawPixmap(0, 0, solid);
        return result;
    }

    QString name_;
};

QByteArray initialOnTile(const QString& name) {
    return QStringLiteral(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect x="3" y="3" width="18" height="18" rx="4" fill="none" stroke="currentColor" stroke-width="1.5"/>
<text x="12" y="16.5" font-family="sans-serif" font-size="12" font-weight="bold" text-anchor="middle"
 fill="currentColor">%1</text></svg>)")
        .arg(name.left(1).toUpper().toHtmlEscaped())
        .toUtf8();
}

} // namespace

QByteArray iconSvg(const QString& name, const QColor& ink) {
    QFile file(QStringLiteral(":/icons/%1.svg").arg(name));
    QByteArray drawing = file.open(QIODevice::ReadOnly) ? file.readAll() : initialOnTile(name);
    return drawing.replace("currentColor", ink.name().toLatin1());
}

QIcon icon(const QString& name) { return QIcon(new InkedIcon(name)); }

} // namespace joule::editor
