#pragma once

#include "core/mechanics/ode/row.h"

namespace joule::ode {

/// The rods, ropes, hinges and pivots of a model as constraint rows. Row i is tether i; joints follow.
class Linkage {
public:
    enum class Kind : std::uint8_t {
        Rigid, ///< its error is kept at zero
        Stop,  ///< its error is kept from going below zero: a rope, or a hinge's limit
        Motor  ///< its rate is drawn towards a speed, with a limited torque
    };
    struct Role {
        Kind kind = Kind::Rigid;
        ObjectIndex object = 0;
        /// Into `Model::joints`, for a joint's row.
        std::size_t joint = 0;
        bool isAngular = false;
        Anchor from{};
        Anchor to{};
    };

    explicit Linkage(const Model& model);

    const std::vector<Role>& roles() const { return roles_; }
    /// A joint's rows start with one for each axis along which it holds its anchors together.
    std::size_t firstRowOf(std::size_t joint) const { return firstRows_[joint]; }

    void build(std::span<const BodyState> states, std::vector<Row>& rows) const;
    /// Keeps count of the hinges' turns. To be called before any has made half a turn.
    void follow(std::span<const BodyState> states);
    /// As of the last `follow`, for hinges with limits.
    const std::vector<double>& angles() const { return angles_; }

private:
    void addJoint(std::size_t index, std::span<const BodyState> states, std::vector<Row>& rows) const;

    const Model& model_;
    std::vector<Role> roles_;
    std::vector<std::size_t> firstRows_;
    std::vector<double> angles_;
};

bool hasLimits(const Joint& joint);

} // namespace joule::ode
