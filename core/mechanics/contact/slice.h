#pragma once

#include "core/mechanics/contact/impacts.h"
#include "core/mechanics/contact/loads.h"

namespace joule::contact {

/// One step of RATTLE, which is velocity Verlet with constraints (Andersen 1983). With a slice h, masses M,
/// free accelerations a and rows J:
///
///     u  = v + h/2·a + M⁻¹·Jᵀ·λ                with  gap + h·J·u + h²/2·J̇·v ≥ 0
///     x′ = x + h·u
///     v′ = u + h/2·a′ + M⁻¹·J′ᵀ·(Λ − λ)        with  J′·v′ ≥ 0 wherever the gap is closed
///
/// Bounds and friction hold for λ, and then for Λ, the impulse of the whole slice.
class Slice {
public:
    /// What a slice did, as far as error control and the ledger need to know.
    struct Result {
        /// Each over its tolerance: half the difference of the two kicks, the overlap that arose, and by how
        /// much links missed their rows.
        double motionError = 0;
        double overlapError = 0;
        double linkError = 0;
        /// J: what the bodies have gained beyond the work of their forces, and the part of that which
        /// friction, impacts, motors and stiff springs account for.
        double gained = 0;
        double explained = 0;
        /// What impacts have given, and what lifting bodies out of their new overlaps will.
        double doubtful = 0;
        /// The energy that errors are relative to.
        double inPlay = 0;
    };

    Slice(Workspace& work, Touches& touches, const Impacts& impacts, Loads& loads)
        : work_(work), touches_(touches), impacts_(impacts), loads_(loads) {}

    /// The impacts are resolved, the start is saved, and the loads are those at `time`. `usual` is the length
    /// that error control asks for. The first of a run has no forces to start from.
    Result take(double time, double length, double usual, bool isFirst = false);
    /// Makes the last slice's forces the present ones, with this trust in them, and books them in a step of
    /// this length.
    void keepForces(double trust, double step);
    /// Books the rest.
    void book();
    /// The power of the forces at its end.
    Power power() const { return power_; }

    /// If all bodies are still and their forces still balance, moves them on for the time and returns true.
    bool rest(double length, double step);

private:
    /// Of the contacts: the work of friction and of new touches, and that of contacts that were closed.
    struct Work {
        double own = 0;
        double passedOn = 0;
        double doubtful = 0;
        double overlap = 0;
        double hardestBlow = 0;
        std::uint32_t collisions = 0;

        void add(const Work& other);
    };

    void addLinks(bool isFirstKick);
    void firstKick();
    bool breakLoose();
    double fly(bool isAgain);
    void secondKick();
    Patch secondPatch(Contact& contact, std::size_t most) const;
    double restingSpeed() const;
    void measureKick(Contact& contact, std::size_t most, const Traction& impulses, double blow,
                     Work& work) const;
    void measureOverlap(const Contact& contact, Work& work) const;
    void measureFirstKick();
    void measureSecondKick();
    void measureLinks(Result& result);
    void measureBodies(Result& result);

    Workspace& work_;
    Touches& touches_;
    const Impacts& impacts_;
    Loads& loads_;
    double time_ = 0;
    double length_ = 0;
    bool isFirst_ = false;

    /// Of each body: the change of velocity in the first kick, and later in both.
    LargeArray<Six> kicks_;
    /// By slot.
    std::vector<std::uint8_t> held_;
    std::vector<std::uint8_t> isClosed_;
    /// The contacts of the second kick.
    std::vector<Contact*> closed_;
    Power power_;
    Work contactWork_;
    bool rings_ = false;
    double linkWork_ = 0;
    double damperHeat_ = 0;
    double motorWork_ = 0;
};

} // namespace joule::contact
