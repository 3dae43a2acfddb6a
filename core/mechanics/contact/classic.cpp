#include "core/mechanics/contact/classic.h"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace joule::contact {
namespace {

/// The share of an overlap that one step pushes out, and the overlap that is allowed, in sizes.
constexpr double baumgarteFactor = 0.2;
constexpr double allowedOverlap = 0.002;

/// How the normal rates of a manifold answer to its impulses. Points that it lacks are left at zero.
glm::dmat4 couplings(Rows& rows, const Group& normals) {
    const std::span<const SolverRow> own = rows.of(normals);
    glm::dmat4 matrix(0);
    for (std::size_t i = 0; i < own.size(); ++i) {
        for (std::size_t j = 0; j < own.size(); ++j) {
            matrix[static_cast<int>(j)][static_cast<int>(i)] = rows.coupling(normals, own[i], own[j]);
        }
    }
    return matrix;
}

template <class Read>
glm::dvec4 eachPoint(Rows& rows, const Group& normals, Read read) {
    glm::dvec4 values(0);
    std::ranges::transform(rows.of(normals), &values.x, read);
    return values;
}

void setImpulses(Rows& rows, const Group& group, const glm::dvec4& impulses) {
    for (int i = 0; SolverRow& row : rows.of(group)) {
        rows.setImpulse(group, row, impulses[i++]);
    }
}

} // namespace

double Classic::baumgarte(double gap, double size) const {
    return baumgarteFactor * std::min(gap + allowedOverlap * size, 0.0) * work_.stage->settings.substeps /
           work_.dt();
}

void Classic::addContact(const Contact& contact) {
    const std::array slots{work_.solid(contact.a).slot, work_.solid(contact.b).slot};
    const auto along = [&](const Vec3& direction, const Vec3& arm) -> SolverRow& {
        return rows_.addSingle(std::array{-Twist{direction, glm::cross(arm + contact.offset, direction)},
                                          Twist{direction, glm::cross(arm, direction)}});
    };
    rows_.addGroup(slots);
    for (std::size_t i = 0; i < contact.count; ++i) {
        const Point& point = contact.items[i];
        SolverRow& row = along(contact.normal, point.arm);
        row.low = 0;
        row.bias = std::min(point.room / length_, 1e100) + baumgarte(point.gap, contact.size);
        row.impulse = contact.force.normal[i] * warmTime_;
    }
    rows_.addGroup(slots);
    const Vec3 tangent = tangentOf(contact.normal);
    for (std::size_t i = 0; i < contact.count; ++i) {
        for (const Vec3& direction : {tangent, glm::cross(contact.normal, tangent)}) {
            along(direction, contact.items[i].arm).impulse =
                glm::dot(Vec3(contact.pointFriction[i]), direction) * warmTime_;
        }
    }
    rows_.addGroup(slots);
    for (int axis = 0; axis < 3 && contact.surface.rollingResistance > 0; ++axis) {
        const Twist about{.angular = Mat3(1)[axis]};
        rows_.addSingle(std::array{-about, about}).impulse = contact.force.rolling[axis] * warmTime_;
    }
}

void Classic::addLink(const LinkData& link, double time) {
    const std::span<SolverRow> rows = work_.addLink(link, length_);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double error = work_.rowsOf(link)[i].error * link.scaleOf(i);
        const RowRole role = link.types()[i].role;
        if (link.spring != nullptr) {
            const double resistance = length_ * link.spring->stiffness + link.spring->damping;
            rows[i].bias = error * link.spring->stiffness / resistance;
            rows[i].softness = 1 / (length_ * resistance);
        } else if (role == RowRole::Motor) {
            rows[i].bias = -link.scaleOf(i) * link.motorSpeed->at(time + length_ / 2);
        } else if (role == RowRole::Stop && error > 0) {
            rows[i].bias = error / length_;
        } else if (role != RowRole::Friction) {
            rows[i].bias = baumgarteFactor * error * work_.stage->settings.substeps / work_.dt();
        }
        rows[i].impulse = std::clamp(link.forces[i] / link.scaleOf(i) * warmTime_, rows[i].low, rows[i].high);
    }
}

/// Pushes against the overlap that the present velocities would leave, not the one that there is.
void Classic::refreshBaumgarte() {
    for (std::size_t index = 0; index < work_.touching.size(); ++index) {
        const Contact& contact = *work_.touching[index];
        const Group& normals = groupOf(index, 0);
        for (SolverRow* row = &rows_.rows[normals.first]; const Point& point : contact.points()) {
            row->bias = std::min(point.room / length_, 1e100) +
                        baumgarte(point.gap + length_ * rows_.rate(normals, *row), contact.size);
            ++row;
        }
    }
}

