#pragma once

#include "core/mechanics/world.h"
#include "plugins/bullet/stage.h"

namespace joule::bullet {

/// A model's rods, ropes, hinges and pivots as Bullet constraints.
class Links {
public:
    /// Both outlive this.
    Links(const Model& model, Stage& stage);

    /// Before a substep.
    void driveMotors(const Forces& forces, double time, double step);
    /// After it, J.
    double motorWork(double step) const;

    // Means over the last substep.
    double tension(std::size_t tether) const;
    double jointForce(std::size_t joint) const;
    double motorTorque(std::size_t joint) const;

private:
    struct Link {
        btTypedConstraint* constraint = nullptr;
        btJointFeedback feedback{};
        /// Of a hinge with a motor, before the last substep, rad/s.
        double lastRate = 0;
    };

    void add(Link& link, std::unique_ptr<btTypedConstraint> constraint, bool endsCollide);
    btVector3 axisOf(std::size_t joint) const;
    double rateOf(std::size_t joint) const;

    const Model& model_;
    Stage& stage_;
    std::vector<Link> tethers_;
    std::vector<Link> joints_;
    std::vector<std::size_t> motors_;
};

} // namespace joule::bullet
