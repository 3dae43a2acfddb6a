#pragma once

#include <QProgressDialog>
#include <QTimer>

namespace joule::editor {

class Playback;
class SceneView;

/// Writes the run as the view shows it, to `STEM-0000.png` and on, for a film of 30 frames a second at the
/// playback speed. It shows its progress, can be cancelled, and deletes itself.
class FrameExport : public QProgressDialog {
    Q_OBJECT

public:
    static constexpr int framesPerSecond = 30;
    /// A longer film is sped up to fit.
    static constexpr int mostFrames = 3600;

    FrameExport(Playback& playback, SceneView& view, QString stem, QWidget* parent);

signals:
    /// Plain text.
    void ended(const QString& message, bool failed);

private:
    void seek();
    void capture();
    void end(const QString& message, bool failed);

    Playback& playback_;
    SceneView& view_;
    QString stem_;
    int next_ = 0;
    int last_ = 0;
    QTimer timer_;
};

} // namespace joule::editor
