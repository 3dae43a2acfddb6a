#include "core/mechanics/contact/islands.h"

#include <algorithm>

namespace joule::contact {

SolidIndex Islands::rootOf(SolidIndex body) {
    while (parents_[body] != body) {
        body = parents_[body] = parents_[parents_[body]];
    }
    return body;
}

void Islands::count(Stage& stage) {
    const auto join = [this](SolidIndex a, SolidIndex b) {
        if (parents_[a] != none && parents_[b] != none) {
            const SolidIndex first = rootOf(a);
            const SolidIndex second = rootOf(b);
            parents_[std::max(first, second)] = std::min(first, second);
        }
    };
    for (const Touch& touch : stage.contacts.touching()) {
        join(touch.a, touch.b);
    }
    for (const Link& link : stage.links) {
        join(link.a, link.b);
    }

    census_.clear();
    for (const SolidIndex body : stage.awake) {
        const SolidIndex root = rootOf(body); // the lowest index, so it has been labelled
        if (root == body) {
            labels_[body] = static_cast<std::uint32_t>(census_.size());
            census_.emplace_back();
        }
        labels_[body] = labels_[root];
        Census& census = census_[labels_[body]];
        const Solid& solid = stage.solids[body];
        ++census.bodies;
        census.onlySpheres = census.onlySpheres && solid.form == Form::Sphere;
        census.inverseMasses = {.low = std::min(census.inverseMasses.low, solid.inverseMass),
                                .high = std::max(census.inverseMasses.high, solid.inverseMass)};
    }
    const auto add = [this](SolidIndex a, SolidIndex b, std::uint32_t Census::* counter) {
        if (const std::uint32_t label = std::min(labels_[a], labels_[b]); label != none) {
            ++(census_[label].*counter);
            census_[label].edges += labels_[a] == labels_[b] ? 1U : 0U;
        }
    };
    for (const Touch& touch : stage.contacts.touching()) {
        add(touch.a, touch.b, &Census::touches);
    }
    for (const Link& link : stage.links) {
        add(link.a, link.b, &Census::links);
    }
}

bool Islands::isCrowded(const Census& census, const Stage& stage) {
    if (stage.settings.scheme != Scheme::Auto || census.touches <= census.links) {
        return false;
    }
    // Like balls cannot be stacked into anything that needs a direct solve, and they come in thousands.
    if (census.onlySpheres && census.links == 0 &&
        census.inverseMasses.high < 10 * census.inverseMasses.low) {
        return census.bodies > 32 || stage.model.bodies.size() > 256;
    }
    const std::uint32_t loops = census.edges + 1 - census.bodies;
    return census.bodies > 100 && loops > census.bodies / 8;
}

void Islands::build(Stage& stage) {
    parents_.resize(stage.solids.size(), none);
    labels_.resize(stage.solids.size(), none);
    for (const SolidIndex body : bodies_) {
        parents_[body] = labels_[body] = none;
    }
    for (const SolidIndex body : stage.awake) {
        parents_[body] = body;
    }
    count(stage);

    bodies_.resize(stage.awake.size());
    touches_.resize(stage.contacts.touching().size());
    links_.resize(stage.links.size());
    islands_.clear();
    for (Census& census : census_) {
        census.crowded = isCrowded(census, stage);
    }
    // From here on, an island's counts are where its next body, touch and link go.
    Census used;
    const auto take = [](const auto& all, std::uint32_t& count, std::uint32_t& next) {
        const std::span part(all.data() + next, count);
        count = std::exchange(next, next + count);
        return part;
    };
    Census direct;
    for (const bool crowded : {false, true}) {
        direct = used;
        directCount_ = islands_.size();
        for (Census& census : census_) {
            if (census.crowded == crowded) {
                islands_.push_back({.bodies = take(bodies_, census.bodies, used.bodies),
                                    .touches = take(touches_, census.touches, used.touches),
                                    .links = take(links_, census.links, used.links),
                                    .crowded = crowded});
            }
        }
    }
    crowd_ = {.bodies = std::span(bodies_).subspan(direct.bodies),
              .touches = std::span(touches_).subspan(direct.touches, used.touches - direct.touches),
              .links = std::span(links_).subspan(direct.links, used.links - direct.links),
              .crowded = true};

    for (const SolidIndex body : stage.awake) {
        bodies_[census_[labels_[body]].bodies++] = body;
    }
    for (const Touch& touch : stage.contacts.touching()) {
        touches_[census_[std::min(labels_[touch.a], labels_[touch.b])].touches++] = touch;
    }
    for (Link& link : stage.links) {
        if (const std::uint32_t label = std::min(labels_[link.a], labels_[link.b]); label != none) {
            links_[census_[label].links++] = &link;
        }
    }
}

} // namespace joule::contact