/// Two directions, each limited on its own by the point's normal impulse.
void Classic::solveFriction(std::size_t contact, std::uint32_t point) {
    const double limit =
        work_.touching[contact]->frictionCoefficient() * rows_.of(groupOf(contact, 0))[point].impulse;
    for (SolverRow& row : rows_.of(groupOf(contact, 1)).subspan(std::size_t{2} * point, 2)) {
        row.low = -limit;
        row.high = limit;
        rows_.relax(groupOf(contact, 1), row);
    }
}

void Classic::solveRolling(std::size_t contact) {
    const Group& rolling = groupOf(contact, 2);
    const glm::dvec4 pushes = eachPoint(rows_, groupOf(contact, 0), &SolverRow::impulse);
    const Vec3 wanted = eachPoint(rows_, rolling, [&](const SolverRow& row) {
        return row.inverseMass > 0 ? row.impulse - rows_.error(rolling, row) / row.inverseMass : 0;
    });
    const double limit = work_.touching[contact]->surface.rollingResistance * glm::dot(pushes, glm::dvec4(1));
    setImpulses(rows_, rolling, {within(wanted, limit), 0});
}

/// Every point answers to the same velocities, so none is first and a level box stays level.
void Classic::solveNormalsAtOnce(const Group& normals) {
    const auto errors =
        eachPoint(rows_, normals, [&](const SolverRow& row) { return rows_.error(normals, row); });
    const auto changes = eachPoint(rows_, normals, [&](const SolverRow& row) {
        return row.inverseMass > 0 ? std::max(-rows_.error(normals, row) / row.inverseMass, -row.impulse) : 0;
    });
    // Points that are close together would each do the whole job, and overshoot.
    if (const double effect = glm::dot(changes, couplings(rows_, normals) * changes); effect > 0) {
        setImpulses(rows_, normals,
                    eachPoint(rows_, normals, &SolverRow::impulse) +
                        std::min(-glm::dot(changes, errors) / effect, 1.0) * changes);
    }
}

/// Tries each set of points as the one that pushes, until no point pulls and none closes.
void Classic::solveNormalsAsBlock(const Group& normals) {
    glm::dmat4 matrix = couplings(rows_, normals);
    // Four points on a face move in only three ways, so without this the matrix has no inverse.
    matrix += glm::dmat4(1e-3 * matrix[0][0]);
    const auto unpushed =
        eachPoint(rows_, normals, [&](const SolverRow& row) { return rows_.error(normals, row); }) -
        matrix * eachPoint(rows_, normals, &SolverRow::impulse);
    for (int pushing = (1 << normals.singles) - 1; pushing >= 0 && matrix[0][0] > 0; --pushing) {
        const glm::dvec4 mask(pushing & 1, (pushing >> 1) & 1, (pushing >> 2) & 1, (pushing >> 3) & 1);
        glm::dmat4 part = glm::matrixCompMult(matrix, glm::outerProduct(mask, mask));
        for (int i = 0; i < 4; ++i) {
            part[i][i] = matrix[i][i];
        }
        const glm::dvec4 trial = glm::inverse(part) * (-unpushed * mask);
        const glm::dvec4 opening = (matrix * trial + unpushed) * (1.0 - mask);
        if (glm::all(glm::greaterThanEqual(glm::min(trial, opening), glm::dvec4(0)))) {
            setImpulses(rows_, normals, trial);
            return;
        }
    }
}

void Classic::iterate() {
    const Scheme scheme = work_.stage->settings.scheme;
    for (const Group& link : std::span(rows_.groups).first(work_.links.size())) {
        rows_.boundFriction(link);
        std::ranges::for_each(rows_.of(link), [&](SolverRow& row) { rows_.relax(link, row); });
    }
    for (std::size_t contact = 0; contact < work_.touching.size(); ++contact) {
        const Group& normals = groupOf(contact, 0);
        if (scheme == Scheme::Manifold) {
            solveNormalsAtOnce(normals);
        } else if (scheme == Scheme::Block) {
            solveNormalsAsBlock(normals);
        } else {
            for (std::uint32_t point = 0; point < normals.singles; ++point) {
                rows_.relax(normals, rows_.of(normals)[point]);
                if (scheme == Scheme::Sequential) {
                    solveFriction(contact, point);
                }
            }
        }
    }
    for (std::size_t contact = 0; contact < work_.touching.size(); ++contact) {
        for (std::uint32_t point = 0; point < groupOf(contact, 0).singles && scheme != Scheme::Sequential;
             ++point) {
            solveFriction(contact, point);
        }
        solveRolling(contact);
    }
}

