#pragma once

#include "core/lab/sweep/parallel.h"
#include "core/lab/sweep/plan.h"
#include "core/mechanics/engine.h"
#include "core/scene/path.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace joule {

enum class Outcome : std::uint8_t { Done, Refused, Diverged };

/// What came of one run.
struct SweepRow {
    /// From 0.
    std::size_t run = 0;
    Outcome outcome = Outcome::Done;
    /// Why it failed, on one line.
    std::string failure{};
    /// One a probe, unless it failed.
    std::vector<double> results{};
    /// Where asked for: each probe's channel at `Sweep::traceTimes`.
    std::vector<std::vector<float>> traces{};
};

/// Every combination of a plan's values, times its seeds. The first variation changes slowest and the seed
/// fastest. A run's result depends on its number alone, so neither threads nor shards can change it.
class Sweep {
public:
    /// Without probes, it takes the end values of `usualChannels`. Throws InputError for what would
    /// spoil every run, such as an unknown path or channel.
    Sweep(Scene scene, SweepPlan plan, Engines engines = {});

    const Scene& scene() const { return scene_; }
    const SweepPlan& plan() const { return plan_; }
    std::size_t size() const { return size_; }
    /// In SI.
    const std::vector<Value>& values(std::size_t variation) const { return values_[variation]; }
    /// Which of a variation's values a run has.
    std::size_t choice(std::size_t run, std::size_t variation) const;
    std::uint64_t seed(std::size_t run) const;
    /// What makes the scene into that run, the seed included.
    std::vector<Override> overrides(std::size_t run) const;
    const std::string& unit(std::size_t probe) const { return units_[probe]; }
    /// Those of the first run that can start.
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// From now on each run also keeps its channels at up to this many steps.
    void keepTraces(std::size_t samples);
    const std::vector<double>& traceTimes() const { return traceTimes_; }

    /// Nothing if it was cancelled.
    std::optional<SweepRow> run(std::size_t run, const Cancelled& cancelled) const;
    /// On all cores. `finished` gets the rows as they come, one at a time.
    void run(std::span<const std::size_t> runs, const std::function<void(SweepRow)>& finished,
             const Cancelled& cancelled) const;

private:
    void checkValues() const;
    void checkProbes();

    Scene scene_;
    SweepPlan plan_;
    Engines engines_;
    std::vector<std::vector<Value>> values_;
    std::size_t size_;
    std::vector<std::string> units_;
    std::vector<std::string> warnings_;
    std::vector<double> traceTimes_;
};

} // namespace joule
