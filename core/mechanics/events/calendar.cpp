#include "core/mechanics/events/calendar.h"

#include <bit>

namespace joule::events {
namespace {

constexpr double eventsPerDay = 8;

/// Ties go by ball, so that the order is the same in every library's sort.
bool isLater(const Calendar::Entry& a, const Calendar::Entry& b) {
    return a.time > b.time || (a.time == b.time && a.ball > b.ball);
}

} // namespace

void Calendar::reset(std::span<const double> times) {
    constexpr std::size_t sampleSize = 512;
    const std::size_t stride = times.size() / sampleSize + 1;
    sample_.reserve(sampleSize);
    sample_.clear();
    for (std::size_t ball = 0; ball < times.size(); ball += stride) {
        if (times[ball] > 0 && times[ball] < infinity) {
            sample_.push_back(times[ball]);
        }
    }
    daysPerSecond_ = 1;
    if (!sample_.empty()) {
        const auto median = sample_.begin() + std::ssize(sample_) / 2;
        std::ranges::nth_element(sample_, median);
        daysPerSecond_ =
            std::min(static_cast<double>(sample_.size() * stride) / 2 / eventsPerDay / *median, 1e300);
    }

    balls_ = std::ssize(times);
    days_ = static_cast<std::int64_t>(std::bit_ceil(times.size() / 2 + 1));
    today_ = -1;
    effort_ = 0;
    due_.clear();
    due_.reserve(2 * times.size() + 64);
    nodes_.resize(static_cast<std::size_t>(balls_ + days_));
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        nodes_[index] = {.next = index, .previous = index};
    }
    for (std::uint32_t ball = 0; ball < times.size(); ++ball) {
        schedule(ball, times[ball]);
    }
}

void Calendar::addToToday(const Entry& entry) {
    if (entry.time == infinity) {
        return;
    }
    std::size_t place = due_.size();
    due_.emplace_back();
    for (; place > 0 && entry.time > due_[place - 1].time; --place) {
        due_[place] = due_[place - 1];
    }
    due_[place] = entry;
    effort_ += (due_.size() - place) / 4;
}

bool Calendar::turnToNextBusyDay() {
    for (std::int64_t turned = 0; due_.empty(); ++turned) {
        ++today_;
        if (turned == days_) { // a whole year has nothing, so skip ahead
            const double earliest = std::ranges::min(std::span(nodes_), {}, &Node::time).time;
            if (earliest == infinity) {
                return false;
            }
            today_ = dayOf(earliest);
        }
        collectToday();
    }
    std::ranges::sort(due_, isLater);
    return true;
}

void Calendar::collectToday() {
    const auto head = static_cast<std::uint32_t>(balls_ + (today_ & (days_ - 1)));
    ++effort_;
    for (std::uint32_t ball = nodes_[head].next; ball != head;) {
        const Node node = nodes_[ball];
        if (node.time == infinity) {
            unlink(ball);
        } else if (dayOf(node.time) <= today_) {
            unlink(ball);
            due_.push_back({.time = node.time, .ball = ball});
        } else {
            ++effort_;
        }
        ball = node.next;
    }
}

} // namespace joule::events
