#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace joule {

/// What a number measures. Any unit that `parseQuantity` reads can define one.
struct Dimension {
    std::string_view name;
    /// The unit of a bare number.
    std::string_view unit;

    bool operator==(const Dimension&) const = default;
};

namespace dim {
inline constexpr Dimension none{.name = "plain number", .unit = ""};
inline constexpr Dimension length{.name = "length", .unit = "m"};
inline constexpr Dimension area{.name = "area", .unit = "m²"};
inline constexpr Dimension volume{.name = "volume", .unit = "m³"};
inline constexpr Dimension mass{.name = "mass", .unit = "kg"};
inline constexpr Dimension time{.name = "time", .unit = "s"};
inline constexpr Dimension angle{.name = "angle", .unit = "rad"};
inline constexpr Dimension speed{.name = "speed", .unit = "m/s"};
inline constexpr Dimension acceleration{.name = "acceleration", .unit = "m/s²"};
inline constexpr Dimension angularSpeed{.name = "angular speed", .unit = "rad/s"};
inline constexpr Dimension density{.name = "density", .unit = "kg/m³"};
inline constexpr Dimension force{.name = "force", .unit = "N"};
inline constexpr Dimension torque{.name = "torque", .unit = "N·m"};
inline constexpr Dimension momentum{.name = "momentum", .unit = "kg·m/s"};
inline constexpr Dimension angularMomentum{.name = "angular momentum", .unit = "kg·m²/s"};
inline constexpr Dimension energy{.name = "energy", .unit = "J"};
inline constexpr Dimension power{.name = "power", .unit = "W"};
inline constexpr Dimension pressure{.name = "pressure", .unit = "Pa"};
inline constexpr Dimension charge{.name = "charge", .unit = "C"};
inline constexpr Dimension stiffness{.name = "stiffness", .unit = "N/m"};
inline constexpr Dimension damping{.name = "damping", .unit = "N·s/m"};
inline constexpr Dimension viscosity{.name = "viscosity", .unit = "Pa·s"};
inline constexpr Dimension temperature{.name = "temperature", .unit = "°C"};
inline constexpr Dimension temperatureDifference{.name = "temperature difference", .unit = "K"};
/// Whatever a sensor or controller measures, and a difference of two such values. Both read any unit.
inline constexpr Dimension measured{.name = "measured quantity", .unit = ""};
inline constexpr Dimension measuredDifference{.name = "difference of the measured quantity", .unit = ""};
/// For what takes its meaning from whatever it drives, such as a controller's limits: any unit is read.
inline constexpr Dimension any{.name = "quantity", .unit = ""};
} // namespace dim

/// The dimension of a difference of two values: only temperatures have one of their own.
Dimension differenceOf(Dimension dimension);

/// "36 km/h" as 10. Throws InputError with the cause, such as a unit of the wrong dimension.
double parseQuantity(std::string_view text, Dimension dimension);

/// A unit as a map onto the dimension's bare number: factor·x + offset.
struct Conversion {
    double factor = 1;
    double offset = 0;

    double toBare(double x) const { return factor * x + offset; }
    double fromBare(double x) const { return (x - offset) / factor; }
};

/// Nothing when the text is no unit, or one of another dimension.
std::optional<Conversion> findUnit(std::string_view unit, Dimension dimension);

/// The shortest text that reads back to the same double, in any locale.
std::string formatNumber(double number);
/// For people: "9.81 m/s²".
std::string formatQuantity(double number, Dimension dimension, int digits = 6);

} // namespace joule
