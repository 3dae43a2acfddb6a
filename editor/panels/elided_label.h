#pragma once

#include <QLabel>
#include <QStylePainter>

namespace joule::editor {

/// One line of plain text that ends in "…" where it does not fit, and never widens its window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QRect area = contentsRect();
        QStylePainter(this).drawItemText(area, static_cast<int>(alignment()), palette(), isEnabled(),
                                         fontMetrics().elidedText(text(), Qt::ElideRight, area.width()),
                                         foregroundRole());
    }
};

} // namespace joule::editor
