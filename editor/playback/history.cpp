#include "editor/playback/history.h"

#include <algorithm>

namespace joule::editor {
namespace {

template <class Element>
std::size_t bytesOf(const std::vector<Element>& elements) {
    return elements.capacity() * sizeof(Element);
}

} // namespace

std::size_t Sample::bytes() const {
    return sizeof(Sample) + sizeof(Frame) + bytesOf(values) + bytesOf(frame->bodies) +
           bytesOf(frame->contacts) + bytesOf(frame->heat) + bytesOf(frame->flows);
}

bool Sample::holds(const WatchList& channels) const {
    return !channels || channels->empty() || (watched && *watched == *channels);
}

void History::add(Sample sample, std::size_t budgetBytes) {
    const std::size_t count = samples_.size();
    if (count > 0 && sample.time() < samples_.back().time()) {
        revise(std::move(sample));
        return;
    }
    const bool lastIsTooClose = count > 1 && samples_.back().time() - samples_[count - 2].time() < spacing_;
    if (count > 0 && (sample.time() == samples_.back().time() || lastIsTooClose)) {
        dropLast();
    }
    bytes_ += sample.bytes();
    samples_.push_back(std::move(sample));
    while (bytes_ > budgetBytes && samples_.size() > 2) {
        halve();
    }
}

void History::dropAfter(double time) {
    while (samples_.size() > 1 && samples_.back().time() > time) {
        dropLast();
    }
}

const Sample& History::at(double time) const {
    return samples_[std::max<std::size_t>(countUpTo(time), 1) - 1];
}

const Sample* History::after(double time) const {
    const std::size_t index = countUpTo(time);
    return index < samples_.size() ? &samples_[index] : nullptr;
}

std::vector<std::shared_ptr<const Frame>> History::frames(Interval times, std::size_t most) const {
    const auto first = static_cast<std::size_t>(
        std::ranges::lower_bound(samples_, times.low, {}, &Sample::time) - samples_.begin());
    const std::size_t available = std::max(countUpTo(times.high), first) - first;
    const std::size_t count = std::min(available, most);
    std::vector<std::shared_ptr<const Frame>> result;
    result.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        result.push_back(
            samples_[first + (count == 1 ? available - 1 : i * (available - 1) / (count - 1))].frame);
    }
    return result;
}

std::size_t History::countUpTo(double time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(samples_, time, {}, &Sample::time) -
                                    samples_.begin());
}

/// It takes the place of the kept samples before it that lack its values, so their number never grows.
void History::revise(Sample sample) {
    const auto end = samples_.begin() + static_cast<std::ptrdiff_t>(countUpTo(sample.time()));
    auto first = end;
    while (first != samples_.begin() && !std::prev(first)->holds(sample.watched)) {
        bytes_ -= (--first)->bytes();
    }
    if (first != end) {
        bytes_ += sample.bytes();
        *first = std::move(sample);
        samples_.erase(std::next(first), end);
    }
}

void History::dropLast() {
    bytes_ -= samples_.back().bytes();
    samples_.pop_back();
}

void History::halve() {
    const double length = samples_.back().time() - samples_.front().time();
    spacing_ = std::max(1.25 * spacing_, 1.9 * length / static_cast<double>(samples_.size() - 1));
    std::vector<Sample> kept;
    bytes_ = 0;
    for (Sample& sample : samples_) {
        if (kept.empty() || &sample == &samples_.back() || sample.time() - kept.back().time() >= spacing_) {
            bytes_ += sample.bytes();
            kept.push_back(std::move(sample));
        }
    }
    samples_ = std::move(kept);
}

Frame between(const Frame& from, const Frame& to, double time) {
    const double step = to.time - from.time;
    const double share = (time - from.time) / step;
    Frame frame = from;
    frame.time = time;
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        BodyFrame& body = frame.bodies[i];
        const BodyFrame& next = to.bodies[i];
        const double reach = 2 * step * std::max(glm::length(body.velocity), glm::length(next.velocity));
        // A ball that wraps around periodic bounds does not cross the box.
        if (glm::distance(body.position, next.position) <= reach) {
            body.position = glm::mix(body.position, next.position, share);
        }
        body.rotation = glm::slerp(body.rotation, next.rotation, static_cast<float>(share));
    }
    return frame;
}

} // namespace joule::editor
