#pragma once

#include "core/mechanics/contact/stage.h"

#include <vector>

namespace joule::contact {

/// Sorts the bodies that are awake into islands, and decides which of these get a direct solve.
class Islands {
public:
    void build(Stage& stage);

    /// The crowded ones come last.
    std::span<Island> all() { return islands_; }
    std::span<Island> direct() { return all().first(directCount_); }
    /// The crowded ones as one.
    Island& crowd() { return crowd_; }

private:
    struct Census {
        std::uint32_t bodies = 0;
        std::uint32_t touches = 0;
        std::uint32_t links = 0;
        /// Touches and links between two of its bodies.
        std::uint32_t edges = 0;
        bool onlySpheres = true;
        bool crowded = false;
        Interval inverseMasses{.low = infinity, .high = 0};
    };

    SolidIndex rootOf(SolidIndex body);
    void count(Stage& stage);
    static bool isCrowded(const Census& census, const Stage& stage);

    /// `none` for what is not awake.
    std::vector<SolidIndex> parents_;
    std::vector<std::uint32_t> labels_;
    std::vector<Census> census_;
    std::vector<SolidIndex> bodies_;
    std::vector<Touch> touches_;
    std::vector<Link*> links_;
    std::vector<Island> islands_;
    std::size_t directCount_ = 0;
    Island crowd_;
};

} // namespace joule::contact
