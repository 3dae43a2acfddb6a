#pragma once

#include "core/scene/signal.h"

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

inline constexpr Interval allTime{.low = -infinity, .high = infinity};

/// Channels over time, within a memory budget. One thread may append while others read.
///
/// When it is full it keeps every second row, and from then on each row also holds the lowest and the
/// highest value up to the next. So a run of any length fits, and no spike is lost.
class Recording {
public:
    static constexpr std::size_t defaultBudget = std::size_t{128} << 20U;

    explicit Recording(std::size_t budgetBytes = defaultBudget) : budget_(budgetBytes) {}

    /// Its earlier rows are NaN, which reading leaves out.
    void addChannel(std::string name);
    /// One value a channel, in the order in which they were added. Times rise.
    void append(double time, std::span<const double> values);

    std::vector<std::string> channels() const;
    bool has(std::string_view channel) const;
    /// The rows appended so far, whether kept or not.
    std::size_t appended() const;
    /// 1 while every row is kept; then 2, 4 and so on.
    std::size_t stride() const;
    /// The first and the last time; nothing while it is empty.
    std::optional<Interval> span() const;

    /// True samples at an even stride, and the latest: for statistics and files. Empty for an unknown
    /// channel.
    Series samples(std::string_view channel, Interval times = allTime,
                   std::size_t most = ~std::size_t{0}) const;
    /// About `most` points that reach every extreme, with one beyond each end of `times`: for drawing.
    Series outline(std::string_view channel, Interval times = allTime, std::size_t most = 2000) const;

private:
    struct Column {
        std::string name{};
        std::vector<double> values{};
        /// Empty while the stride is 1.
        std::vector<Interval> extremes{};
        double latest = 0;
    };

    const Column* find(std::string_view channel) const;
    std::size_t capacity() const;
    void halve();

    mutable std::mutex mutex_;
    std::size_t budget_;
    std::size_t stride_ = 1;
    std::size_t appended_ = 0;
    double latestTime_ = 0;
    std::vector<double> times_;
    std::vector<Column> columns_;
};

/// About `most` of the points, with the lowest and the highest of each stretch, and one beyond each end.
Series outlineOf(const Series& series, Interval times, std::size_t most);

} // namespace joule
