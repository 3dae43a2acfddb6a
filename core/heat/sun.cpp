#include "core/heat/sun.h"

#include "core/scene/table/epw.h"
#include "core/scene/types/heat_library.h"

#include <algorithm>
#include <cmath>

namespace joule::heat {
namespace {

constexpr double degree = pi / 180;
constexpr double hour = 3600;
constexpr double day = 24 * hour;
constexpr double solarConstant = 1361;

/// A weather file's irradiance is the mean over the interval that ends at its row. Null if it has none.
Value heldMeans(const Weather& weather, std::string_view column, const Value& repeat) {
    const std::vector<double>& means = weather.column(column).values;
    Value::List steps;
    for (std::size_t row = 0; row < means.size(); ++row) {
        if (!std::isnan(means[row])) {
            steps.emplace_back(Value::List{row == 0 ? 0 : weather.times[row - 1], means[row]});
        }
    }
    return steps.empty() ? Value() : Value(Value::Map{{"steps", std::move(steps)}}).with("repeat", repeat);
}

/// The diffuse share of global irradiance, by Erbs, Klein and Duffie (1982).
double diffuseShare(double clearness) {
    const double k = clearness;
    if (k <= 0.22) {
        return 1 - 0.09 * k;
    }
    return k <= 0.8 ? 0.9511 + k * (-0.1604 + k * (4.388 + k * (-16.638 + k * 12.336))) : 0.165;
}

} // namespace

double Sun::Position::elevation() const { return std::asin(std::clamp(direction.y, -1.0, 1.0)); }

double Sun::Position::azimuth() const { return pi - std::atan2(direction.x, direction.z); }

Sun::Sun(const Object& sun, const Object* outdoors, const Scene& scene, Inputs& inputs)
    : toCompass_(glm::angleAxis(-sun.number("bearing"), Vec3(0, 1, 0))), albedo_(sun.number("albedo")) {
    const Value air = outdoors != nullptr ? outdoors->value("temperature") : Value();
    const std::shared_ptr<const Weather> weather =
        air["file"].isText() ? loadWeather(air["file"].text(), scene) : nullptr;
    const auto given = [&](std::string_view name, double otherwise) {
        return sun.has(name) ? sun.number(name) : otherwise;
    };
    latitude_ = given("latitude", (weather ? weather->latitude : 50) * degree);
    const double nearestZone = std::round(given("longitude", 0) / (15 * degree));
    const double zone = given("time_zone", (weather ? weather->timeZone : nearestZone) * hour);
    longitude_ = given("longitude", weather ? weather->longitude * degree : 2 * pi * zone / day);
    firstDay_ = given("day", weather ? weather->firstDayOfYear : 1) - 1 - zone / day;
    if (sun.text("sky") == "clear") {
        return;
    }

    const auto own = [&](std::string_view name) { return sun.has(name) ? &inputs.of(sun, name) : nullptr; };
    direct_ = own("direct");
    diffuse_ = own("diffuse");
    global_ = own("global");
    if (weather && direct_ == nullptr && diffuse_ == nullptr && global_ == nullptr) {
        const auto fromFile = [&](std::string_view name, std::string_view column) -> const Signal* {
            const Value means = heldMeans(*weather, column, air["repeat"]);
            return means.isNull() ? nullptr : &inputs.add(sun, name, means, dim::irradiance);
        };
        direct_ = fromFile("direct", "direct_normal");
        diffuse_ = fromFile("diffuse", "diffuse_horizontal");
        if (direct_ == nullptr || diffuse_ == nullptr) {
            global_ = fromFile("global", "global_horizontal");
        }
    }
}

/// The Astronomical Almanac's low-precision formulas, for a year midway between leap years.
void Sun::moveTo(double time) const {
    if (time == time_) {
        return;
    }
    time_ = time;
    const double days = firstDay_ + time / day;
    const double meanLongitude = (280.46 + 0.9856474 * days) * degree;
    const double anomaly = (357.528 + 0.9856003 * days) * degree;
    const double eclipticLongitude =
        meanLongitude + (1.915 * std::sin(anomaly) + 0.020 * std::sin(2 * anomaly)) * degree;
    constexpr double obliquity = 23.439 * degree;
    const double toEquinox = std::cos(eclipticLongitude);
    const double acrossEquinox = std::cos(obliquity) * std::sin(eclipticLongitude);
    const double toPole = std::sin(obliquity) * std::sin(eclipticLongitude);

    const double siderealAngle = meanLongitude + 2 * pi * (days - 0.5) + longitude_;
    const double toMeridian = toEquinox * std::cos(siderealAngle) + acrossEquinox * std::sin(siderealAngle);
    const double toEast = acrossEquinox * std::cos(siderealAngle) - toEquinox * std::sin(siderealAngle);
    const double up = std::sin(latitude_) * toPole + std::cos(latitude_) * toMeridian;
    position_.direction = {toEast, up, std::sin(latitude_) * toMeridian - std::cos(latitude_) * toPole};

    // Meinel's clear sky, through the air mass of a spherical atmosphere 9 km deep.
    constexpr double radiusOverDepth = 708;
    const double airMass =
        std::sqrt(square(radiusOverDepth * up) + 2 * radiusOverDepth + 1) - radiusOverDepth * up;
    clearDirect_ = up > 0 ? 1353 * std::pow(0.7, std::pow(airMass, 0.678)) : 0;
}

Sun::Position Sun::position(double time) const {
    moveTo(time);
    return position_;
}

Sun::Irradiance Sun::irradiance(double time) const {
    const auto read = [time](const Signal* signal) {
        return signal != nullptr ? std::max(signal->at(time), 0.0) : 0;
    };
    const double up = position(time).direction.y;
    if (global_ != nullptr) {
        // Near the horizon the split is ill-conditioned, and all is taken as diffuse.
        constexpr double lowest = 0.05;
        const double global = read(global_);
        if (up < lowest) {
            return {.diffuse = global};
        }
        const double beam = global * (1 - diffuseShare(global / (solarConstant * up)));
        const double direct = std::min(beam / up, clearDirect_ * 1.2);
        return {.direct = direct, .diffuse = global - direct * up};
    }
    if (direct_ != nullptr || diffuse_ != nullptr) {
        return {.direct = up > 0 ? read(direct_) : 0, .diffuse = read(diffuse_)};
    }
    return {.direct = clearDirect_, .diffuse = 0.1 * clearDirect_};
}

double Sun::through(const Vec3& outward, double time) const {
    // Glass reflects more of slanting rays: it passes 1 − b·(1/cos θ − 1) of its g-value, which is
    // 1/(1 + b) of light from all directions.
    constexpr double slantLoss = 0.1;
    const auto [direct, diffuse] = irradiance(time);
    const double cosine = glm::dot(toCompass_ * outward, position_.direction);
    const double beam = direct * std::max(cosine - slantLoss * (1 - cosine), 0.0);
    const double reflected = albedo_ * (direct * position_.direction.y + diffuse);
    return beam + (diffuse + reflected) / 2 / (1 + slantLoss);
}

} // namespace joule::heat
