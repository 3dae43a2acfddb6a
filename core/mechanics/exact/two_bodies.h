#pragma once

#include "core/mechanics/exact/closed_form.h"
#include "core/mechanics/forces/attachment.h"

namespace joule::exact {

/// The position and velocity of one body against another.
struct Relative {
    Vec3 position{0};
    Vec3 velocity{0};
};

/// Splits the motion of two ends into that of their centre of mass, which falls freely unless one is
/// fixed, and that of one against the other, which is that of a single body of the reduced mass.
class TwoBodies {
public:
    TwoBodies(const Model& model, const Anchor& first, const Anchor& second)
        : model_(model), ends_{first.body, second.body} {
        const Attachment a(first, model.start);
        const Attachment b(second, model.start);
        start = {.position = a.position - b.position, .velocity = a.velocity - b.velocity};
        const auto inverseMass = [&](BodyIndex i) {
            return canMove(model, i) ? model.bodies[i].inverseMass : 0;
        };
        mass = 1 / (inverseMass(first.body) + inverseMass(second.body));
        shares_ = {mass * inverseMass(first.body), -mass * inverseMass(second.body)};
        centre_ = {.position = a.position - shares_[0] * start.position,
                   .velocity = a.velocity - shares_[0] * start.velocity};
        if (!bothMove()) {
            gravity = model.environment.gravity * (canMove(model, first.body) ? 1.0 : -1.0);
        }
    }

    bool bothMove() const { return canMove(model_, ends_[0]) && canMove(model_, ends_[1]); }

    void place(double t, const Relative& relative, std::span<BodyState> states) const {
        const Vec3 fall = bothMove() ? model_.environment.gravity * t : Vec3(0);
        for (std::size_t i = 0; i < 2; ++i) {
            if (canMove(model_, ends_[i])) {
                BodyState& state = states[ends_[i]] = spunOn(model_.start[ends_[i]], t);
                state.position =
                    centre_.position + t * (centre_.velocity + fall / 2.0) + shares_[i] * relative.position;
                state.velocity = centre_.velocity + fall + shares_[i] * relative.velocity;
            }
        }
    }

    Relative start{};
    /// The reduced mass.
    double mass = 0;
    /// What uniform gravity does to the relative motion.
    Vec3 gravity{0};

private:
    const Model& model_;
    std::array<BodyIndex, 2> ends_;
    std::array<double, 2> shares_{};
    Relative centre_{};
};

} // namespace joule::exact
