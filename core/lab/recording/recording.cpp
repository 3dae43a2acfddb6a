#include "core/lab/recording/recording.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace joule {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

struct Rows {
    std::size_t begin = 0;
    std::size_t end = 0;
};

Rows rowsWithin(const std::vector<double>& times, Interval range) {
    const auto begin = std::ranges::lower_bound(times, range.low);
    const auto end = std::upper_bound(begin, times.end(), range.high);
    return {.begin = static_cast<std::size_t>(begin - times.begin()),
            .end = static_cast<std::size_t>(end - times.begin())};
}

/// A NaN gives way to a number.
Interval merged(Interval a, Interval b) {
    return {.low = std::fmin(a.low, b.low), .high = std::fmax(a.high, b.high)};
}

/// Adds a point, unless it is missing or repeats the one before.
void addPoint(Series& series, double time, double value) {
    const bool repeats =
        !series.times.empty() && series.times.back() == time && series.values.back() == value;
    if (!std::isnan(value) && !repeats) {
        series.times.push_back(time);
        series.values.push_back(value);
    }
}

template <class ExtremesOf>
Series outlineRows(const std::vector<double>& times, const std::vector<double>& values, Interval range,
                   std::size_t most, const ExtremesOf& extremesOf) {
    Rows rows = rowsWithin(times, range);
    rows.begin -= rows.begin > 0 ? 1 : 0;
    rows.end = std::min(rows.end + 1, times.size());
    Series outline;
    if (rows.begin >= rows.end) {
        return outline;
    }
    // Stretches start on multiples of a power of two, so a curve does not shimmer as it grows or is panned.
    const std::size_t stretch = std::bit_ceil(2 * (rows.end - rows.begin) / std::max<std::size_t>(most, 2));
    addPoint(outline, times[rows.begin], values[rows.begin]);
    for (std::size_t from = rows.begin; from < rows.end;) {
        const std::size_t to = std::min((from / stretch + 1) * stretch, rows.end);
        Interval found{.low = infinity, .high = -infinity};
        std::size_t lowRow = from;
        std::size_t highRow = from;
        for (std::size_t row = from; row < to; ++row) {
            const Interval here = extremesOf(row);
            if (here.low < found.low) {
                found.low = here.low;
                lowRow = row;
            }
            if (here.high > found.high) {
                found.high = here.high;
                highRow = row;
            }
        }
        if (found.low <= found.high) {
            const bool rises = lowRow == highRow ? values[lowRow] - found.low <= found.high - values[lowRow]
                                                 : lowRow < highRow;
            addPoint(outline, times[std::min(lowRow, highRow)], rises ? found.low : found.high);
            addPoint(outline, times[std::max(lowRow, highRow)], rises ? found.high : found.low);
        }
        from = to;
    }
    if (outline.times.empty() || outline.times.back() < times[rows.end - 1]) {
        addPoint(outline, times[rows.end - 1], values[rows.end - 1]);
    }
    return outline;
}

/// Grows as usual, but never past the capacity that the budget allows.
template <class Element>
void pushWithin(std::vector<Element>& elements, const Element& element, std::size_t capacity) {
    if (elements.size() == elements.capacity()) {
        elements.reserve(std::min(2 * elements.size() + 64, capacity));
    }
    elements.push_back(element);
}

void keepEverySecond(std::vector<double>& values) {
    const std::size_t kept = (values.size() + 1) / 2;
    for (std::size_t row = 0; row < kept; ++row) {
        values[row] = values[2 * row];
    }
    values.resize(kept);
}

} // namespace

Series outlineOf(const Series& series, Interval times, std::size_t most) {
    return outlineRows(series.times, series.values, times, most, [&](std::size_t row) {
        return Interval{.low = series.values[row], .high = series.values[row]};
    });
}

void Recording::addChannel(std::string name) {
    const std::scoped_lock lock(mutex_);
    columns_.push_back(
        {.name = std::move(name),
         .values = std::vector(times_.size(), missing),
         .extremes = std::vector(stride_ > 1 ? times_.size() : 0, Interval{.low = missing, .high = missing}),
         .latest = missing});
}

