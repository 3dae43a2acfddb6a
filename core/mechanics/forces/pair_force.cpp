#include "core/mechanics/forces/pair_force.h"

#include "core/mechanics/forces/direct_sum.h"

#include <algorithm>

namespace joule {
namespace {

/// From here on the tree is clearly quicker than the direct sum, for sources of one sign and of both.
constexpr std::size_t treeFrom = 1000;
constexpr std::size_t mixedTreeFrom = 4000;

std::vector<BodyIndex> sourcesOf(const Model& model, double coupling, double Body::* strength) {
    std::vector<BodyIndex> bodies;
    for (BodyIndex i = 0; coupling != 0 && i < model.bodies.size(); ++i) {
        if (model.bodies[i].*strength != 0) {
            bodies.push_back(i);
        }
    }
    if (bodies.size() < 2) {
        bodies.clear();
    }
    return bodies;
}

bool prefersTree(const Model& model, std::span<const BodyIndex> bodies, double Body::* strength) {
    const auto isPositive = [&](BodyIndex body) { return model.bodies[body].*strength > 0; };
    const bool isMixed = std::ranges::any_of(bodies, isPositive) && !std::ranges::all_of(bodies, isPositive);
    const std::string choice = model.scene->solver().text("pair_forces");
    return !bodies.empty() &&
           (choice == "tree" || (choice == "auto" && bodies.size() >= (isMixed ? mixedTreeFrom : treeFrom)));
}

double gravitationalCoupling(const Environment& environment) {
    return environment.mutualGravity ? environment.gravitationalConstant : 0;
}

} // namespace

bool usesTree(const Model& model) {
    const Environment& environment = model.environment;
    return prefersTree(model, sourcesOf(model, gravitationalCoupling(environment), &Body::mass),
                       &Body::mass) ||
           prefersTree(model, sourcesOf(model, environment.coulombConstant, &Body::charge), &Body::charge);
}

PairForce PairForce::gravitation(const Model& model) {
    return {model, gravitationalCoupling(model.environment), &Body::mass};
}

PairForce PairForce::electric(const Model& model) {
    return {model, -model.environment.coulombConstant, &Body::charge};
}

PairForce::PairForce(const Model& model, double coupling, double Body::* strength)
    : coupling_(coupling), bodies_(sourcesOf(model, coupling, strength)), sources_(bodies_.size()) {
    sources_.softening = model.environment.softening;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        sources_.strength[i] = model.bodies[bodies_[i]].*strength;
    }
    if (prefersTree(model, bodies_, strength)) {
        tree_.emplace(model.scene->solver().number("theta"));
    }
}

void PairForce::place(std::span<const BodyState> states) {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        const Vec3& position = states[bodies_[i]].position;
        if (position != Vec3(sources_.x[i], sources_.y[i], sources_.z[i])) {
            sources_.x[i] = position.x;
            sources_.y[i] = position.y;
            sources_.z[i] = position.z;
            hasField_ = false;
            potential_.reset();
        }
    }
}

void PairForce::sumField() {
    if (tree_) {
        potential_ = tree_->sum(sources_);
    } else {
        pairs::sumFieldDirectly(sources_);
    }
    hasField_ = true;
}

void PairForce::add(std::span<const BodyState> states, std::span<Load> loads) {
    if (!acts()) {
        return;
    }
    place(states);
    if (!hasField_) {
        sumField();
    }
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        loads[bodies_[i]].force += coupling_ * sources_.strength[i] *
                                   Vec3(sources_.fieldX[i], sources_.fieldY[i], sources_.fieldZ[i]);
    }
}

double PairForce::potential(std::span<const BodyState> states) {
    if (!acts()) {
        return 0;
    }
    place(states);
    if (!potential_ && tree_) {
        sumField();
    } else if (!potential_) {
        potential_ = pairs::sumPotentialDirectly(sources_);
    }
    return -coupling_ * *potential_;
}

} // namespace joule
