#pragma once

#include "core/mechanics/contact/touches.h"

namespace joule::contact {

/// The impacts of a slice. One that matters ends the slice, so that the next begins with it. A bounce that
/// matters less is made at its time of impact all the same: its bodies are moved there, and then set back
/// along their new paths. What is left is stopped by the slice's own solve, as a speculative contact.
class Impacts {
public:
    Impacts(Workspace& work, Touches& touches) : work_(work), touches_(touches) {}

    /// For a new island.
    void begin() { firstEdge_.clear(); }
    /// Gives every point its room. Returns how long the slice may be, which is at most as planned.
    double resolve(double planned);
    /// Books what `resolve` did, in a step of this length.
    void keep(double step) const;

    /// Whether a point or a stop that closes so fast is left to an impact.
    bool isStruck(const Contact& contact, double closing) const {
        return closing > 0 && closing > slowestImpact(contact);
    }
    bool isStruck(const LinkData& link, double closing) const;
    /// Whether any velocity has changed, and the energy that setting bodies back has given them, J.
    bool any() const { return !blows_.empty(); }
    double error() const { return error_; }

private:
    struct Event {
        double time = 0;
        /// Null for a link.
        Pair* pair = nullptr;
        double speed = 0;
        /// The sum of its bodies' counts of bounces when it was foreseen.
        std::uint32_t bounces = 0;
        std::uint32_t number = 0;

        bool operator>(const Event& other) const {
            return std::pair(time, number) > std::pair(other.time, other.number);
        }
    };
    /// A pair or a link at a body.
    struct Edge {
        Pair* pair = nullptr;
        LinkData* link = nullptr;
        std::uint32_t next = none;
    };
    /// What an impact has done at a contact, or at a link of `body`.
    struct Blow {
        Contact* contact = nullptr;
        SolidIndex body = 0;
        Vec3 normal{0};
        Vec3 friction{0};
        double work = 0;
        bool counts = false;
    };

    /// An impact that is not timed puts a body off by about its speed times the slice. Above this speed, that
    /// is more than the tolerance allows.
    double timedSpeed(double size) const { return timedRate_ * work_.scaleOf(size) + 10 * work_.noise; }
    double slowestBounce(const Contact& contact) const;
    double slowestImpact(const Contact& contact) const {
        const double timed =
            work_.stage->settings.scheme == Scheme::Auto ? timedSpeed(contact.size) : infinity;
        return budget_ <= 0                       ? infinity
               : contact.surface.restitution == 0 ? timed
                                                  : std::min(slowestBounce(contact), timed);
    }
    bool mayStrike(const Contact& contact, std::size_t most, double slowest) const;
    void search(const Pair& pair, double from, double& time) const;
    void findRooms(Contact& contact, std::size_t most, double slowest, double from, double time) const;
    bool foresee(const Pair& pair, double from) const;
    void foresee(LinkData& link);
    void foreseeAll();
    void schedule(Pair* pair, double time, double speed);
    std::uint32_t bouncesOf(const Pair* pair) const;

    void stop();
    void connect();
    void gather(const Pair& pair);
    void solveBounce(Contact& contact, double frictionLimit);
    Traction apply(Contact& contact, double scale);
    bool mayTouch(const Pair& pair, double from) const;
    void bounce(const Event& event);

    Workspace& work_;
    Touches& touches_;
    double planned_ = 0;
    double timedRate_ = 0;
    /// Bounces that may still be made in this slice, so that a wedged body cannot hold it up.
    std::ptrdiff_t budget_ = 0;
    std::vector<Event> events_;
    std::uint32_t scheduled_ = 0;
    std::vector<std::uint8_t> isDue_;
    std::vector<std::uint8_t> hasMoved_;
    std::vector<Blow> blows_;
    double error_ = 0;
    /// By a body's place in the island.
    std::vector<std::uint32_t> bounces_;
    std::vector<std::uint32_t> firstEdge_;
    std::vector<Edge> edges_;
    /// Those that take part in the impact at hand.
    std::vector<SolidIndex> involved_;
    /// Of the supports of each before it, W/kg.
    std::vector<double> powers_;
    std::vector<Contact*> contacts_;
    std::vector<LinkData*> links_;
};

} // namespace joule::contact
