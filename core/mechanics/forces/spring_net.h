#pragma once

#include "core/mechanics/forces/attachment.h"
#include "core/mechanics/wide.h"

#include <vector>

namespace joule {

/// Of the fastest mode: the square of its angular frequency, and the rate at which its velocity is damped.
struct FastestMode {
    double squaredFrequency = 0;
    double dampingRate = 0;
};

/// Those of a model's springs that turn nothing, four at a time. A cloth has thousands.
class SpringNet {
public:
    explicit SpringNet(const Model& model);
    /// Whether each end that can move is its body's centre.
    static bool holds(const Model& model, const Spring& spring);
    bool isEmpty() const { return quads_.empty(); }

    void place(BodyIndex body, const Vec3& position, const Vec3& velocity) {
        Node& node = nodes_[body];
        node.position = widen(position);
        node.velocity = widen(velocity);
        node.force = node.damper = Wide{};
    }
    /// Finds the forces, once each moving body has been placed. Only what cannot move is read from the
    /// states.
    void evaluate(std::span<const BodyState> states);
    Vec3 force(BodyIndex body) const { return narrow(nodes_[body].force); }
    /// Adds the power of that force at this velocity, part by part, and that of the dampers' share of it.
    void addPower(BodyIndex body, const Vec3& velocity, Wide& whole, Wide& dampers) const {
        whole += nodes_[body].force * widen(velocity);
        dampers += nodes_[body].damper * widen(velocity);
    }
    /// The power that dampers turn into heat at the body, W.
    double dissipated(BodyIndex body) const { return nodes_[body].damper[3]; }
    double potential() const { return potential_; }

    /// The longest step that `stableStep` allows for any mode, as the springs lay at the last evaluation.
    /// `step` is a guess at it.
    double longestStep(double step, double (*stableStep)(const FastestMode&));

private:
    struct alignas(32) Node {
        Wide position{};
        Wide velocity{};
        Wide force{};
        Wide damper{};
    };
    struct alignas(32) Quad {
        Wide stiffness{};
        Wide restLength{};
        Wide damping{};
        std::array<std::uint32_t, lanes> from{};
        std::array<std::uint32_t, lanes> to{};
    };
    /// An end that cannot move. Its share of the heat goes to the other.
    struct Mount {
        Anchor anchor{};
        BodyIndex other = noBody;
    };
    /// Of the springs at a node: the matrix of (step/2)²·stiffness + step·damping, and the plain sums.
    struct alignas(32) Sums {
        /// xx, yy, zz and the stiffness; then xy, yz, zx and the damping.
        Wide diagonal{};
        Wide rest{};
    };

    void addForces(std::span<const Quad> quads, Wide& potential);

    const Model& model_;
    /// The bodies, one that idle lanes work on, and the mounts.
    std::vector<Node> nodes_;
    std::vector<Quad> quads_;
    std::vector<Mount> mounts_;
    std::vector<Sums> sums_;
    double potential_ = 0;
};

} // namespace joule
