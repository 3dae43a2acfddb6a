#pragma once

#include <QWidget>

#include <memory>

namespace joule::editor {

class Document;
class Playback;

/// The lanes' scores, live.
class ScorecardPanel : public QWidget {
    Q_OBJECT

public:
    ScorecardPanel(Document& document, Playback& playback, QWidget* parent = nullptr);
    ~ScorecardPanel() override;

protected:
    bool event(QEvent* event) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace joule::editor
