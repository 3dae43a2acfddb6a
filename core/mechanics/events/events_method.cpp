#include "core/mechanics/events/billiards.h"
#include "core/mechanics/method.h"
#include "core/mechanics/pairings.h"

namespace joule {
namespace {

class EventsMethod : public Engine {
public:
    EventsMethod(World& world, double time) : world_(world), billiards_(world, time), startTime_(time) {
        if (!world.model.environment.periodic) {
            badStart_ = billiards_.findBadStart();
        }
        for (BodyIndex body = 0; body < world.states.size(); ++body) {
            if (world.states[body].angularVelocity != Vec3(0)) {
                spinning_.emplace_back(body, world.states[body]);
            }
        }
    }

    void advance(double time, double step) override {
        try {
            if (badStart_ || world_.forces.pull()) {
                throw Handover(time, badStart_.value_or("a body is pulled by hand"));
            }
            isPublished_ = false;
            lastStep_ = step;
            billiards_.runTo(time + step);
        } catch (const Handover&) {
            publish();
            throw;
        }
    }

    void publish() override {
        if (std::exchange(isPublished_, true)) {
            return;
        }
        billiards_.publish();
        // Without friction a ball keeps its spin.
        const double elapsed = billiards_.time() - startTime_;
        for (const auto& [body, start] : spinning_) {
            const double rate = glm::length(start.angularVelocity);
            world_.states[body].rotation =
                glm::angleAxis(rate * elapsed, start.angularVelocity / rate) * start.rotation;
            world_.states[body].angle = start.angle + start.angularVelocity.z * elapsed;
        }
    }

    std::optional<double> measure(Measure what, std::size_t index) override {
        switch (what) {
        case Measure::Overlap:
            return billiards_.deepestOverlap();
        case Measure::MeanFreePath:
            return billiards_.meanFreePath();
        case Measure::Contacts:
        case Measure::Residual:
            return 0;
        case Measure::ContactForceX:
        case Measure::ContactForceY:
        case Measure::ContactForceZ:
        case Measure::ContactSupport:
            return billiards_.impulses().read(what, index) / lastStep_;
        case Measure::AccelerationX:
        case Measure::AccelerationY:
        case Measure::AccelerationZ:
            return partOf(acceleration(index), what, Measure::AccelerationX);
        default:
            return readLedger(world_, what);
        }
    }

    EngineReport report() const override {
        EngineReport report{.method = "events", .reason = "elastic, frictionless balls in free flight"};
        const Record solver = world_.model.scene->solver();
        for (const char* name : {"substeps", "iterations", "tolerance"}) {
            if (solver.has(name)) {
                report.warnings.push_back(std::string("solver.") + name + " is ignored: events is exact");
            }
        }
        return report;
    }

private:
    Vec3 acceleration(std::size_t index) {
        const Body& body = world_.model.bodies[index];
        const Vec3 force = billiards_.impulses().total(index) / lastStep_;
        return body.fixed ? Vec3(0) : world_.model.environment.gravity + force / body.mass;
    }

    World& world_;
    events::Billiards billiards_;
    double startTime_;
    double lastStep_ = 1;
    bool isPublished_ = true;
    std::optional<std::string> badStart_;
    std::vector<std::pair<BodyIndex, BodyState>> spinning_;
};

std::optional<std::string> forceObstacle(const Model& model) {
    if (std::optional<std::string> obstacle = firstLinkOrForce(model)) {
        return obstacle;
    }
    if (const auto& air = model.environment.air; air && (air->density > 0 || air->viscosity > 0)) {
        return "the world has air";
    }
    if (model.hasPairForces()) {
        return "bodies act on each other by gravitation or charge";
    }
    return std::nullopt;
}

std::optional<std::string> bodyObstacle(const Model& model) {
    const Environment& environment = model.environment;
    double shortestPeriod = infinity;
    if (environment.periodic) {
        const Vec3 size = environment.bounds->size();
        shortestPeriod = std::min({size.x, size.y, environment.planar ? size.x : size.z});
    }
    // An impact is taken to be with the nearest image. Between balls it is, or that one would overlap.
    const bool hasBox = std::ranges::count(model.bodies, Shape::Box, &Body::shape) > 0;
    const double widest = hasBox ? shortestPeriod / 2 : shortestPeriod;
    for (BodyIndex index = 0; index < model.bodies.size(); ++index) {
        const Body& body = model.bodies[index];
        if (body.shape == Shape::Box && !body.fixed) {
            return model.nameOf(index) + " is a box that moves";
        }
        if (body.linearDrag > 0 && !body.fixed) {
            return model.nameOf(index) + " has linear drag";
        }
        if (2 * body.radius > widest && !body.fixed) {
            return model.nameOf(index) + (hasBox ? " is wider than half the periodic bounds, which hold a box"
                                                 : " is wider than the periodic bounds");
        }
    }
    if (environment.periodic && !model.grounds.empty()) {
        return model.idOf(model.grounds.front().object) + " is a ground within periodic bounds";
    }
    return std::nullopt;
}

} // namespace

std::unique_ptr<Engine> makeEventsMethod(World& world, double time) {
    return std::make_unique<EventsMethod>(world, time);
}

std::optional<std::string> eventsObstacle(const Model& model) {
    for (const auto find : {forceObstacle, bodyObstacle, lossyPairing}) {
        if (std::optional<std::string> obstacle = find(model)) {
            return obstacle;
        }
    }
    return std::nullopt;
}

} // namespace joule
