#pragma once

#include <QWidget>

#include <memory>

namespace joule::editor {

class Document;
class Playback;

/// Adds, edits and removes the scene's lanes.
class LanesPanel : public QWidget {
    Q_OBJECT

public:
    LanesPanel(Document& document, Playback& playback, QWidget* parent = nullptr);
    ~LanesPanel() override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace joule::editor