/// Heat is the work of the rows that are not bilateral, at the mean velocities.
void Classic::finish(double step) {
    Island::Outcome& outcome = work_.island->outcome;
    means_.assign(1, Six{});
    for (std::size_t i = 0; i < work_.size(); ++i) {
        Solid& solid = work_.body(i);
        const Twist end = work_.solver.velocity(solid.slot);
        means_.emplace_back().set((solid.velocity() + end) * 0.5);
        solid.meanAcceleration = (end.linear - solid.state.velocity) / length_;
        solid.held = !work_.links.empty();
        solid.still = false;
        solid.setVelocity(end);
        solid.fly(length_);
    }
    const auto workOf = [this](const Group& group, const SolverRow& row) {
        return row.impulse * rows_.rate(group, row, means_.data());
    };
    const double trust = std::min(2 * length_ * work_.stage->settings.substeps / work_.dt(), 1.0);
    for (std::size_t index = 0; index < work_.touching.size(); ++index) {
        Contact& contact = *work_.touching[index];
        const Vec3 tangent = tangentOf(contact.normal);
        Traction impulses{.rolling = eachPoint(rows_, groupOf(index, 2), &SolverRow::impulse)};
        for (std::size_t i = 0; i < contact.count; ++i) {
            const std::span<const SolverRow> rubbing = rows_.of(groupOf(index, 1)).subspan(2 * i);
            const Vec3 friction =
                rubbing[0].impulse * tangent + rubbing[1].impulse * glm::cross(contact.normal, tangent);
            contact.pointFriction[i] = glm::mix(Vec3(contact.pointFriction[i]), friction / length_, trust);
            impulses.normal[i] = rows_.of(groupOf(index, 0))[i].impulse;
            impulses.friction += friction;
        }
        const double work =
            contact.workOf(impulses, contact.relative(means_[work_.solid(contact.a).slot].twist(),
                                                      means_[work_.solid(contact.b).slot].twist()));
        outcome.work -= work;
        work_.stage->histories[contact.b].work -= work;
        const bool strikes = !contact.loaded && -contact.items[0].startRate > 2 * work_.pull * work_.dt();
        contact.loaded = impulses.pressed() > 0;
        outcome.collisions += strikes && contact.loaded && work_.solid(contact.a).body != nullptr ? 1U : 0U;
        contact.force.mix(1 - trust, impulses, trust / length_);
        contact.book(impulses, 1 / step);
        for (const SolidIndex end : {contact.a, contact.b}) {
            if (Solid& solid = work_.solid(end); solid.moves && contact.loaded) {
                solid.held = true;
            }
        }
    }
    for (std::size_t index = 0; index < work_.links.size(); ++index) {
        LinkData& link = *work_.links[index];
        for (std::size_t i = 0; const SolverRow& row : rows_.of(rows_.groups[index])) {
            const RowRole role = link.types()[i].role;
            outcome.supplied += role == RowRole::Motor ? workOf(rows_.groups[index], row) : 0;
            outcome.work -=
                role == RowRole::Stop || role == RowRole::Friction ? workOf(rows_.groups[index], row) : 0;
            link.forces[i] = std::lerp(link.forces[i], row.impulse * link.scaleOf(i) / length_, trust);
            ++i;
        }
        work_.fill(link, length_);
    }
    for (std::size_t i = 0; i < work_.size(); ++i) {
        work_.body(i).expected = work_.body(i).held ? Vec3(0) : work_.body(i).acceleration.linear;
    }
}

void Classic::advance(double time, double length, double step) {
    const Settings& settings = work_.stage->settings;
    length_ = length;
    warmTime_ = settings.warmStart ? length : 0;
    work_.beginSystem(work_.island->bodies, length);
    std::ranges::for_each(work_.links, [&](const LinkData* link) { addLink(*link, time); });
    std::ranges::for_each(work_.touching, [this](const Contact* contact) { addContact(*contact); });
    rows_.warmStart();
    work_.longestSolve.clear();
    for (int i = 0; i < settings.iterations; ++i) {
        work_.stage->world.checkInterrupt();
        if (settings.refreshBaumgarte) {
            refreshBaumgarte();
        }
        iterate();
        work_.residual = rows_.residual();
        work_.longestSolve.push_back(static_cast<float>(work_.residual));
    }
    finish(step);
}

} // namespace joule::contact
