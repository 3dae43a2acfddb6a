#pragma once

#include "core/math/linear.h"
#include "core/mechanics/forces/pair_kernels.h"

#include <cstdint>

namespace joule::pairs {

/// Barnes and Hut's method on a k-d tree: a far cell acts by its monopole, dipole and quadrupole, which
/// serves charges of both signs. The bits are the same on any number of threads.
class Tree {
public:
    /// A cell is far once its radius is below `theta` times its distance.
    explicit Tree(double theta) : theta_(theta) {}

    /// Fills in the field, and returns Σ qᵢ·qⱼ/r over the pairs.
    double sum(Sources& sources);

private:
    struct Point {
        Vec3 position{0};
        float strength = 0;
        std::uint32_t source = 0;
    };
    /// Cells lie in depth-first order: a cell's first child follows it.
    struct Cell {
        Vec3 centre{0};
        /// From closer than the root of this, it has to be opened.
        double reachSquared = 0;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        /// The first cell that is not inside this one.
        std::uint32_t next = 0;
    };
    struct Lists {
        std::vector<Monopole> near{};
        std::vector<Multipole> far{};
    };

    void gather(const Sources& sources);
    void build(std::uint32_t index, std::uint32_t begin, std::uint32_t end);
    void expand(std::uint32_t index);
    Region boundsOf(std::uint32_t begin, std::uint32_t end) const;
    void walk(const Region& group, Lists& lists) const;
    double sumGroup(std::uint32_t begin, Sources& sources, Lists& lists) const;

    double theta_;
    double opening_ = 0;
    /// Points and cells are in these units, which keeps any scene within the range of a float.
    double unitLength_ = 1;
    double unitStrength_ = 1;
    std::vector<Point> points_;
    std::vector<Cell> cells_;
    std::vector<Multipole> moments_;
    std::vector<double> groupPotentials_;
};

} // namespace joule::pairs
