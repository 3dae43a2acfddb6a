#pragma once

#include "core/math/linear.h"
#include "core/mechanics/large_array.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace joule::events {

/// One time for each ball, and which comes first. Times wait unsorted in a ring of days, and only today's
/// are put in order, so the cost of an event does not grow with the number of balls. A time that is
/// replaced stays where it is, and is dropped when its day comes.
class Calendar {
public:
    struct Entry {
        double time = infinity;
        std::uint32_t ball = 0;
    };

    /// Of the events to come, about so many are known in order.
    static constexpr std::size_t foresight = 10;

    /// Starts anew with these times, none below zero, and takes the length of a day from them.
    void reset(std::span<const double> times);

    /// Replaces the ball's time, by one that is not before the last that was taken. Infinity is never.
    void schedule(std::uint32_t ball, double time) {
        times_[ball] = time;
        const std::int64_t day = dayOf(time);
        if (day <= today_ || time == infinity) [[unlikely]] {
            addToToday({.time = time, .ball = ball});
        } else {
            addTo(day, {.time = time, .ball = ball});
        }
    }

    double timeOf(std::uint32_t ball) const { return times_[ball]; }

    /// The earliest, which stays so until its ball is scheduled anew.
    Entry first() {
        while (head_ < due_.size() || turnToNextBusyDay()) {
            if (isCurrent(due_[head_])) {
                return due_[head_];
            }
            if (++head_ + foresight > due_.size()) {
                turnDay();
            }
        }
        return {};
    }

    /// The ball that is likely to be so many events behind `first`, which has given a finite time.
    std::uint32_t upcoming(std::size_t behind) const {
        return due_[std::min(head_ + behind, due_.size() - 1)].ball;
    }

    /// Steps of searching since the reset, which mount up when the days no longer suit the events.
    std::uint64_t effort() const { return effort_; }

private:
    static constexpr std::uint32_t pageSize = 8;
    using Page = std::array<Entry, pageSize>;

    /// Its entries fill a chain of pages, of which only the last may have room.
    struct Day {
        std::uint32_t lastPage = 0;
        std::uint32_t entries = 0;
    };

    bool isCurrent(const Entry& entry) const { return times_[entry.ball] == entry.time; }
    std::int64_t dayOf(double time) const {
        return static_cast<std::int64_t>(std::min(time * daysPerSecond_, 4e18));
    }
    Day& inRing(std::int64_t day) { return days_[static_cast<std::size_t>(day) & (days_.size() - 1)]; }

    void addTo(std::int64_t number, const Entry& entry) {
        Day& day = inRing(number);
        if (day.entries % pageSize == 0) {
            addPage(day);
        }
        pages_[day.lastPage][day.entries++ % pageSize] = entry;
    }

    void addPage(Day& day);
    void addToToday(const Entry& entry);
    bool turnToNextBusyDay();
    void turnDay();
    /// Calls `visit(page, entries)`, from the last page to the first.
    template <class Visit>
    void forEachPage(Day day, Visit visit) const;

    LargeArray<double> times_;
    /// A power of two of them.
    std::vector<Day> days_;
    LargeArray<Page> pages_;
    std::vector<std::uint32_t> pageBefore_;
    std::vector<std::uint32_t> freePages_;
    /// Those up to today, in order from `head_` on.
    std::vector<Entry> due_;
    std::size_t head_ = 0;
    std::vector<Entry> unsorted_;
    std::int64_t today_ = 0;
    double daysPerSecond_ = 1;
    std::uint64_t effort_ = 0;
};

} // namespace joule::events
