#pragma once

#include "core/scene/frame.h"

#include <memory>
#include <string>
#include <vector>

namespace joule::editor {

using WatchList = std::shared_ptr<const std::vector<std::string>>;

/// One lane after one of its steps.
struct Sample {
    std::shared_ptr<const Frame> frame{};
    WatchList watched{};
    /// One for each of `watched`.
    std::vector<double> values{};

    double time() const { return frame->time; }
    std::size_t bytes() const;
    bool holds(const WatchList& channels) const;
};

/// A lane's samples by rising time, within a memory budget. It always keeps the first and the latest.
class History {
public:
    /// One from before the latest comes from a repeated run, and counts only if it has other values.
    void add(Sample sample, std::size_t budgetBytes);
    void dropAfter(double time);

    bool isEmpty() const { return samples_.empty(); }
    std::size_t bytes() const { return bytes_; }
    /// The last sample up to a time, or else the first. There has to be one.
    const Sample& at(double time) const;
    /// The first sample after a time, or null.
    const Sample* after(double time) const;
    std::vector<std::shared_ptr<const Frame>> frames(Interval times, std::size_t most) const;

private:
    std::size_t countUpTo(double time) const;
    void revise(Sample sample);
    void dropLast();
    void halve();

    std::vector<Sample> samples_;
    std::size_t bytes_ = 0;
    /// The least time between kept samples, s.
    double spacing_ = 0;
};

/// For slow motion: the bodies on their way from one step to the next.
Frame between(const Frame& from, const Frame& to, double time);

} // namespace joule::editor
