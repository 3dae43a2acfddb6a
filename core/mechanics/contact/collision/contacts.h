#pragma once

#include "core/mechanics/contact/collision/broad_phase.h"
#include "core/mechanics/contact/collision/manifold.h"

#include <vector>

namespace joule::contact {

/// What is kept of a pair from one slice to the next. Forces are those on `b`.
struct alignas(64) Contact {
    SolidIndex a = 0;
    SolidIndex b = 0;
    /// Both were still when the manifold was made.
    bool settled = false;
    /// It pushed in the last slice.
    bool loaded = false;
    /// It closes fast enough to bounce, so it is not the solver's to stop.
    bool bouncing = false;
    /// It closes faster than resting things do.
    bool striking = false;
    /// `pointFriction` is in use.
    bool pointwise = false;
    /// Of the smaller solid.
    double size = 0;
    double friction = 0;
    double restitution = 0;
    /// The most torque against rolling over the normal force, m.
    double rolling = 0;
    /// The mean over the last slice, N.
    Vec3 force{0};
    Vec3 frictionForce{0};
    /// About the normal, N·m.
    double twistTorque = 0;
    Manifold manifold{};
    Vec3 rollingTorque{0};
    /// The classic schemes keep friction point by point.
    std::array<glm::vec3, Manifold::mostPoints> pointFriction{};

    double normalForce() const;
    /// Ends a slice in which it gave this mean force. True if that was an impact.
    bool finish(const Vec3& meanForce);
    /// Takes a new manifold, and hands each old point's force to the nearest new point.
    void renew(const Manifold& fresh);
    /// Friction acts at the centre of pressure, and against twist at the mean distance of the load from it.
    void findPatch(Vec3& centre, double& radius) const;
};

/// Asks for the first lines of an object that is about to be read. Large scenes wait on memory otherwise.
inline void prefetch(const void* object, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes; offset += 64) {
        __builtin_prefetch(static_cast<const char*>(object) + offset);
    }
}

/// Of a contact, all that a manifold of so many points needs.
constexpr std::size_t bytesInUse(std::size_t points) {
    return offsetof(Contact, manifold) + offsetof(Manifold, items) + points * sizeof(Point);
}

/// Two solids whose padded boxes meet, in the order of their forms.
struct Candidate {
    SolidIndex a = 0;
    SolidIndex b = 0;
    std::uint32_t contact = none;
    bool near = false;
    std::uint8_t points = 0;
    bool mayBounce = false;
};

/// A contact that has points. Its ends are repeated so that sorting into islands need not read it.
struct Touch {
    SolidIndex a = 0;
    SolidIndex b = 0;
    Contact* contact = nullptr;
    bool onePoint = false;
    /// It is elastic, and does not rest.
    bool mayBounce = false;
};

/// The pairs that touch or may touch soon.
class Contacts {
public:
    /// All of these outlive it. `dt` is the scene's step.
    Contacts(const Model& model, std::vector<Solid>& solids, double typicalSize, double dt);

    /// Brings the candidates up to date for these bodies moving for `time`.
    void findCandidates(std::span<const SolidIndex> bodies, double time);
    /// Makes the manifolds for a slice of this length; after impacts, only those of the struck bodies.
    void collideAll(std::span<const SolidIndex> awake, double time, bool struckOnly);
    /// Moves a manifold to the present poses.
    void follow(Contact& contact, double time) const;
    /// Sets aside the pairs in which nothing is awake, and brings back the others.
    void sortBySleep();

    /// The pairs with a body that is awake, and those of their contacts that have points.
    std::span<const Candidate> candidates() const { return active_; }
    std::span<const Touch> touching() const { return touching_; }
    /// Sleeping ones too, and unused ones without points.
    std::span<const Contact> all() const { return pool_; }
    const Contact* find(const Candidate& pair) const {
        return pair.contact == none ? nullptr : &pool_[pair.contact];
    }

    /// A contact without points.
    Contact between(SolidIndex a, SolidIndex b) const;
    double restitutionOf(const Solid& a, const Solid& b) const;
    /// The widest gap that the two could close in this time.
    static double marginOf(const Solid& a, const Solid& b, double size, double time);
    double sizeOf(const Solid& a, const Solid& b) const;
    Pairing pairing(SolidIndex a, SolidIndex b, double margin) const;
    /// The closing speed below which a bounce would be over within a step, so that the pair rests instead.
    double slowestBounce(const Contact& contact) const;

private:
    /// The sphere around a solid, grown by the most that it can add to a margin.
    struct Reach {
        Vec3 centre{0};
        double radius = 0;
    };

    bool isNear(const Candidate& pair, double time) const;
    void collideOne(Contact& contact, double time) const;
    void release(Candidate& pair);
    void findReaches(std::span<const SolidIndex> bodies, double time);

    const Model& model_;
    std::vector<Solid>& solids_;
    double typicalSize_;
    double dt_;
    BroadPhase broadPhase_;
    std::vector<Reach> reaches_;
    std::vector<SolidPair> newPairs_;
    std::vector<Candidate> active_;
    std::vector<Candidate> dormant_;
    std::vector<Contact> pool_;
    std::vector<std::uint32_t> unused_;
    std::vector<Touch> touching_;
};

} // namespace joule::contact
