#pragma once

#include "core/math/linear.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A chart as plain data. All text is plain text, and all numbers are in the axes' units.
namespace joule {

struct Axis {
    std::string label{};
    /// An x axis in "s" that is not logarithmic is shown in minutes, hours or days where that reads better.
    std::string unit{};
    /// Points that are not positive are left out.
    bool logarithmic = false;
    /// By default, what the data needs.
    std::optional<Interval> range{};
};

enum class CurveStyle : std::uint8_t {
    Line,       ///< NaN leaves a gap
    Points,     ///< a dot at each
    LinePoints, ///< both
    Bars,       ///< `x` holds the edges, one more than `y`
    Band        ///< filled from `y` to `upper`
};

/// A colour that belongs to no lane: that of the text.
inline constexpr int inkColour = -1;

struct Curve {
    /// In the legend; curves with none are not listed.
    std::string name{};
    CurveStyle style = CurveStyle::Line;
    std::vector<double> x{};
    std::vector<double> y{};
    std::vector<double> upper{};
    /// The number of the lane whose colour it has, or `inkColour`.
    int colour = 0;
    /// 0 is solid; 1, 2, … are different dashes.
    int dash = 0;
    /// Pale and behind the others, as for an earlier run.
    bool faded = false;
    /// Measured on `Chart::right`.
    bool onRight = false;
    /// False where the legend explains its colour and its dash apart, by curves without points.
    bool listed = true;
    /// False for a curve that may run off the chart, such as that of a lane which diverged.
    bool setsRange = true;
};

/// With only x a vertical line, with only y a horizontal one, with both a ring around the point.
struct Marker {
    std::optional<double> x{};
    std::optional<double> y{};
    std::string label{};
    int colour = inkColour;
};

struct Chart {
    std::string title{};
    Axis x{};
    Axis y{};
    /// Shown if a curve uses it.
    Axis right{};
    std::vector<Curve> curves{};
    std::vector<Marker> markers{};
    /// Short lines under the legend: figures, and what could not be plotted.
    std::vector<std::string> notes{};
    bool equalAxes = false;
};

/// The points whose x lies in the range, as CSV. Curves with the same x share its column.
std::string chartCsv(const Chart& chart, const std::optional<Interval>& range = {});

} // namespace joule
