#include "core/mechanics/events/calendar.h"

#include <bit>
#include <utility>

namespace joule::events {
namespace {

constexpr double eventsPerDay = 16;

/// Events a second, judged by how soon half of the balls have their first.
double eventRate(std::span<const double> times) {
    std::array<double, 512> sample{};
    const std::size_t stride = times.size() / sample.size() + 1;
    std::size_t size = 0;
    for (std::size_t ball = 0; ball < times.size(); ball += stride) {
        if (times[ball] > 0 && times[ball] < infinity) {
            sample[size++] = times[ball];
        }
    }
    if (size == 0) {
        return 1;
    }
    std::nth_element(sample.data(), sample.data() + size / 2, sample.data() + size);
    return std::min(static_cast<double>(size * stride) / 2 / sample[size / 2], 1e300);
}

} // namespace

void Calendar::reset(std::span<const double> times) {
    daysPerSecond_ = eventRate(times) / eventsPerDay;
    today_ = -1;
    head_ = 0;
    effort_ = 0;
    times_.resize(times.size());
    days_.assign(std::bit_ceil(times.size() / 8 + 1), {});
    const auto empty = [](auto& array, std::size_t room) {
        array.clear();
        array.reserve(room);
    };
    const std::size_t entries = 4 * times.size() + 256;
    empty(due_, entries);
    empty(unsorted_, entries);
    empty(pages_, entries / pageSize + days_.size());
    empty(pageBefore_, pages_.capacity());
    empty(freePages_, pages_.capacity());
    for (std::uint32_t ball = 0; ball < times.size(); ++ball) {
        schedule(ball, times[ball]);
    }
}

void Calendar::addPage(Day& day) {
    if (freePages_.empty()) {
        freePages_.push_back(static_cast<std::uint32_t>(pages_.size()));
        pages_.emplace_back();
        pageBefore_.emplace_back();
    }
    pageBefore_[freePages_.back()] = std::exchange(day.lastPage, freePages_.back());
    freePages_.pop_back();
}

void Calendar::addToToday(const Entry& entry) {
    if (entry.time == infinity) {
        return;
    }
    std::size_t place = due_.size();
    due_.emplace_back();
    for (; place > head_ && entry.time < due_[place - 1].time; --place) {
        due_[place] = due_[place - 1];
    }
    due_[place] = entry;
    effort_ += (due_.size() - place) / 16;
}

bool Calendar::turnToNextBusyDay() {
    for (std::size_t turned = 0; head_ == due_.size(); ++turned) {
        if (turned == days_.size()) { // a whole year has nothing, so skip ahead
            const double earliest = times_.empty() ? infinity : std::ranges::min(times_);
            if (earliest == infinity) {
                return false;
            }
            today_ = dayOf(earliest) - 1;
        }
        turnDay();
    }
    return true;
}

template <class Visit>
void Calendar::forEachPage(Day day, Visit visit) const {
    while (day.entries > 0) {
        const std::uint32_t entries = (day.entries - 1) % pageSize + 1;
        visit(day.lastPage, std::span(pages_[day.lastPage]).first(entries));
        day = {.lastPage = pageBefore_[day.lastPage], .entries = day.entries - entries};
    }
}

void Calendar::turnDay() {
    due_.erase(due_.begin(), due_.begin() + static_cast<std::ptrdiff_t>(std::exchange(head_, 0)));
    const auto known = std::ssize(due_);
    unsorted_.clear();
    forEachPage(std::exchange(inRing(++today_), {}), [&](std::uint32_t page, std::span<const Entry> entries) {
        unsorted_.insert(unsorted_.end(), entries.begin(), entries.end());
        freePages_.push_back(page);
    });
    ++effort_;
    for (const Entry& entry : unsorted_) {
        if (isCurrent(entry) && dayOf(entry.time) <= today_) {
            due_.push_back(entry);
        } else if (isCurrent(entry)) { // in a later year
            addTo(today_, entry);
            ++effort_;
        }
    }
    // Ties go by ball, so that the order is the same with every library's sort.
    std::sort(due_.begin() + known, due_.end(), [](const Entry& a, const Entry& b) {
        return a.time < b.time || (a.time == b.time && a.ball < b.ball);
    });

    // Start to load what the next two days will read.
    forEachPage(inRing(today_ + 1), [&](std::uint32_t /*page*/, std::span<const Entry> entries) {
        for (const Entry& entry : entries) {
            __builtin_prefetch(&times_[entry.ball]);
        }
    });
    forEachPage(inRing(today_ + 2), [](std::uint32_t /*page*/, std::span<const Entry> entries) {
        __builtin_prefetch(&entries.front());
        __builtin_prefetch(&entries.back());
    });
}

} // namespace joule::events
