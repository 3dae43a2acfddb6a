#include "core/lab/comparison/lane_record.h"

#include <algorithm>

namespace joule {
namespace {

std::vector<BodyIndex> bodiesToTrack(const Model& model) {
    constexpr std::size_t most = 512;
    std::vector<BodyIndex> movable;
    for (BodyIndex body = 0; body < model.bodies.size(); ++body) {
        if (!model.bodies[body].fixed) {
            movable.push_back(body);
        }
    }
    std::vector<BodyIndex> tracked(std::min(movable.size(), most));
    for (std::size_t index = 0; index < tracked.size(); ++index) {
        tracked[index] = movable[(index + 1) * movable.size() / tracked.size() - 1];
    }
    return tracked;
}

} // namespace

LaneRecord::LaneRecord(std::string name, std::shared_ptr<const Model> model, std::size_t budgetBytes)
    : name_(std::move(name)), model_(std::move(model)),
      tracked_(model_ ? bodiesToTrack(*model_) : std::vector<BodyIndex>{}), recording_(budgetBytes) {}

LaneScore LaneRecord::score() const {
    const std::scoped_lock lock(mutex_);
    return score_;
}

LaneRecord::Checkpoints LaneRecord::checkpoints() const {
    const std::scoped_lock lock(mutex_);
    return checkpoints_;
}

} // namespace joule
