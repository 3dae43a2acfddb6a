#pragma once

class QWidget;

namespace joule::editor {

/// Enters the text that is still being typed in a field.
void finishTyping();

/// Does so before any click elsewhere in the window and before any shortcut. Qt leaves the keyboard in the
/// field for a tool button, whose action would then miss the entry or overwrite it.
void finishTypingBeforeCommands(QWidget& window);

} // namespace joule::editor
