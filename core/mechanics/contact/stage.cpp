#include "core/mechanics/contact/stage.h"

#include "core/mechanics/body_form.h"
#include "core/mechanics/collision/surfaces.h"
#include "core/mechanics/contact/constants.h"
#include "core/mechanics/walls.h"

#include <algorithm>
#include <cmath>

namespace joule::contact {
namespace {

void addBody(Stage& stage, const Body& body, const BodyState& state) {
    const auto index = static_cast<SolidIndex>(stage.solids.size());
    Solid solid{.state = state,
                .moves = !body.fixed,
                .awake = !body.fixed,
                .still = body.fixed,
                .isotropic = isIsotropic(body),
                .planar = stage.planar,
                .radius = body.radius,
                .inverseMass = body.inverseMass,
                .mass = body.mass,
                .moment = body.inertia.x,
                .axes = glm::mat3_cast(state.rotation),
                .inverseInertia = inverseInertiaTensor(body, state.rotation, stage.planar),
                .body = &body};
    solid.setLoad({.linear = body.mass * stage.model.environment.gravity});
    solid.expected = solid.acceleration.linear;
    stage.firstFixture.push_back(static_cast<std::uint32_t>(stage.fixtures.size()));
    for (const Collider& collider : collidersOf(body)) {
        const double offset = glm::length(collider.pose.position);
        stage.fixtures.push_back({index, offset == 0 && collider.pose.axes == Mat3(1), collider});
        solid.turningReach = std::max(solid.turningReach, offset + turningReach(collider.geometry));
    }
    stage.hasEdges = stage.hasEdges || solid.turningReach > 0;
    solid.size = body.radius > 0 ? innerRadius(geometryOf(body)) : infinity;
    stage.solids.push_back(solid);
}

void addPlanes(Stage& stage) {
    stage.firstFixture.push_back(static_cast<std::uint32_t>(stage.fixtures.size()));
    stage.solids.push_back({.still = true}); // the world, for links to hold on to
    for (std::size_t i = 0; i < stage.planes.size(); ++i) {
        const Pose pose = Pose::ofPlane(stage.planes[i].point, stage.planes[i].normal);
        stage.firstFixture.push_back(static_cast<std::uint32_t>(stage.fixtures.size()));
        stage.fixtures.push_back({.solid = static_cast<SolidIndex>(stage.solids.size())});
        stage.solids.push_back({.state = {.position = pose.position},
                                .still = true,
                                .isWall = i >= stage.model.grounds.size(),
                                .radius = infinity,
                                .axes = pose.axes});
    }
    stage.firstFixture.push_back(static_cast<std::uint32_t>(stage.fixtures.size()));
}

/// A particle takes half of its shortest link or spring for its size, or else a scale of the world.
void sizeParticles(Stage& stage) {
    const Model& model = stage.model;
    const auto offer = [&](BodyIndex body, double size) {
        if (body != noBody && model.bodies[body].radius == 0 && size > 0) {
            stage.solids[body].size = std::min(stage.solids[body].size, size);
        }
    };
    for (const Link& link : model.links) {
        std::ranges::for_each(link.bodies, [&](BodyIndex body) { offer(body, link.constraint->size() / 2); });
    }
    for (const Spring& spring : model.springs) {
        offer(spring.from.body, spring.restLength / 2);
        offer(spring.to.body, spring.restLength / 2);
    }
    for (BodyIndex body = 0; body < model.bodies.size(); ++body) {
        offer(body, model.environment.bounds ? glm::length(model.environment.bounds->size()) / 100 : 1);
    }
}

LinkData& addLink(Stage& stage, const Link& link) {
    LinkData data{.constraint = link.constraint, .ends = link.ends, .state = link.start, .lever = infinity};
    for (std::size_t end = 0; end < data.solids.size(); ++end) {
        data.solids[end] = std::min(link.bodies[end], static_cast<SolidIndex>(stage.model.bodies.size()));
        if (const Solid& solid = stage.solids[data.solids[end]]; solid.moves) {
            data.lever = std::min(data.lever, solid.radius > 0 ? solid.radius : solid.size);
        }
    }
    data.size = link.constraint->size() > 0 ? std::max(link.constraint->size(), data.lever) : data.lever;
    if (std::ranges::count(data.types(), RowRole::Motor, &RowType::role) > 0) {
        data.motorSpeed = &stage.world.forces.signal(link.object, "motor_speed");
    }
    return stage.links.emplace_back(data);
}

/// Gershgorin's bound: no mode is faster than the sums over the springs at a spring's two ends allow.
void sortSprings(Stage& stage) {
    const Model& model = stage.model;
    std::vector<Interval> sums(model.bodies.size() + 1); // stiffness and damping, over mass
    const auto sumAt = [&](const Anchor& end) -> Interval& {
        return sums[std::min<std::size_t>(end.body, model.bodies.size())];
    };
    for (const Spring& spring : model.springs) {
        for (const Anchor& end : {spring.from, spring.to}) {
            const Body body = end.body == noBody ? Body{.inverseMass = 0} : model.bodies[end.body];
            const Vec3& turning = body.inverseInertia;
            const double inverseMass =
                body.inverseMass + lengthSquared(end.point) * std::max({turning.x, turning.y, turning.z});
            sumAt(end).low += spring.stiffness * inverseMass;
            sumAt(end).high += spring.damping * inverseMass;
        }
    }
    for (const Spring& spring : model.springs) {
        const Interval& from = sumAt(spring.from);
        const Interval& to = sumAt(spring.to);
        const double slice =
            1 / (std::sqrt(from.low + to.low) / largestSpringPhase + (from.high + to.high) / largestDamping);
        const bool isStiff =
            spring.stiffness + spring.damping > 0 &&
            slice * std::max<double>(mostSpringSlices, stage.settings.substeps) < stage.settings.dt;
        stage.linkOfSpring.push_back(isStiff ? static_cast<std::uint32_t>(stage.links.size()) : none);
        if (isStiff) {
            const constraints::Distance length{{spring.from.point, spring.to.point}, spring.restLength};
            addLink(stage, {.bodies = {spring.from.body, spring.to.body, noBody, noBody},
                            .constraint = constraints::make(length, stage.planar)})
                .spring = &spring;
            continue;
        }
        for (const BodyIndex body : {spring.from.body, spring.to.body}) {
            if (body != noBody && stage.solids[body].moves && spring.stiffness + spring.damping > 0) {
                double& longest = stage.assemblies[stage.assemblyOf[body]].longestSlice;
                longest = std::min(longest, slice);
            }
        }
    }
}

} // namespace

Settings::Settings(const Scene& scene) : dt(scene.settings.number("dt")) {
    const Record solver = scene.solver();
    constexpr std::array<std::string_view, 5> names{"auto", "sequential", "normals_first", "manifold",
                                                    "block"};
    scheme = static_cast<Scheme>(std::ranges::find(names, solver.text("contact_scheme")) - names.begin());
    if (solver.has("substeps")) {
        substeps = static_cast<int>(solver.integer("substeps"));
    }
    if (solver.has("iterations")) {
        iterations = static_cast<int>(solver.integer("iterations"));
    }
    if (solver.has("tolerance")) {
        tolerance = solver.number("tolerance");
    }
    sleep = solver.flag("sleep");
    warmStart = solver.flag("warm_start");
    refreshBaumgarte = solver.flag("refresh_baumgarte");
}

Stage::Stage(World& source)
    : world(source), model(source.model), settings(*model.scene), planar(model.environment.planar),
      histories(model.bodies.size()), planes(planesOf(model)), assemblies(findAssemblies(model, assemblyOf)) {
    solids.reserve(model.bodies.size() + 1 + planes.size());
    for (BodyIndex body = 0; body < model.bodies.size(); ++body) {
        addBody(*this, model.bodies[body], world.states[body]);
    }
    addPlanes(*this);
    sizeParticles(*this);
    const auto sticks = [](const auto& owner) {
        return owner.surface.staticFriction > owner.surface.friction;
    };
    hasStaticFriction = std::ranges::any_of(model.bodies, sticks) || std::ranges::any_of(planes, sticks);
    for (const Solid& solid : solids) {
        reaches.push_back({solid.state.position, solid.radius});
    }
    for (std::size_t i = 0; i < model.links.size(); ++i) {
        addLink(*this, model.links[i]).state = world.linkStates[i];
    }
    sortSprings(*this);
}

LinkEnds Stage::endsOf(const LinkData& link) const {
    LinkEnds ends{};
    std::ranges::transform(link.solids, ends.begin(),
                           [this](SolidIndex solid) { return &solids[solid].state; });
    return ends;
}

Touch Stage::touchOf(const Pair& pair, double margin, double time) const {
    const Fixture& first = fixtures[pair.fixtures[0]];
    const Fixture& second = fixtures[pair.fixtures[1]];
    const Pose a = solids[pair.a].poseAt(time);
    const Pose b = solids[pair.b].poseAt(time);
    Touch touch;
    touch.offset = b.position - a.position;
    if (first.isCentred && second.isCentred) {
        collide(first.collider.geometry, a, second.collider.geometry, b, margin, planar, touch.manifold);
        return touch;
    }
    collide(first.collider.geometry, first.poseAt(a), second.collider.geometry, second.poseAt(b), margin,
            planar, touch.manifold);
    for (auto& point : touch.manifold.points()) {
        point.arm += b.axes * second.collider.pose.position;
    }
    return touch;
}

double Stage::sizeOf(const Pair& pair) const {
    // A thin fixed sheet sets no scale for a body that meets it, but what a particle meets does.
    const Solid& a = solids[pair.a];
    const Solid& b = solids[pair.b];
    return a.moves || b.radius == 0 ? std::min(a.size, b.size) : b.size;
}

Contact Stage::contactOf(const Pair& pair) const {
    const Solid& a = solids[pair.a];
    const Solid& b = solids[pair.b];
    const Surface* other =
        a.body != nullptr ? &a.body->surface : &planes[pair.a - model.bodies.size() - 1].surface;
    Surface surface = combine(model.environment, b.body->surface, a.isWall ? nullptr : other);
    const auto radiusOf = [this](std::uint32_t index) {
        return solids[fixtures[index].solid].moves ? rollingRadius(fixtures[index].collider.geometry) : 0;
    };
    surface.rollingResistance *= std::max(radiusOf(pair.fixtures[0]), radiusOf(pair.fixtures[1]));
    const auto isRound = [](const Solid& solid) {
        return !solid.moves || (solid.turningReach == 0 && solid.isotropic);
    };
    const bool rolls = surface.rollingResistance > 0;
    return {.a = pair.a,
            .b = pair.b,
            .kindOfPoint = isRound(a) && isRound(b) && !planar && !rolls ? Kind::Round : Kind::Point,
            .rolls = rolls,
            .size = sizeOf(pair),
            .surface = surface};
}

void Stage::prepareForces(Assembly& assembly) {
    const std::optional<Pull>& pull = world.forces.pull();
    const bool isPulled = pull && pull->at.body != noBody && solids[pull->at.body].moves &&
                          &assemblies[assemblyOf[pull->at.body]] == &assembly;
    if (!assembly.forces && (assembly.hasForces || isPulled)) {
        Selection members = assembly.members;
        std::erase_if(members.springs, [this](std::uint32_t spring) { return linkOfSpring[spring] != none; });
        assembly.loads.resize(members.bodies.size());
        assembly.forces = std::make_unique<Excerpt>(world, std::move(members));
        const Model& own = assembly.forces->world.model;
        if (settings.scheme == Scheme::Auto && !own.springs.empty() &&
            std::ranges::all_of(own.springs, [&](const Spring& s) { return SpringNet::holds(own, s); })) {
            assembly.net = std::make_unique<SpringNet>(own);
        }
    }
    if (assembly.forces) {
        assembly.forces->followPull(pull);
    }
}

} // namespace joule::contact
