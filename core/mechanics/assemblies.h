#pragma once

#include "core/mechanics/forces/spring_net.h"
#include "core/mechanics/world.h"

#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace joule {

/// Union-find. A set is known by its lowest member.
class DisjointSets {
public:
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }
    std::uint32_t find(std::uint32_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

/// Some of a model's bodies, and what acts on them, each by its index and in order.
struct Selection {
    std::vector<BodyIndex> bodies{};
    std::vector<std::uint32_t> links{};
    std::vector<std::uint32_t> springs{};
    std::vector<std::uint32_t> drives{};

    void append(const Selection& other);
    /// Sorts each list, and drops what stands twice.
    void tidy();
};

/// A selection as a world of its own, which starts from the present state of the whole.
class Excerpt {
public:
    Excerpt(World& whole, Selection selection);

    const Selection& selection() const { return selection_; }
    /// `noBody` for one that is not in it.
    BodyIndex placeOf(BodyIndex body) const;
    /// Takes over the user's pull, if that is on one of its bodies.
    void followPull(const std::optional<Pull>& pull);

private:
    Model modelOf(const World& whole) const;

    Selection selection_;
    Model model_;

public:
    World world;
};

/// Moving bodies that links, springs or pair forces couple for good, with the fixed ones that act on them.
/// An island is made of whole assemblies.
struct Assembly {
    Selection members{};
    /// What gives the forces on them in the contact method; null until that needs it.
    std::unique_ptr<Excerpt> forces{};
    /// Its springs, if it has any and they turn nothing. The excerpt is then not asked for them.
    std::unique_ptr<SpringNet> net{};
    /// Whether anything but gravity and contacts acts on them.
    bool hasForces = false;
    bool hasPairForces = false;
    /// The longest slice in which its springs stay stable.
    double longestSlice = infinity;
    std::vector<Load> loads{};
};

/// In the order of their first moving bodies. Gives each body's assembly, or `noBody` if it is fixed.
std::vector<Assembly> findAssemblies(const Model& model, std::vector<std::uint32_t>& assemblyOf);

} // namespace joule
