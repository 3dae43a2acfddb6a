#include "core/mechanics/contact/solver/classic.h"

#include "core/mechanics/contact/solver/contact_rows.h"
#include "core/mechanics/contact/solver/work.h"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace joule::contact {
namespace {

/// The share of an overlap that one step pushes out, and the overlap that is allowed, in sizes.
constexpr double baumgarteFactor = 0.2;
constexpr double allowedOverlap = 0.002;

/// How the normal speeds of a manifold answer to its impulses. Points that it lacks are left at zero.
glm::dmat4 couplings(const System& system, const Group& normals) {
    glm::dmat4 matrix(0);
    for (std::uint32_t i = 0; i < normals.singles; ++i) {
        for (std::uint32_t j = 0; j < normals.singles; ++j) {
            matrix[static_cast<int>(j)][static_cast<int>(i)] =
                system.coupling(normals, normals.first + i, normals.first + j);
        }
    }
    return matrix;
}

template <class Read>
glm::dvec4 eachPoint(const Group& normals, Read read) {
    glm::dvec4 values(0);
    for (std::uint32_t i = 0; i < normals.singles; ++i) {
        values[static_cast<int>(i)] = read(normals.first + i);
    }
    return values;
}

void setImpulses(System& system, const Group& normals, const glm::dvec4& impulses) {
    for (std::uint32_t i = 0; i < normals.singles; ++i) {
        system.setImpulse(normals, normals.first + i, impulses[static_cast<int>(i)]);
    }
}

} // namespace

double ClassicStepper::baumgarte(double gap, double size) const {
    const Settings& settings = stage_->settings;
    return baumgarteFactor * std::min(gap + allowedOverlap * size, 0.0) * settings.substeps / settings.dt;
}

void ClassicStepper::addContact(const Contact& contact) {
    const Solid& a = stage_->solids[contact.a];
    const Solid& b = stage_->solids[contact.b];
    const Manifold& manifold = contact.manifold;
    const double warmTime = stage_->settings.warmStart ? time_ : 0;

    addNormals(system_, contact, a, b, warmTime);
    Row* normal = &system_.rows[system_.groups.back().first];
    for (const Point& point : manifold.points()) {
        normal++->bias = point.room / time_ + baumgarte(point.gap, contact.size);
    }
    if (contact.rolling > 0) {
        addRolling(system_, contact, {.coefficient = contact.rolling}, warmTime);
    }

    system_.addGroup(a, b);
    const Vec3 tangent = tangentOf(manifold.normal);
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const Vec3& arm = manifold.items[i].arm;
        for (const Vec3& direction : {tangent, glm::cross(manifold.normal, tangent)}) {
            Row row = Row::along(direction, arm + manifold.offset, arm);
            row.impulse = glm::dot(Vec3(contact.pointFriction[i]), direction) * warmTime;
            system_.addSingle(row);
        }
    }
}

void ClassicStepper::addLink(const Link& link) {
    const Solid& a = stage_->solids[link.a];
    const Solid& b = stage_->solids[link.b];
    const LinkRows& rows = linkRows_.emplace_back(link.rowsAt(a.pose, b.pose));
    link.addTo(system_, a, b, rows, time_, time_);
    Row* row = &system_.rows[system_.groups.back().first];
    for (const LinkRow& own : rows.all()) {
        if (own.role == LinkRow::Role::Stop && own.error > 0) {
            row->bias = own.error / time_;
        } else if (own.role == LinkRow::Role::Stop || own.role == LinkRow::Role::Hold) {
            row->bias = baumgarteFactor * own.error * stage_->settings.substeps / stage_->settings.dt;
        }
        row->impulse = stage_->settings.warmStart ? row->impulse : 0;
        ++row;
    }
}