void Recording::append(double time, std::span<const double> values) {
    const std::scoped_lock lock(mutex_);
    const std::size_t most = capacity();
    while (appended_ % stride_ == 0 && times_.size() >= most) {
        halve();
    }
    const bool startsRow = appended_ % stride_ == 0;
    if (startsRow) {
        pushWithin(times_, time, most);
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        column.latest = values[index];
        const Interval point{.low = column.latest, .high = column.latest};
        if (!startsRow) {
            column.extremes.back() = merged(column.extremes.back(), point);
            continue;
        }
        pushWithin(column.values, column.latest, most);
        if (stride_ > 1) {
            pushWithin(column.extremes, point, most);
        }
    }
    latestTime_ = time;
    ++appended_;
}

std::size_t Recording::capacity() const {
    const std::size_t rowBytes = sizeof(double) + columns_.size() * (sizeof(double) + sizeof(Interval));
    return std::max<std::size_t>(budget_ / rowBytes, 16);
}

void Recording::halve() {
    for (Column& column : columns_) {
        const auto extremesOf = [&](std::size_t row) {
            row = std::min(row, column.values.size() - 1);
            return stride_ > 1 ? column.extremes[row]
                               : Interval{.low = column.values[row], .high = column.values[row]};
        };
        std::vector<Interval> halved((column.values.size() + 1) / 2);
        for (std::size_t row = 0; row < halved.size(); ++row) {
            halved[row] = merged(extremesOf(2 * row), extremesOf(2 * row + 1));
        }
        column.extremes = std::move(halved);
        keepEverySecond(column.values);
    }
    keepEverySecond(times_);
    stride_ *= 2;
}

const Recording::Column* Recording::find(std::string_view channel) const {
    const auto found = std::ranges::find(columns_, channel, &Column::name);
    return found == columns_.end() ? nullptr : &*found;
}

std::vector<std::string> Recording::channels() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names(columns_.size());
    std::ranges::transform(columns_, names.begin(), &Column::name);
    return names;
}

bool Recording::has(std::string_view channel) const {
    const std::scoped_lock lock(mutex_);
    return find(channel) != nullptr;
}

std::size_t Recording::appended() const {
    const std::scoped_lock lock(mutex_);
    return appended_;
}

std::size_t Recording::stride() const {
    const std::scoped_lock lock(mutex_);
    return stride_;
}

std::optional<Interval> Recording::span() const {
    const std::scoped_lock lock(mutex_);
    if (times_.empty()) {
        return std::nullopt;
    }
    return Interval{.low = times_.front(), .high = latestTime_};
}

Series Recording::samples(std::string_view channel, Interval times, std::size_t most) const {
    const std::scoped_lock lock(mutex_);
    Series series;
    const Column* column = find(channel);
    if (column == nullptr || times_.empty()) {
        return series;
    }
    const Rows rows = rowsWithin(times_, times);
    const std::size_t step = (rows.end - rows.begin) / std::max<std::size_t>(most, 1) + 1;
    for (std::size_t row = rows.begin; row < rows.end; row += step) {
        addPoint(series, times_[row], column->values[row]);
    }
    if (latestTime_ >= times.low && latestTime_ <= times.high) {
        addPoint(series, latestTime_, column->latest);
    }
    return series;
}

Series Recording::outline(std::string_view channel, Interval times, std::size_t most) const {
    const std::scoped_lock lock(mutex_);
    const Column* column = find(channel);
    if (column == nullptr || times_.empty()) {
        return {};
    }
    Series outline = outlineRows(times_, column->values, times, most, [&](std::size_t row) {
        return stride_ > 1 ? column->extremes[row]
                           : Interval{.low = column->values[row], .high = column->values[row]};
    });
    if (times.high >= times_.back()) {
        addPoint(outline, latestTime_, column->latest);
    }
    return outline;
}

} // namespace joule
