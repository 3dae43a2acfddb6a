#include "editor/window/typing.h"

#include <QApplication>
#include <QLineEdit>

namespace joule::editor {
namespace {

class CommandWatcher : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* receiver, QEvent* event) override {
        const bool isClick = event->type() == QEvent::MouseButtonPress && receiver->isWidgetType() &&
                             static_cast<QWidget*>(receiver)->window() == parent();
        if (isClick || event->type() == QEvent::Shortcut) {
            const QWidget* focus = QApplication::focusWidget();
            if (focus != nullptr && focus != receiver && focus->window() == parent()) {
                finishTyping();
            }
        }
        return false;
    }
};

} // namespace

void finishTyping() {
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
        field->clearFocus();
    }
}

void finishTypingBeforeCommands(QWidget& window) { qApp->installEventFilter(new CommandWatcher(&window)); }

} // namespace joule::editor
