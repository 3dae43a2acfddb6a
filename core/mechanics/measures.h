#pragma once

#include "core/mechanics/engine.h"

#include <optional>
#include <vector>

// The answers to `Engine::measure` that are the same in every engine.
namespace joule {

/// For an engine that keeps the ledger whole. Nothing if the measure is not in the ledger.
std::optional<double> readLedger(const World& world, Measure what);

/// The part of a vector that one of three measures in a row asks for, of which `x` is the first.
inline double partOf(const Vec3& vector, Measure what, Measure x) {
    return vector[static_cast<int>(what) - static_cast<int>(x)];
}

/// The contact forces, or impulses, on each body. It takes no memory until one is added.
class ContactSums {
public:
    explicit ContactSums(const Model& model);

    /// An index beyond the model's bodies stands for a ground or a wall, and is passed over.
    void add(BodyIndex body, const Vec3& push);
    /// A push on `second`, and its opposite on `first`.
    void addPair(BodyIndex first, BodyIndex second, const Vec3& push) {
        add(first, -push);
        add(second, push);
    }
    void clear() { sums_.clear(); }

    Vec3 total(std::size_t body) const { return sums_.empty() ? Vec3(0) : sums_[body].total; }
    /// `ContactSupport`, or a part of the contact force.
    double read(Measure what, std::size_t body) const;

private:
    struct Sum {
        Vec3 total{0};
        double support = 0;
    };

    std::size_t bodies_;
    /// Against gravity; zero without it.
    Vec3 up_;
    std::vector<Sum> sums_;
};

} // namespace joule
