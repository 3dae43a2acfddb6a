#pragma once

#include "editor/playback/playback.h"
#include "editor/playback/run_thread.h"

#include <QElapsedTimer>
#include <QTimer>

namespace joule::editor {

/// The interface thread's side of a run: it sends the worker ahead, and keeps and shows what comes back.
class Playback::State {
public:
    State(Playback& playback, Document& source, const Engines& known);

    void follow(const Changes& changes);
    void restart();
    /// Runs again, exactly as before. The kept frames stay, since the new ones would be the same.
    void repeatUpTo(double time);
    /// Makes the shown moment the run's latest, so that something else can happen next.
    void branch();
    /// Repeats the run, once, if the shown moment was computed before its channels were watched.
    void recallValues();
    void intervene(Intervention what);
    void aimAt(double time);
    void wake();
    /// Times that differ by no more than this are the same step.
    double slack() const { return 1e-13 * (std::abs(span.low) + std::abs(span.high)); }

    double keptTimeAt(double time) const;
    double keptTimeAfter(double time) const;
    /// True if a frame has changed.
    bool show(double time);

    Playback& owner;
    Document& document;
    Engines engines;
    std::size_t frameBudget = std::size_t{256} << 20U;
    WatchList watched;

    std::unique_ptr<RunThread> thread;
    /// While there is no thread: what the next one starts with.
    std::vector<Intervention> interventions;
    bool wantsState = false;
    std::vector<LaneView> lanes;
    LaneRecords records;
    std::vector<History> histories;

    Interval span;
    double reached = 0;
    double shown = 0;
    /// Where playing has come to; it runs on between steps.
    double clock = 0;
    double speed = 1;
    double achieved = 0;
    bool ready = false;
    bool playing = false;
    bool seeking = false;
    bool busy = false;
    bool over = false;
    /// It shows the run's latest moment, and not one that was scrubbed back to.
    bool live = true;

private:
    void abandon();
    /// A drag edits faster than a large scene builds, so a new run waits a little for the old to end.
    void launchIfDue();
    /// True if the lanes have changed in any way.
    bool absorb(RunNews& news);
    void advanceClock(double seconds);
    void tick();
    void announce(RunNews& news, bool restarted, bool frames, bool state);

    std::vector<std::unique_ptr<RunThread>> abandoned_;
    std::vector<std::string> channels_;
    WatchList recalled_;
    double aim_ = -infinity;
    double sceneSpeed_ = 0;
    bool unrecorded_ = false;
    QTimer timer_;
    QElapsedTimer sinceTick_;
    QElapsedTimer sinceRecorded_;
    QElapsedTimer sinceAbandoned_;
};

} // namespace joule::editor