/// Pushes against the overlap that the present velocities would leave, not the one that there is.
void ClassicStepper::refreshBaumgarte() {
    for (std::size_t touch = 0; touch < island_->touches.size(); ++touch) {
        const Contact& contact = *island_->touches[touch].contact;
        const Group& normals = normalsOf(touch);
        Row* row = &system_.rows[normals.first];
        for (const Point& point : contact.manifold.points()) {
            const double speed = row->speed(system_.velocities[normals.a], system_.velocities[normals.b]);
            row++->bias = point.room / time_ + baumgarte(point.gap + time_ * speed, contact.size);
        }
    }
}

/// Two directions, each limited on its own by the point's normal impulse.
void ClassicStepper::solveFriction(std::size_t touch, std::uint32_t point) {
    const double limit =
        island_->touches[touch].contact->friction * system_.rows[normalsOf(touch).first + point].impulse;
    const Group& friction = frictionOf(touch);
    for (const std::uint32_t row : {friction.first + 2 * point, friction.first + 2 * point + 1}) {
        system_.rows[row].low = -limit;
        system_.rows[row].high = limit;
        system_.relax(friction, row);
    }
}

/// Every point answers to the same velocities, so none is first and a level box stays level.
void ClassicStepper::solveNormalsAtOnce(const Group& normals) {
    const glm::dmat4 matrix = couplings(system_, normals);
    const auto errors = eachPoint(normals, [&](auto row) { return system_.error(normals, row); });
    const auto impulses = eachPoint(normals, [&](auto row) { return system_.rows[row].impulse; });
    const auto changes = eachPoint(normals, [&](auto row) {
        const double give = system_.inverseMass(row);
        return give > 0 ? std::max(-system_.error(normals, row) / give, -system_.rows[row].impulse) : 0;
    });
    // Points that are close together would each do the whole job, and overshoot.
    const double effect = glm::dot(changes, matrix * changes);
    if (effect > 0) {
        setImpulses(system_, normals,
                    impulses + std::min(-glm::dot(changes, errors) / effect, 1.0) * changes);
    }
}

/// Tries each set of points as the one that pushes, until no point pulls and none closes.
void ClassicStepper::solveNormalsAsBlock(const Group& normals) {
    glm::dmat4 matrix = couplings(system_, normals);
    // Four points on a face move in only three ways, so without this the matrix has no inverse.
    matrix += glm::dmat4(1e-3 * matrix[0][0]);
    const auto impulses = eachPoint(normals, [&](auto row) { return system_.rows[row].impulse; });
    const auto unpushed =
        eachPoint(normals, [&](auto row) { return system_.error(normals, row); }) - matrix * impulses;

    for (int pushing = (1 << normals.singles) - 1; pushing >= 0 && matrix[0][0] > 0; --pushing) {
        const glm::dvec4 mask(pushing & 1, (pushing >> 1) & 1, (pushing >> 2) & 1, (pushing >> 3) & 1);
        glm::dmat4 part = glm::matrixCompMult(matrix, glm::outerProduct(mask, mask));
        for (int i = 0; i < 4; ++i) {
            part[i][i] = matrix[i][i];
        }
        const glm::dvec4 trial = glm::inverse(part) * (-unpushed * mask);
        const glm::dvec4 opening = (matrix * trial + unpushed) * (1.0 - mask);
        if (glm::all(glm::greaterThanEqual(glm::min(trial, opening), glm::dvec4(0)))) {
            setImpulses(system_, normals, trial);
            return;
        }
    }
}

