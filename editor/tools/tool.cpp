#include "editor/tools/tool.h"

namespace joule::editor {

void Tool::drawReadout(Sketch& sketch, const QPointF& at, const QString& text) const {
    const QRectF pane = sketch.camera().viewport();
    const QSizeF size = sketch.sizeOf(text);
    const QPointF corner(std::max(pane.left(), std::min(at.x() + 16, pane.right() - size.width())),
                         at.y() + 18 + size.height() < pane.bottom() ? at.y() + 18
                                                                     : at.y() - 12 - size.height());
    sketch.use(Layer::Legend);
    sketch.text(corner, text,
                {.colour = canvas_.theme().ink,
                 .backing = canvas_.theme().panel,
                 .anchor = Qt::AlignLeft | Qt::AlignTop});
}

std::unique_ptr<Tool> makeTool(const std::string& name, Canvas& canvas) {
    if (name == "select") {
        return makeSelectTool(canvas);
    }
    if (name == "ruler" || name == "protractor") {
        return makeMeasureTool(name == "ruler" ? 2 : 3, canvas);
    }
    return makePlaceTool(name, canvas);
}

QString pointText(const Vec3& point, const Camera& camera) {
    const auto text = [step = gridStep(camera) / 10](double x) {
        return QString::number(snapped(x, step), 'g', 9).replace(u'-', u'−');
    };
    return QStringLiteral("(%1, %2, %3) m").arg(text(point.x), text(point.y), text(point.z));
}

} // namespace joule::editor
