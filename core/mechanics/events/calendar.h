#pragma once

#include "core/math/linear.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace joule::events {

/// One time for each ball, and which comes first. Times wait unsorted in a ring of days, and only today's
/// are put in order, so the cost of an event does not grow with the number of balls.
class Calendar {
public:
    struct Entry {
        double time = infinity;
        std::uint32_t ball = 0;
    };

    /// Starts anew with these times, none below zero, and takes the length of a day from them.
    void reset(std::span<const double> times);

    /// Replaces the ball's time, by one that is not before the last that was taken. Infinity is never.
    void schedule(std::uint32_t ball, double time) {
        unlink(ball);
        Node& node = nodes_[ball];
        node.time = time;
        const std::int64_t day = dayOf(time);
        if (day <= today_) [[unlikely]] {
            addToToday({.time = time, .ball = ball});
            return;
        }
        const auto head = static_cast<std::uint32_t>(balls_ + (day & (days_ - 1)));
        node.previous = head;
        node.next = nodes_[head].next;
        nodes_[node.next].previous = ball;
        nodes_[head].next = ball;
    }

    /// The earliest, which stays so until its ball is scheduled anew.
    Entry first() {
        while (true) {
            if (due_.empty()) {
                if (!turnToNextBusyDay()) {
                    return {};
                }
            } else if (nodes_[due_.back().ball].time == due_.back().time) {
                return due_.back();
            } else {
                due_.pop_back(); // replaced since
            }
        }
    }

    /// A ball whose time is soon, for fetching ahead. Only after `first` has given a finite time.
    std::uint32_t upcoming(std::size_t ahead) const {
        return due_[due_.size() - std::min(ahead + 1, due_.size())].ball;
    }

    /// Steps of searching since the reset, which mount up when the days no longer suit the events.
    std::uint64_t effort() const { return effort_; }

private:
    /// A ball, or the head of a day's circular list. A ball on no list points at itself.
    struct Node {
        double time = infinity;
        std::uint32_t next = 0;
        std::uint32_t previous = 0;
    };

    std::int64_t dayOf(double time) const {
        return static_cast<std::int64_t>(std::min(time * daysPerSecond_, 4e18));
    }

    void unlink(std::uint32_t ball) {
        Node& node = nodes_[ball];
        nodes_[node.previous].next = node.next;
        nodes_[node.next].previous = node.previous;
        node.next = ball;
        node.previous = ball;
    }

    void addToToday(const Entry& entry);
    bool turnToNextBusyDay();
    void collectToday();

    std::vector<Node> nodes_;
    /// Today's, latest first.
    std::vector<Entry> due_;
    std::vector<double> sample_;
    std::int64_t balls_ = 0;
    /// A power of two.
    std::int64_t days_ = 1;
    std::int64_t today_ = 0;
    double daysPerSecond_ = 1;
    std::uint64_t effort_ = 0;
};

} // namespace joule::events