void ClassicStepper::iterate() {
    const Scheme scheme = stage_->settings.scheme;
    const std::size_t touches = island_->touches.size();
    for (const Group& link : std::span(system_.groups).subspan(2 * touches)) {
        for (std::uint32_t row = link.first; row < link.end(); ++row) {
            system_.relax(link, row);
        }
    }
    for (std::size_t touch = 0; touch < touches; ++touch) {
        const Group& normals = normalsOf(touch);
        if (scheme == Scheme::Manifold) {
            solveNormalsAtOnce(normals);
        } else if (scheme == Scheme::Block) {
            solveNormalsAsBlock(normals);
        } else {
            for (std::uint32_t point = 0; point < normals.singles; ++point) {
                system_.relax(normals, normals.first + point);
                if (scheme == Scheme::Sequential) {
                    solveFriction(touch, point);
                }
            }
        }
    }
    for (std::size_t touch = 0; touch < touches; ++touch) {
        const Group& normals = normalsOf(touch);
        for (std::uint32_t point = 0; point < normals.singles && scheme != Scheme::Sequential; ++point) {
            solveFriction(touch, point);
        }
        if (normals.coneCount > 0) {
            system_.relaxCone(normals, 0);
        }
    }
}

void ClassicStepper::finish() {
    means_.resize(system_.bodies.size());
    for (std::size_t slot = 1; slot < means_.size(); ++slot) {
        Solid& solid = *system_.bodies[slot];
        means_[slot] = (solid.velocity + system_.velocities[slot]) * 0.5;
        solid.velocity = system_.velocities[slot];
        solid.held = !island_->links.empty();
        solid.fly(time_);
    }
    const bool keeps = !stage_->isBrief(time_);
    const double trust = Stage::trustIn(time_, stage_->settings.dt / stage_->settings.substeps);
    for (std::size_t touch = 0; touch < island_->touches.size(); ++touch) {
        Contact& contact = *island_->touches[touch].contact;
        const Group& normals = normalsOf(touch);
        const Row pushing = system_.total(normals);
        const Row rubbing = system_.total(frictionOf(touch));
        bookWork(system_, normals, pushing, means_);
        bookWork(system_, normals, rubbing, means_);
        if (keeps) {
            const bool hit = contact.finish((pushing.linear + rubbing.linear) / time_);
            island_->hits += hit && stage_->solids[contact.a].form != Form::Plane ? 1U : 0U;
            contact.pointwise = true;
            for (std::uint32_t i = 0; i < normals.singles; ++i) {
                const Row* rows = &system_.rows[frictionOf(touch).first + 2 * i];
                const Vec3 friction =
                    (rows[0].impulse * rows[0].linear + rows[1].impulse * rows[1].linear) / time_;
                double& force = contact.manifold.items[i].force;
                force = std::lerp(force, system_.rows[normals.first + i].impulse / time_, trust);
                contact.pointFriction[i] = glm::mix(Vec3(contact.pointFriction[i]), friction, trust);
            }
            if (normals.coneCount > 0) {
                keepRolling(system_, normals.coneRow(0), contact, time_);
            }
        }
        if (contact.loaded) {
            system_.bodies[normals.a]->held = system_.bodies[normals.b]->held = true;
        }
    }
    for (std::size_t i = 0; i < linkRows_.size(); ++i) {
        const Group& group = system_.groups[2 * island_->touches.size() + i];
        bookLink(system_, group, linkRows_[i], means_, *island_->links[i]);
        if (keeps) {
            island_->links[i]->keepForces(system_, group, time_);
        }
    }
}

void ClassicStepper::advance(Stage& stage, Island& island, double time) {
    stage_ = &stage;
    island_ = &island;
    time_ = time;
    system_.clear(stage.planar);
    linkRows_.clear();
    for (const SolidIndex body : island.bodies) {
        Solid& solid = stage.solids[body];
        system_.addBody(solid, solid.velocity + solid.acceleration * time);
    }
    for (const Touch& touch : island.touches) {
        addContact(*touch.contact);
    }
    for (const Link* link : island.links) {
        addLink(*link);
    }
    system_.prepare();
    system_.warmStart();
    for (int i = 0; i < stage.settings.iterations; ++i) {
        if (stage.settings.refreshBaumgarte) {
            refreshBaumgarte();
        }
        iterate();
    }
    island.residual = system_.residual();
    finish();
}

} // namespace joule::contact
