#pragma once

#include "core/mechanics/measures.h"
#include "core/mechanics/ode/colliders.h"
#include "core/mechanics/ode/system.h"

namespace joule::ode {

/// Changes the velocities of whatever runs into something at one instant, and books the losses.
class Impacts {
public:
    Impacts(System& system, const Colliders& colliders);

    /// Throws Handover for flat faces that meet, and for contact that will last.
    void resolve(double time, std::span<const Pair> pairs);

    /// Since they were last forgotten.
    const ContactSums& impulses() const { return impulses_; }
    void forget() { impulses_.clear(); }

private:
    struct Touch {
        Pair pair{};
        Gap gap{};
        bool wasStruck = false;
    };
    /// A direction in which a touch can push, and what a unit impulse along it does, constraints included.
    struct Push {
        Touch* touch = nullptr;
        Vec3 direction{0};
        Row row{};
        std::vector<std::pair<BodyIndex, Twist>> responses{};
        double mobility = 0;
        double impulse = 0;
        double loss = 0;
    };

    Push pushAlong(Touch& touch, const Vec3& direction) const;
    void findResponses(Push& push);
    void apply(Push& push, double impulse);
    void book(const Push& push);
    bool strikeOnce();
    void compress();
    void rub(const Push& normal);
    void refuseLastingContact(double time);
    double noticeableSpeed(const Pair& pair) const { return 0.05 * pair.skin / dt_; }

    System& system_;
    World& world_;
    const Colliders& colliders_;
    double dt_;
    std::vector<Touch> touches_;
    std::vector<Push> pushes_;
    std::vector<Twist> changes_;
    ContactSums impulses_;
    Change rate_;
    Change hop_;
    std::vector<BodyState> afterHop_;
};

} // namespace joule::ode
