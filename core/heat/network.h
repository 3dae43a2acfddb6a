#pragma once

#include "core/scene/scene.h"

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

namespace joule::heat {

/// Position in `Network::nodes`.
using Node = std::uint32_t;
/// Position in `Network::quantities`.
using Slot = std::uint32_t;

/// All that is thermal in a scene, as C·dT/dt = the heat that flows in. It knows no rooms and no radiators.
struct Network {
    /// A number that changes with time, and whose integral is kept.
    struct Quantity {
        /// Empty for a result, which the solver fills in.
        std::function<double(double time)> at{};
        /// Whether it can change within a step.
        bool varies = false;
        double integralAtStart = 0;
    };

    struct Mass {
        ObjectIndex owner = 0;
        double capacity = 0;    ///< J/K
        double temperature = 0; ///< at the start, °C
        /// Makes it a boundary at this temperature.
        std::optional<Slot> boundary{};

        bool isMassless() const { return capacity == 0 && !boundary; }
    };

    struct Link {
        Node from = 0;
        Node to = 0;
        double conductance = 0; ///< W/K
    };

    /// Carries share·coefficient·ΔT^exponent: a radiator's surface, or air through an opening.
    struct PowerLaw {
        Node from = 0;
        Node to = 0;
        double coefficient = 0;
        double exponent = 1;
        std::optional<Slot> share{};
    };

    /// Puts scale·power into a node.
    struct Gain {
        Node into = 0;
        Slot power = 0;
        double scale = 1;
        /// False for heat that mechanics has already booked.
        bool isSupplied = true;
    };

    /// Water that carries conductance·(supply − node) to a node, and never heat back.
    struct Feed {
        Node into = 0;
        Slot conductance = 0;
        Slot delivered = 0; ///< a result, W
    };

    /// Holds a massless node at a setpoint, or as close to it as its power allows.
    struct Supply {
        Node node = 0;
        Slot setpoint = 0;
        Slot mostPower = 0;
        Slot delivered = 0; ///< a result, W
        std::vector<Feed> feeds{};
    };

    /// Bounds the integral of a power. The solver sets `mostPower`, and that power keeps below it.
    struct Tank {
        Slot drawn = 0;
        double emptyAt = infinity; ///< J
        double mostPower = infinity;
    };

    std::vector<Quantity> quantities{};
    std::vector<Mass> nodes{};
    std::vector<Link> links{};
    std::vector<PowerLaw> powerLaws{};
    std::vector<Gain> gains{};
    std::vector<Supply> supplies{};
    std::deque<Tank> tanks{};
    /// No substep may be longer, or it could step over a swing of some quantity, s.
    double longestSubstep = infinity;

    Node add(const Mass& mass) {
        nodes.push_back(mass);
        return static_cast<Node>(nodes.size() - 1);
    }
    Slot add(Quantity quantity) {
        quantities.push_back(std::move(quantity));
        return static_cast<Slot>(quantities.size() - 1);
    }
};

} // namespace joule::heat
